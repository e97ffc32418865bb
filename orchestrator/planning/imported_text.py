"""Keeps an imported translation with its chapters, whatever file they come in again."""

from collections.abc import Sequence
from dataclasses import replace

from config.languages import Pair
from orchestrator.planning.pinned_cuts import PlannedChapter
from waves.alignment.placing import carried_over, marked
from workers.store.chapters import current, imported_cut, load_cut, revisions
from workers.store.db import Session
from workers.store.tables import Run


def with_imported_text(
    session: Session, previous: Run, chapters: Sequence[PlannedChapter], pair: Pair
) -> list[PlannedChapter]:
    """A chapter stays imported when its source is corrected or cut anew."""
    homes = {key: each.chapter.key for each in chapters for key in each.chapter.positions}

    def kept(planned: PlannedChapter) -> PlannedChapter:
        own, keys = planned.chapter.key, [planned.chapter.key, *planned.origins]
        found = ((key, imported_cut(session, previous.translation_id, key)) for key in keys)
        cuts = {key: cut_id for key, cut_id in found if cut_id}
        if not cuts or planned.cut_id == cuts.get(own, 0):
            return planned
        stored = {key: load_cut(session, cut_id) for key, cut_id in cuts.items()}
        placements = {s.key: s.imported for c in stored.values() for s in c.segments if s.imported}
        texts = {}
        if old := stored.get(own):
            before = current(revisions(session, previous, own))
            moved = {key for key in old.positions if homes.get(key, own) != own}
            moved |= set().union(*planned.origins.values()) - old.positions.keys()
            placed = carried_over(old, before, planned.chapter, moved, pair)
            placements |= {key: each.placement for key, each in placed.items()}
            texts = {key: each.text for key, each in placed.items() if each.text != before.get(key)}
        elif placements.keys().isdisjoint(planned.chapter.positions):
            return planned
        chapter = marked(planned.chapter, placements, next(iter(stored.values())).import_digest)
        return replace(
            planned, chapter=chapter, cut_id=cuts[own] if chapter == old else None, texts=texts
        )

    return list(map(kept, chapters))
