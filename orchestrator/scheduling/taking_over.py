"""Stores an earlier translation. It takes no model, no worker and no money."""

from orchestrator.books.flags import find_flags
from orchestrator.books.reopening import reopen
from orchestrator.planning.takeover import Takeover
from orchestrator.scheduling.starting import save
from workers.store import stages
from workers.store.db import Session
from workers.store.flags import save_flags
from workers.store.jobs import drop
from workers.store.run_jobs import chapter_jobs
from workers.store.tables import CHAPTERS, Job, Run, Translation
from workers.store.terms import load_sheet


def store_takeover(session: Session, takeover: Takeover) -> Run:
    """Returns the book's last run: one that has ended at once, if any chapter was new."""
    plan = takeover.plan
    run = save(session, plan)
    translation = session.get_one(Translation, run.translation_id)
    if "model" not in plan.options.model_fields_set and translation.settings:
        # The user has yet to choose one.
        options = {k: v for k, v in translation.settings["options"].items() if k != "model"}
        translation.settings = {**translation.settings, "options": options}
    if not plan.chapters:
        return run
    sheet = load_sheet(session, translation.id)
    for position, planned in enumerate(plan.chapters):
        chapter = planned.chapter
        for job in chapter_jobs(session, translation.id, chapter.key) * planned.replaces_work:
            drop(session.get_one(Job, job.id), run.number)
        flags = find_flags(session, run, chapter, sheet, plan.recipe.pair)
        save_flags(session, run.id, position, flags)
        stages.mark_chapter(session, run.id, position, done=True)
    run.stage = CHAPTERS
    stages.end(session, run)
    # Other chapters may have yet to follow a changed term.
    return reopen(session, translation.id)
