"""Works out the jobs that a pass still needs, as rows for the store."""

from collections.abc import Sequence
from typing import Any

from config.recipe import Recipe, Redo
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.coverage import covered, within_redo
from waves.book import Chapter
from waves.passes.common.contract import BookPass, ChunkPass, Failure
from waves.passes.order import passes
from workers.store import redos, stages
from workers.store.db import Session
from workers.store.run_jobs import Taken, chapter_jobs
from workers.store.stages import Place
from workers.store.tables import Run

Row = dict[str, Any]


def for_chapter(
    session: Session,
    place: Place,
    chapter: Chapter,
    amendments: Amendments,
    only: ChunkPass | None = None,
) -> list[Row]:
    """The jobs of the first pass that the chapter still needs."""
    recipe, first_sample = place.recipe, place.recipe.first_sample
    taken: Sequence[Taken] = chapter_jobs(session, place.translation_id, chapter.key)
    if place.redone:
        redo = Redo.model_validate(place.redo)
        recipe, first_sample = redo.applied(recipe), redo.sample
        taken = within_redo(chapter, taken, place.redone, redos.taken(session, place))
    else:
        taken = amendments.standing(chapter, taken)
    left = (
        (each, scopes)
        for each in ([only] if only else passes(recipe))
        if isinstance(each, ChunkPass) and each.name in place.planned
        if (scopes := each.scopes(recipe, chapter, covered(taken, each.name)))
    )
    if (first := next(left, None)) is None:
        return []
    if first[0].in_order(recipe):
        # A chunk goes through all such passes before the next one reads it.
        edits = [(each, scopes[:1]) for each, scopes in (first, *left) if each.in_order(recipe)]
        first = min(edits, key=lambda edit: edit[1][0].start)
    each, scopes = first

    samples = stages.raised_samples(session, place, each.name)
    where = f"chapter {place.chapter_number}" if place.chapter_number else "front matter"
    shared = ("translation_id", "run_id", "position", "cut_id", "bank_version")
    rows = []
    for scope in scopes:
        keys = [segment.key for segment in chapter.segments[scope.start : scope.end]]
        rows.append(
            {
                **{name: getattr(place, name) for name in shared},
                "chapter_key": chapter.key,
                "chunk": scope.chunk,
                "pass_name": each.name,
                "segments": keys,
                "missing": keys if each.failure is Failure.GAP else [],
                "label": f"{each.wave} {each.name} · {where} · chunk {scope.chunk + 1}",
                "sample": samples.get(keys[0], first_sample),
                "redo": place.redone and [key for key in keys if key in place.redone],
                "dropped_in": place.number if place.redone else None,
            }
        )
    return rows


def for_book(run: Run, each: BookPass, tasks: Sequence[Any], bank_version: int) -> list[Row]:
    sample = Recipe.model_validate(run.recipe).first_sample
    return [
        {
            "translation_id": run.translation_id,
            "run_id": run.id,
            "bank_version": bank_version,
            "chapter_key": "",
            "chunk": number,
            "task": task,
            "pass_name": each.name,
            "segments": [],
            "missing": [],
            "label": f"{each.wave} {each.name} · part {number + 1}",
            "sample": sample,
        }
        for number, task in enumerate(tasks)
    ]
