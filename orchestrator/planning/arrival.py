"""A file as it is read, beside what the store has of its book."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from config.errors import InputError
from config.languages import language
from config.recipe import Recipe
from orchestrator.files.inputs import BookFile
from orchestrator.files.own_output import OwnOutput
from orchestrator.planning.discounts import check_schedule
from orchestrator.planning.earlier_chapters import with_counted_notices
from orchestrator.planning.earlier_reader import as_stored
from orchestrator.planning.grown_file import known_start
from orchestrator.planning.left_out import LeftOut
from orchestrator.planning.new_chapters import without_copies
from orchestrator.planning.options import Addition, Options, chapter_numbers
from orchestrator.planning.recipes import new_recipe
from waves.book import SourceChapter
from waves.chunking.chapter_identity import Identity, identify
from waves.formats.common.extensions import stem
from workers.store.books import find_book, find_translation, known_chapters
from workers.store.db import Session
from workers.store.editions import find_edition
from workers.store.runs import last_run
from workers.store.samples import written_digests
from workers.store.tables import (
    Book,
    Run,
    Translation,
)


@dataclass(frozen=True)
class Arrival:
    options: Options
    name: str
    file: BookFile
    # Whether Wavebook wrote it.
    written: bool
    # The index and number of each chapter that --chapters asks for.
    asked: list[tuple[int, int]]
    left_out: LeftOut
    identities: Sequence[Identity]
    book: Book | None
    # The book's chapters, and whether the file shares any story with them.
    known: Sequence[Identity]
    related: bool
    translation: Translation | None
    previous: Run | None
    # The settings of that run, and those of this one.
    before: Recipe | None
    recipe: Recipe


def arrive(session: Session, options: Options) -> Arrival:
    target = language(options.to)
    own = OwnOutput(target.tag, written_digests(session))
    file = options.read(own, partial(_known_start, session, options))
    # An argument need not be valid Unicode.
    name = (options.book or stem(file.name)).encode(errors="backslashreplace").decode()
    book = find_book(session, name)
    file = with_counted_notices(session, book, as_stored(session, book, file)) if book else file
    file = without_copies(file) if isinstance(options, Addition) else file
    asked = numbered(file.chapters, options.chapters)
    models = options.models()
    check_schedule(models[:2], options.off_peak, options.batch)

    left_out = LeftOut(session, book, file.chapters, options.keep_line)
    known = known_chapters(session, book) if book else []
    identities, related = identify(left_out.stories, known)
    if book and not (related or options.book or find_edition(session, book, file.data)):
        raise InputError(
            f"{options.path.name} shares no chapter with the stored book {book.name!r}: if it "
            f"continues that book, add --book {book.name!r}; if not, give it its own --book NAME"
        )
    rehearsal = models[0].profile.pretend
    translation = find_translation(session, book, target.tag, rehearsal) if book else None
    previous = last_run(session, translation.id) if translation else None
    before = Recipe.model_validate(previous.recipe) if previous else None
    brief = translation.brief if translation else ""
    return Arrival(
        options=options,
        name=name,
        file=file,
        written=own.has(file.data),
        asked=asked,
        left_out=left_out,
        identities=identities,
        book=book,
        known=known,
        related=related,
        translation=translation,
        previous=previous,
        before=before,
        recipe=new_recipe(options, models, left_out.stories, before, brief),
    )


def numbered(chapters: Sequence[SourceChapter], selection: str | None) -> list[tuple[int, int]]:
    """The index and number of each selected chapter. Front matter goes with chapter 1."""
    wanted = chapter_numbers(selection, sum(not chapter.paratext for chapter in chapters))
    result, number = [], 0
    for index, chapter in enumerate(chapters):
        number += not chapter.paratext
        if max(number, 1) in wanted:
            result.append((index, number))
    return result


def _known_start(session: Session, options: Options, name: str, data: bytes) -> int:
    adds = isinstance(options, Addition) and options.only_adds
    if not adds or (book := find_book(session, options.book or "")) is None:
        return 0
    rehearsal = options.models()[0].profile.pretend
    translation = find_translation(session, book, language(options.to).tag, rehearsal)
    return known_start(session, translation, name, data, options.reading) if translation else 0
