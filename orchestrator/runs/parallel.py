"""Source texts with their translations, from a file or from a run."""

import json
from dataclasses import dataclass
from pathlib import Path

from sqlmodel import Session

from config.errors import InputError
from config.languages import Pair, language
from config.recipe import Recipe
from orchestrator.runs.inputs import MOST_BOOK_BYTES, read_file
from waves.book import SourceChapter
from waves.formats.decode import decode
from waves.text.detect import detect_language
from workers.store.chapters import load_cut, revisions, run_chapters
from workers.store.tables import Run


@dataclass(frozen=True)
class Parallel:
    pair: Pair
    texts: list[tuple[str, str]]


def from_file(path: Path, source: str | None, target: str | None) -> Parallel:
    """Each line has `src` and `dst`, or fields named by the two languages."""
    texts = []
    for number, line in enumerate(
        decode(read_file(path, MOST_BOOK_BYTES), path.name).split("\n"), 1
    ):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            one, other = row.get(source, row.get("src")), row.get(target, row.get("dst"))
        except (ValueError, AttributeError, RecursionError):
            raise InputError(f"{path.name}: line {number} is not a JSON object") from None
        if not (isinstance(one, str) and isinstance(other, str)):
            raise InputError(
                f"{path.name}: line {number} needs the texts 'src' and 'dst', or two named as "
                "--from and --to are"
            )
        if one.strip() and other.strip():
            texts.append((one, other))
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
        newest = {key: text for key, _, text in revisions(session, run, chapter.key)}
        texts += [
            (each.text, newest[each.key]) for each in chapter.segments if newest.get(each.key)
        ]
    if not texts:
        raise InputError(f"run {run.id} has translated nothing yet")
    return Parallel(recipe.pair, texts)
