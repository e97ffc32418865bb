"""Assembles a run's book from the newest text of each segment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from config.recipe import Recipe
from orchestrator.books.chapter_text import chapter_blocks
from orchestrator.files.output import check_output, output_name, write_output
from waves.formats.common.extensions import Format, check_written, format_of
from waves.layout import Block
from workers.store.book_contents import awaiting
from workers.store.chapters import load_cut, run_chapters
from workers.store.db import Store
from workers.store.editions import edition_file
from workers.store.history import add_export
from workers.store.left_out import left_out_of_run
from workers.store.tables import Run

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


class Tally:
    """How whole some chapters are, and what their file must say of that."""

    def __init__(self, run: Run, chapters: Mapping[str, Sequence[Block]], finished: bool) -> None:
        """The chapters' text is given by their keys."""
        gaps = sum(block.gaps for blocks in chapters.values() for block in blocks)
        total = sum(block.segments for blocks in chapters.values() for block in blocks)
        self.notices = [
            *[_REHEARSAL] * Recipe.model_validate(run.recipe).rehearsal,
            *[_UNFINISHED] * (not finished),
            *[_GAPS.format(gaps, total)] * bool(gaps),
        ]
        self._whole = finished and not gaps
        self._contents = {
            f"{run.translation_id} {key}": sum(
                len(text) for block in blocks if not block.gaps for text in block.source
            )
            for key, blocks in chapters.items()
        }

    def of(self, data: bytes) -> Rendered:
        return Rendered(data, self._whole, self._contents)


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
        name, data = edition_file(session, run.edition_id)
        members = Archive(data, name) if format_of(name) is Format.ZIP else ()
    return output_name(Path(name).name, members, Recipe.model_validate(run.recipe), None)


def render(store: Store, run: Run, name: str, bilingual: bool) -> Rendered:
    """The book as it stands, in the format that a file of this name would have."""
    from waves.formats.any_format import Source, write_book

    check_written(name)
    recipe = Recipe.model_validate(run.recipe)
    with store.reading() as session:
        source = Source(*edition_file(session, run.edition_id), **run.reading)
        with_file = session.get_one(Run, run.extends or run.id)
        entries = [entry for entry in run_chapters(session, with_file) if not entry.borrowed]
        cuts = (load_cut(session, entry.cut_id) for entry in entries)
        chapters = {cut.key: chapter_blocks(session, run, cut) for cut in cuts}
        listed = left_out_of_run(session, with_file.id)
        whole = awaiting(session, run.translation_id)
    left_out = None if listed is None else {line for _, lines in listed for line in lines}
    finished = all(each.done or (each.run_id, each.position) in whole for each in entries)
    tally, laid = Tally(run, chapters, finished), [*chapters.values()]
    data = write_book(source, laid, recipe.pair, name, bilingual, tally.notices, left_out)
    note_export(store, run, name)
    return tally.of(data)


def note_export(store: Store, run: Run, name: str) -> None:
    """So that a file which comes back edited is compared with the text that it was given."""
    with store.writing() as session:
        add_export(session, run.translation_id, format_of(name))
