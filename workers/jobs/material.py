"""Loads what a job's pass is shown."""

from dataclasses import replace

from config.recipe import Recipe
from waves.passes.common.contract import ChunkPass
from waves.passes.common.work import Work
from waves.passes.order import DRAFTING
from workers.calls.leases import Lease
from workers.runtime import Runtime
from workers.store.chapters import current, revisions
from workers.store.tables import PERSON


def load_work(runtime: Runtime, lease: Lease, recipe: Recipe, each: ChunkPass) -> Work:
    job = lease.job
    assert job.cut_id is not None
    chapter = runtime.chapter(job.cut_id)
    start = chapter.positions[job.segments[0]]
    sheet = runtime.sheet(job.translation_id, lease.run.bank_version)
    work = Work(
        recipe,
        chapter,
        start,
        start + len(job.segments),
        sheet.bank,
        window=each.window(recipe),
        sheet=sheet,
    )
    if not each.needs_drafts:
        return work

    keys = [segment.key for segment in (*work.preceding, *work.segments, *work.following)]
    with runtime.store.reading() as session:
        history = revisions(session, lease.run, job.chapter_key, keys)
    texts, own = current(history), set(job.segments)
    drafts = {key: text for key, author, text in history if author == DRAFTING}
    # What a person has translated may have no draft.
    neighbours = {key: text for key, author, text in history if author == PERSON} | drafts
    if each.in_order(recipe):
        neighbours |= {s.key: texts[s.key] for s in work.preceding if s.key in texts}
    return replace(
        work,
        texts={key: text for key, text in texts.items() if key in own},
        drafts=drafts,
        neighbours={} if recipe.knobs.context.carryover == "source" else neighbours,
        locked=frozenset(key for key, author, _ in history if author == PERSON),
    )
