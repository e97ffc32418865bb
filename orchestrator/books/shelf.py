"""Finding a book by its name, and saying how its chapters stand."""

import shlex
from dataclasses import dataclass
from difflib import get_close_matches

from config.errors import InputError
from config.languages import language
from config.recipe import Recipe
from orchestrator.books.numbers import ranges, restarts
from workers.store.book_contents import Listed, contents, unplanned
from workers.store.books import book_name, book_names, find_book, translations
from workers.store.db import Session
from workers.store.runs import last_run, run_states
from workers.store.tables import Book, Run, RunState, Translation

UNTRANSLATED, UNFINISHED = "untranslated", "unfinished"


@dataclass(frozen=True)
class OpenBook:
    """A book in one language."""

    book: Book
    translation: Translation
    # The last, which is the only one that can be at work.
    run: Run
    # Whether it is to be written with the source beside the text.
    bilingual: bool = False

    @property
    def recipe(self) -> Recipe:
        return Recipe.model_validate(self.run.recipe)


@dataclass(frozen=True)
class Standing:
    volume: int
    number: int | None
    title: str
    state: str


def open_book(session: Session, name: str, to: str | None = None) -> OpenBook:
    """A rehearsal is meant only if the book has no real translation."""
    if (book := find_book(session, name)) is None:
        like = get_close_matches(name, book_names(session), 1)
        hint = f"did you mean {like[0]!r}?" if like else "see `wavebook book list`"
        raise InputError(f"there is no book called {name!r}: {hint}")
    every = translations(session, book)
    found = [each for each in every if to is None or each.language == language(to).tag]
    found = [each for each in found if not each.rehearsal] or found
    if len(found) != 1:
        tags = ", ".join(sorted({each.language for each in found or every}))
        problem = "has several translations" if found else f"has no translation to {to}"
        raise InputError(f"{name!r} {problem}: choose with --to, among {tags}")
    run = last_run(session, found[0].id)
    assert run is not None, "a translation is stored with its first run"
    return OpenBook(book, found[0], run)


def added_bilingual(translation: Translation) -> bool:
    return bool((translation.settings or {}).get("options", {}).get("bilingual"))


def standings(session: Session, translation: Translation) -> list[Standing]:
    """Of all the chapters that the book was given, in reading order."""
    listed = contents(session, translation.id)
    runs = run_states(session, {each.run_id for each in listed if not each.done})
    rows = [(c, state(c, runs.get(c.run_id))) for c in listed if not c.left_out]
    rows += [(each, UNTRANSLATED) for each in unplanned(session, translation)]
    rows.sort(key=lambda row: row[0].rank)
    return [Standing(each.volume, each.number, each.title, its) for each, its in rows]


def earlier_gaps(session: Session, last: Run) -> str | None:
    """What to do about the gaps that runs before the last one left, if there are any."""
    listed = contents(session, last.translation_id)
    gapped = [each for each in listed if each.done and each.gaps and each.run_id != last.id]
    if not gapped:
        return None
    book = shlex.quote(book_name(session, last.translation_id))
    return (
        f"`rerun` reaches only the last run, and an earlier one left gaps in: "
        f"{ranges(gapped, restarts(listed))}. `wavebook book add {book} FILE` with their file "
        f"takes up just the gaps, and `wavebook book redo {book} --numbers N` a whole chapter."
    )


def state(chapter: Listed, run_state: str | None) -> str:
    if chapter.done:
        return RunState.GAPS if chapter.gaps else RunState.DONE
    return RunState.RUNNING if run_state == RunState.RUNNING else UNFINISHED
