"""Source texts with their translations, from a file or from a run."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import AliasChoices, AliasGenerator, ConfigDict

from config.errors import InputError
from config.languages import Pair, language
from config.recipe import Recipe
from orchestrator.files.json_lines import TextPair, read_rows
from waves.book import SourceChapter
from waves.language.detect import detect_language
from workers.store.chapters import current, load_cut, revisions, run_chapters
from workers.store.db import Session
from workers.store.tables import Run


@dataclass(frozen=True)
class Parallel:
    pair: Pair
    texts: list[tuple[str, str]]


def from_file(path: Path, source: str | None, target: str | None) -> Parallel:
    """Each line has `src` and `dst`, or fields named by the two languages."""

    def field_names(field: str) -> AliasChoices:
        given = {"src": source, "dst": target}[field]
        return AliasChoices(given, language(given).tag) if given else AliasChoices(field)

    class Row(TextPair):
        model_config = ConfigDict(
            validate_by_name=True, alias_generator=AliasGenerator(validation_alias=field_names)
        )

    rows = (row for _, row in read_rows(path, Row))
    texts = [(row.src, row.dst) for row in rows if row.src.strip() and row.dst.strip()]
    if not texts:
        raise InputError(f"{path.name} has no pairs of texts in it")
    sides = [
        language(tag) if tag else detect_language([SourceChapter(None, "", side)])
        for tag, side in zip((source, target), zip(*texts, strict=True), strict=True)
    ]
    return Parallel(Pair(*sides), texts)


def from_run(session: Session, run: Run) -> Parallel:
    recipe = Recipe.model_validate(run.recipe)
    if recipe.rehearsal:
        raise InputError(f"run {run.id} is a rehearsal, whose lengths come from these very figures")
    texts = []
    for entry in run_chapters(session, run):
        chapter = load_cut(session, entry.cut_id)
        newest = current(revisions(session, run, chapter.key))
        texts += [
            (each.text, newest[each.key]) for each in chapter.segments if newest.get(each.key)
        ]
    if not texts:
        raise InputError(f"run {run.id} has translated nothing yet")
    return Parallel(recipe.pair, texts)
