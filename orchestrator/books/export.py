"""Assembles a run's book from the newest text of each segment."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.files.output import check_output, output_name, write_output
from waves.formats.common.extensions import Format, check_written, format_of
from workers.store.chapters import load_cut, run_chapters
from workers.store.db import Store
from workers.store.history import add_export
from workers.store.left_out import left_out_of_run
from workers.store.tables import Edition, Run

_REHEARSAL = "[REHEARSAL: made by Wavebook's stand-in server, not by a live model.]"
_UNFINISHED = "[UNFINISHED: the run had not ended, so some text may be missing or not yet edited.]"
_GAPS = "[GAPS: {} of {} segments have no translation. Each is marked, and left in the original.]"


@dataclass(frozen=True)
class Exported:
    path: Path
    whole: bool
    backup: Path | None


@dataclass(frozen=True)
class Rendered:
    data: bytes
    whole: bool
    # By translation and chapter: the characters of the source that have a translation.
    contents: Mapping[str, int]


def export(store: Store, run: Run, path: Path | None = None) -> Exported:
    """A run on an uploaded book has no output of its own, so that goes to the current folder."""
    path = path or (
        Path(run.output) if run.output else check_output(Path(default_name(store, run)))
    )
    book = render(store, run, path.name, run.bilingual)
    return Exported(path, book.whole, write_output(store, path, book.data, book.contents))


def default_name(store: Store, run: Run) -> str:
    from waves.formats.common.archive import Archive

    with store.reading() as session:
        edition = session.get_one(Edition, run.edition_id)
        name = edition.file_name
        members = Archive(edition.data, name) if format_of(name) is Format.ZIP else ()
    return output_name(Path(name).name, members, Recipe.model_validate(run.recipe), None)


def render(store: Store, run: Run, name: str, bilingual: bool) -> Rendered:
    """The book as it stands, in the format that a file of this name would have."""
    from waves.formats.any_format import Source, write_book

    check_written(name)
    recipe = Recipe.model_validate(run.recipe)
    with store.reading() as session:
        edition = session.get_one(Edition, run.edition_id)
        source = Source(edition.file_name, edition.data, **run.reading)
        with_file = session.get_one(Run, run.extends or run.id)
        entries = [entry for entry in run_chapters(session, with_file) if not entry.borrowed]
        chapters, contents = [], {}
        for cut in (load_cut(session, entry.cut_id) for entry in entries):
            chapters.append(laid := chapter_blocks(session, run, cut))
            translated = (text for block in laid if not block.gaps for text in block.source)
            contents[f"{run.translation_id} {cut.key}"] = sum(map(len, translated))
        listed = left_out_of_run(session, with_file.id)
    left_out = None if listed is None else {line for _, lines in listed for line in lines}
    gaps = sum(block.gaps for blocks in chapters for block in blocks)
    total = sum(block.segments for blocks in chapters for block in blocks)
    finished = all(entry.done for entry in entries)
    notices = [
        *[_REHEARSAL] * recipe.rehearsal,
        *[_UNFINISHED] * (not finished),
        *[_GAPS.format(gaps, total)] * bool(gaps),
    ]
    data = write_book(source, chapters, recipe.pair, name, bilingual, notices, left_out)
    note_export(store, run, name)
    return Rendered(data, finished and not gaps, contents)


def note_export(store: Store, run: Run, name: str) -> None:
    """So that a file which comes back edited is compared with the text that it was given."""
    with store.writing() as session:
        add_export(session, run.translation_id, format_of(name))
