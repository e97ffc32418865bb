"""Previews of changes to a book's text."""

from collections.abc import Iterable, Sequence

from config.plurals import count
from orchestrator.books import numbers
from orchestrator.books.edited_export import Difference, Leftover
from orchestrator.books.replacements import Rewording, Undoing
from orchestrator.books.shelf import OpenBook
from orchestrator.cli.printing import remark
from waves.language.marks import plain
from waves.replacing import Rule, cuts_a_word
from workers.store.book_contents import Listed, contents
from workers.store.db import Session

# Characters shown to each side of a match.
_AROUND = 40


class Places:
    """Names chapters as --numbers does."""

    def __init__(self, session: Session, book: OpenBook) -> None:
        self._with_volumes = numbers.restarts(contents(session, book.translation.id))

    def chapter(self, chapter: Listed) -> str:
        number = numbers.name(chapter, self._with_volumes)
        return f"Chapter {number}" if number else plain(chapter.title) or "Front matter"

    def paragraph(self, chapter: Listed, index: int) -> str:
        return f"{self.chapter(chapter)}, paragraph {index + 1}"


def matches(places: Places, rule: Rule, found: Sequence[Rewording]) -> None:
    chapter, total, inside = None, 0, 0
    for each in found:
        if each.chapter != chapter:
            print(places.chapter(chapter := each.chapter))
        text = plain(each.before).replace("\n", " ")
        for start, end in rule.matches(each.before):
            before = "…" * (start > _AROUND) + text[max(start - _AROUND, 0) : start]
            after = text[end : end + _AROUND] + "…" * (end + _AROUND < len(text))
            print(f"{each.index + 1:>5}  {before}[{text[start:end]} → {rule.replacement}]{after}")
            total, inside = total + 1, inside + cuts_a_word(text, start, end)
    chapters = count(len({each.chapter.key for each in found}), "chapter")
    remark(f"Found {count(total, 'time')}, in {chapters}." if found else "Found nowhere.")
    if inside:
        remark(f"Inside longer words: {inside}. --whole-words leaves those alone.")


def undoing(places: Places, found: Undoing) -> None:
    for each in found.restored:
        print(places.paragraph(each.chapter, each.index))
        _sides(("-", [each.before]), ("+", [each.after]))
    for each in found.kept:
        print(f"{places.paragraph(each.chapter, each.index)}: changed since, and kept")
        _sides(("stored:", [each.before]), ("before:", [each.after]))


def difference(places: Places, found: Difference) -> None:
    change, place = found.change, places.paragraph(found.chapter, found.corrections[0].index)
    if change.conflict:
        print(f"{place}: conflict, since the book's text has changed too")
        _sides(
            ("exported:", change.exported),
            ("stored:  ", change.stored),
            ("edited:  ", change.edited),
        )
    else:
        print(place)
        _sides(("-", change.stored), ("+", change.edited))


def leftover(places: Places, found: Leftover) -> None:
    print(f"{places.chapter(found.chapter) if found.chapter else found.file}: {found.problem}")
    _sides(*[("on:", [found.on])] * bool(found.on), (">", [found.text]))


def _sides(*sides: tuple[str, Iterable[str]]) -> None:
    for label, texts in sides:
        for line in [line for text in texts for line in plain(text).splitlines()] or ["(nothing)"]:
            print(f"  {label} {line}")
