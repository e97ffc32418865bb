"""Loads what a job's pass is shown."""

from dataclasses import replace

from config.recipe import Recipe
from waves.passes.common.contract import ChunkPass
from waves.passes.common.work import Work
from waves.passes.order import DRAFTING
from workers.calls.leases import Lease
from workers.runtime import Runtime
from workers.store.chapters import by_a_person, current, revisions, revisions_in_redo


def load_work(runtime: Runtime, lease: Lease, recipe: Recipe, each: ChunkPass) -> Work:
    job = lease.job
    assert job.cut_id is not None
    chapter = runtime.chapter(job.run_id, job.cut_id)
    start = chapter.positions[job.segments[0]]
    sheet = runtime.sheets.get(job.run_id, lease.run.bank_version)
    work = Work(
        recipe,
        chapter,
        start,
        start + len(job.segments),
        sheet.bank,
        window=each.window(recipe),
        sheet=sheet,
    )
    if not (each.needs_drafts or (chapter.import_digest and each.name != DRAFTING)):
        return work

    keys = [segment.key for segment in (*work.preceding, *work.segments, *work.following)]
    with runtime.store.reading() as session:
        if job.redo:
            history = revisions_in_redo(session, lease.run, keys, job.redo)
        else:
            history = revisions(session, lease.run, job.chapter_key, keys)
    texts, own, written = current(history), set(job.segments), by_a_person(history)
    drafts = {key: text for key, author, text in history if author == DRAFTING}
    # What a person has translated may have no draft.
    neighbours = written | drafts
    if each.in_order(recipe):
        neighbours |= {s.key: texts[s.key] for s in work.preceding if s.key in texts}
    return replace(
        work,
        texts={key: text for key, text in texts.items() if key in own},
        drafts=drafts,
        neighbours={} if recipe.knobs.context.carryover == "source" else neighbours,
        # A seam reaches beyond what is redone.
        locked=frozenset(written).union(own.difference(job.redo or own)),
    )
