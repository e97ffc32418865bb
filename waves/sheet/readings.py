"""What a reader reports of a chapter. A note whose words are not in the source is dropped."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypedDict

import regex

from config.languages import Language
from prompts import wire
from waves.glossary.bank import GENDERS, KINDS
from waves.language.marks import plain
from waves.language.phrases import stretches
from waves.language.scripts import has_words
from waves.language.word_edges import count_in
from waves.sheet.facts import NAMELESS, About, form_of_address

# How a reader knows: the text says so, it is a guess or somebody's belief, or it changes here.
SHOWN, ASSUMED, CHANGED = "shown", "assumed", "changed"
_BASES = {SHOWN: SHOWN, ASSUMED: ASSUMED, CHANGED: CHANGED, "revealed": CHANGED}
_LONGEST_NAME, _LONGEST_REMARK, _LONGEST_QUOTE = 40, 120, 80
_MOST_NOTES = 120
_NOT_LETTERS = regex.compile(r"\W+")
_BETWEEN_NAMES = regex.compile(r"\s*[,，、;；/]\s*")
_ELISION = regex.compile(r"…+|\.{3}")


class Note(TypedDict):
    """Plain JSON, since it is stored as a job's result."""

    about: str
    name: str
    # The listener, or the main name that an alias stands for.
    other: str
    value: str
    # How the reader knows, or a term's kind.
    basis: str
    quote: str
    # Its chapter's key, and the index of the segment that has the quotation.
    chapter: str
    segment: int


class Reading:
    def __init__(self, chapter: str, start: int, sources: Sequence[str], target: Language) -> None:
        self._chapter, self._start, self._target = chapter, start, target
        self._texts = [plain(text) for text in sources]
        self._letters = [_letters(text) for text in self._texts]
        # How many lines had the form of a note, and how many of those gave none.
        self.lines = self.dropped = 0

    def notes(self, reply: str) -> list[Note]:
        notes: list[Note] = []
        for kind, fields in wire.records(reply):
            if reader := _READERS.get(kind):
                found = list(reader(self, *[*fields, "", "", "", ""][:5]))
                self.lines, self.dropped = self.lines + 1, self.dropped + (not found)
                notes += found
        return notes[:_MOST_NOTES]

    def _narrator(self, names: str, remark: str, quote: str, *_: str) -> Iterator[Note]:
        if names.lower() == "none":
            yield self._note(About.NARRATOR, "", 0, "")
            return
        known = self._names(names)
        if place := self._quoted(quote or remark) or (known and self._quoted(known[0])):
            yield self._note(About.NARRATOR, known[0] if known else NAMELESS, *place)
            yield self._note(About.PERSON, NAMELESS, *place, value=remark if quote else "")
            yield from self._aliases(known[1:], NAMELESS)

    def _person(self, name: str, others: str, remark: str, *_: str) -> Iterator[Note]:
        if self._is_name(name) and (place := self._quoted(name)):
            yield self._note(About.PERSON, name, *place, value=remark)
            yield from self._aliases([each for each in self._names(others) if each != name], name)

    def _aliases(self, names: Sequence[str], main: str) -> Iterator[Note]:
        for name in names:
            if place := self._quoted(name):
                yield self._note(About.ALIAS, name, *place, other=main)

    def _gender(self, name: str, gender: str, basis: str, quote: str, *_: str) -> Iterator[Note]:
        place = self._quoted(quote or basis)
        if gender.lower() in GENDERS and self._is_name(name) and place:
            yield self._note(About.GENDER, name, *place, value=gender.lower(), basis=_basis(basis))

    def _address(self, name: str, other: str, word: str, basis: str, quote: str) -> Iterator[Note]:
        named = name != other and self._is_name(name) and self._is_name(other)
        form, place = form_of_address(word, self._target), self._quoted(quote or basis)
        if named and form and place and self._target.address:
            yield self._note(About.ADDRESS, name, *place, other, form, _basis(basis))

    def _term(self, name: str, kind: str, sense: str, *_: str) -> Iterator[Note]:
        saying = sum(len(spans) for _, spans in stretches(name)) > 1
        if (
            name != NAMELESS
            and not saying
            and self._is_name(name)
            and (place := self._quoted(name))
        ):
            kind = kind.lower() if kind.lower() in KINDS[1:] else "term"
            yield self._note(About.TERM, name, *place, value=sense, basis=kind)

    def _voice(self, remark: str, *_: str) -> Iterator[Note]:
        if remark:
            yield self._note(About.STYLE, "", 0, self._texts[0], value=remark)

    def _names(self, listed: str) -> list[str]:
        names = dict.fromkeys(_BETWEEN_NAMES.split(listed))
        return [name for name in names if name != NAMELESS and self._is_name(name)]

    def _is_name(self, name: str) -> bool:
        written = has_words(name) and any(count_in(text, name) for text in self._texts)
        return name == NAMELESS or (written and len(name) <= _LONGEST_NAME)

    def _quoted(self, quote: str) -> tuple[int, str] | None:
        """The first segment that has the words, whatever the punctuation, and its text there."""
        parts = [part for part in map(_letters, _ELISION.split(quote)) if part]
        # As they are written, if they are anywhere: "Ann" is also among the letters of "cannot".
        written = (at for at, text in enumerate(self._texts) if count_in(text, quote))
        for index in chain(written, range(len(self._texts))) if parts else ():
            letters = self._letters[index]
            if all(part in letters for part in parts):
                text = self._texts[index]
                spare = max(_LONGEST_QUOTE // 2 - len(quote), 0) // 2
                if (at := text.find(quote)) < 0:
                    return index, quote
                return index, text[max(at - spare, 0) : at + len(quote) + spare]
        return None

    def _note(
        self,
        about: str,
        name: str,
        index: int,
        quote: str,
        other: str = "",
        value: str = "",
        basis: str = "",
    ) -> Note:
        return Note(
            about=about,
            name=name,
            other=other,
            value=value[:_LONGEST_REMARK],
            basis=basis,
            quote=quote[:_LONGEST_QUOTE],
            chapter=self._chapter,
            segment=self._start + index,
        )


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.lower(), concurrent=False)


def _basis(word: str) -> str:
    return _BASES.get(word.lower(), ASSUMED)


_READERS: dict[str, Callable[..., Iterator[Note]]] = {
    "NARRATOR": Reading._narrator,
    "PERSON": Reading._person,
    "GENDER": Reading._gender,
    "ADDRESS": Reading._address,
    "TERM": Reading._term,
    "VOICE": Reading._voice,
}
