"""The sheet as a person lists and edits it: rows of text, in a YAML file."""

import re
from collections.abc import Iterable, Mapping

import yaml

from config.errors import InputError, among
from config.languages import Language
from waves.glossary.bank import APPROVED, GENDERS
from waves.language.phrases import edges
from waves.language.scripts import has_words
from waves.sheet.facts import (
    BRACKETS,
    DECLINED,
    NAMELESS,
    PROPOSED,
    START,
    STYLES,
    About,
    Fact,
    Sheet,
    Spot,
    form_of_address,
)

Row = Mapping[str, str]
FIELDS = ("kind", "subject", "listener", "value", "from", "status", "quote")
# The entrances of people and terms are not shown. Their rows are in the glossary.
KINDS = tuple(about for about in About if about not in (About.PERSON, About.TERM))
MOST_SHEET_BYTES = 8 * 2**20
_NOBODY, _LONGEST = "none", 400
_PARAGRAPH = re.compile(r"(.+):(\d{1,6})")


class Rows:
    def __init__(self, sheet: Sheet, numbers: Mapping[str, str], target: Language) -> None:
        """`numbers` has what a person calls each of the story's chapters, by key and in order."""
        self._sheet, self._numbers, self._target = sheet, numbers, target
        self._chapters = {number: key for key, number in numbers.items()}
        self._names = {NAMELESS, *(n for f in sheet.facts for n in (f.subject, f.other) if n)}

    def all(self) -> list[Row]:
        shown = (
            fact for fact in self._sheet.facts if fact.about in KINDS and fact.status != DECLINED
        )
        ordered = sorted(shown, key=lambda f: (KINDS.index(f.about), self._sheet.key(f)))
        return list(map(self.row, ordered))

    def row(self, fact: Fact) -> Row:
        since, is_alias = fact.since, fact.about == About.ALIAS
        number = self._numbers.get(since.chapter)
        cells = (
            str(fact.about),
            fact.subject or _NOBODY,
            "" if is_alias else fact.other,
            self._sheet.being(fact.subject) if is_alias else fact.value,
            f"{number}:{since.segment + 1}" if number else "start",
            fact.status,
            fact.quote,
        )
        return dict(zip(FIELDS, cells, strict=True))

    def fact(self, row: Row) -> Fact:
        """It counts as approved, unless it is a proposal that was left as one."""
        about, subject, other = self.subject(row)
        if about == About.NOTE and not row.get("from"):
            row = {**row, **self._place_of_note(subject)}
        return Fact(
            about,
            subject,
            self._value(about, subject, " ".join(row.get("value", "").split())),
            other,
            self.place(row.get("from") or "start", about),
            row.get("quote", "")[:_LONGEST],
            status=PROPOSED if row.get("status") == PROPOSED else APPROVED,
        )

    def subject(self, row: Row) -> tuple[About, str, str]:
        about = About(among("kind of fact", row.get("kind", ""), KINDS))
        subject, listener = row.get("subject", "").strip(), row.get("listener", "").strip()
        if about == About.STYLE:
            return about, among("part of the style", subject, STYLES), ""
        if about == About.REFRAIN:
            return about, edges(_worded("refrain", subject))[1], ""
        if about == About.NOTE:
            return about, _worded("note's subject", subject), ""
        if about == About.NARRATOR and subject == _NOBODY:
            return about, "", ""
        if about == About.ADDRESS and not listener:
            raise InputError("a form of address needs its listener")
        return about, self._name(subject), self._name(listener) if about == About.ADDRESS else ""

    def place(self, text: str, about: About) -> Spot:
        if text.strip() == "start":
            # A narrator holds from a chapter, so the first one's fact would take over at once.
            return Spot(next(iter(self._numbers), ""), 0) if about == About.NARRATOR else START
        if (text := text.strip()) in self._chapters:
            return Spot(self._chapters[text], 0)
        match = _PARAGRAPH.fullmatch(text)
        if not match or match[1] not in self._chapters:
            numbers = [*self._chapters] or ["1"]
            raise InputError(
                f"{text!r} is no place in the book: write start, a chapter from {numbers[0]} to "
                f"{numbers[-1]}, or a chapter and a paragraph, as in {numbers[0]}:12"
            )
        return Spot(self._chapters[match[1]], max(int(match[2]) - 1, 0))

    def _place_of_note(self, subject: str) -> Row:
        for fact in self._sheet.timeline(About.NOTE, subject):
            return {name: self.row(fact)[name] for name in ("from", "quote")}
        raise InputError("a new note needs its place: give its chapter, as in --since 12")

    def _name(self, name: str) -> str:
        if name not in self._names and not self._sheet.bank.get(name):
            raise InputError(f"the glossary has no {name!r}: add it with `wavebook glossary set`")
        return name

    def _value(self, about: About, subject: str, value: str) -> str:
        if about == About.GENDER:
            return among("gender", value.lower(), GENDERS)
        if about == About.ADDRESS:
            if form := form_of_address(value, self._target):
                return form
            raise InputError(f"{value!r} is not a form of address: use familiar or formal")
        if (about, subject) == (About.STYLE, BRACKETS):
            if len(value) != 2 or has_words(value):
                raise InputError(f"{value!r} is not a pair of brackets, such as []")
            return value
        if about == About.REFRAIN:
            # Each place gives it its own punctuation.
            return edges(_worded("wording", value))[1]
        return _worded("value", value) if about in (About.STYLE, About.NOTE) else ""


def write_rows(rows: Iterable[Row]) -> bytes:
    filled = [{name: cell for name, cell in row.items() if cell} for row in rows]
    return yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=2 * _LONGEST).encode()


def read_rows(data: bytes, file_name: str) -> list[Row]:
    try:
        # Every value stays text: YAML would take the place 2:14 for the number 134.
        rows = yaml.load(data, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file_name} is not YAML: {' '.join(str(error).split())}") from None
    if not isinstance(rows, list):
        raise InputError(f"{file_name} is not a list of facts, as `wavebook sheet export` writes")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict) or not all(isinstance(cell, str) for cell in row.values()):
            raise InputError(
                f"{file_name}, fact {number}: each field must be text; put it in quotes"
            )
        if unknown := sorted(row.keys() - {*FIELDS}):
            raise InputError(f"{file_name}, fact {number}: there is no field {unknown[0]!r}")
    return rows


def _worded(what: str, text: str) -> str:
    if not has_words(text) or len(text) > _LONGEST or not text.isprintable():
        raise InputError(f"a {what} must have letters in it, and at most {_LONGEST} characters")
    return text
