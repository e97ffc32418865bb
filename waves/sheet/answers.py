"""Reads a model's answers to a request to settle. It can only decide what it was asked."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypedDict, TypeVar

from config.languages import Language
from prompts import wire
from waves.glossary.bank import GENDERS, KINDS
from waves.language.marks import plain
from waves.language.phrases import edges, pair_in
from waves.language.scripts import count_own, count_strange
from waves.sheet import questions
from waves.sheet.facts import BRACKETS, NAMELESS, START, STYLES, About, form_of_address
from waves.sheet.holding import has_wording
from waves.sheet.questions import Entry, Question
from waves.sheet.readings import CHANGED, Note

_LONGEST_FORM, _LONGEST_NOTE, _LONGEST_LINE = 80, 160, 400
# What a model writes where it has no form to give, or has left the field out.
_NO_FORMS = {"", "-", "none", "skip", "unknown", *GENDERS}

Item = TypeVar("Item")


class Decision(TypedDict):
    """Plain JSON, since it is stored as a job's result."""

    about: str
    subject: str
    other: str
    # A name's or a refrain's form in the translation, a gender, a form of address, or a style.
    value: str
    # Of a term: its kind. Of a person or a term: what a translator should know.
    kind: str
    note: str
    # The chapter and the segment from which it holds.
    since: tuple[str, int]
    # Where its proof stands, if that is marked as a change.
    turn: tuple[str, int] | None
    quote: str


class Answers:
    def __init__(self, question: Question, target: Language) -> None:
        self._entries, self._target = question["entries"], target
        self._evidence = questions.evidence(question)
        named = (e for e in self._entries if e["about"] in (About.PERSON, About.TERM))
        self._named = {name: entry for entry in named for name in entry["names"]}
        self._named |= {entry["names"][0]: entry for entry in self._named.values()}

    def decisions(self, reply: str) -> list[Decision]:
        return [
            decision
            for kind, fields in wire.records(reply)
            if (reader := _READERS.get(kind))
            for decision in reader(self, *[*map(plain, fields), "", "", ""][:4])
        ]

    def _name(self, name: str, form: str, gender: str, note: str) -> Iterator[Decision]:
        if name in self._named and name != NAMELESS and self._is_form(form, name):
            yield _decision(About.PERSON, name, form, kind="person", note=note[:_LONGEST_NOTE])
        yield from self._gender(name, gender, "start")

    def _alias(self, name: str, form: str, main: str, since: str) -> Iterator[Decision]:
        if name in self._named and NAMELESS != name != main and self._is_form(form, name):
            yield _decision(About.ALIAS, name, form, main, self._note(since), kind="person")

    def _gender(self, name: str, gender: str, since: str, *_: str) -> Iterator[Decision]:
        if name in self._named and (gender := gender.lower()) in GENDERS:
            proofs = (note for _, note in self._named[name]["evidence"] if note["value"] == gender)
            yield _decision(About.GENDER, name, gender, "", self._note(since), next(proofs, None))

    def _term(self, name: str, form: str, kind: str, note: str) -> Iterator[Decision]:
        if name in self._named and name != NAMELESS and self._is_form(form, name):
            kind = kind.lower() if kind.lower() in KINDS else "term"
            yield _decision(About.TERM, name, form, kind=kind, note=note[:_LONGEST_NOTE])

    def _address(self, number: str, word: str, since: str, *_: str) -> Iterator[Decision]:
        entry, form = self._entry(number, About.ADDRESS), form_of_address(word, self._target)
        if entry and form:
            speaker, listener = entry["names"]
            proof = next((note for _, note in entry["evidence"] if note["value"] == form), None)
            yield _decision(About.ADDRESS, speaker, form, listener, self._note(since), proof)

    def _refrain(self, number: str, wording: str, *_rest: str) -> Iterator[Decision]:
        entry, (before, wording, _) = self._entry(number, About.REFRAIN), edges(wording)
        # What stands in round brackets is a remark.
        if not entry or "(" in before:
            return
        if self._is_form(wording, entry["names"][0], _LONGEST_LINE) and has_wording(
            entry.get("printed", wording), wording, self._target
        ):
            yield _decision(About.REFRAIN, entry["names"][0], wording, "", entry["first"])

    def _style(self, subject: str, value: str, *_: str) -> Iterator[Decision]:
        asked = any(
            subject.lower() in e["names"] for e in self._entries if e["about"] == About.STYLE
        )
        if subject.lower() == BRACKETS:
            value = pair_in(value) or ""
        if asked and value.lower() not in _NO_FORMS and subject.lower() in STYLES:
            yield _decision(About.STYLE, subject.lower(), value[:_LONGEST_LINE])

    def _is_form(self, form: str, source: str, longest: int = _LONGEST_FORM) -> bool:
        target = self._target
        echoed = source in form and not count_own(source, target)
        written = count_own(form, target) > count_strange(form, target)
        return written and len(form) <= longest and form.lower() not in _NO_FORMS and not echoed

    def _entry(self, number: str, about: About) -> Entry | None:
        entry = _nth(self._entries, number)
        return entry if entry and entry["about"] == about else None

    def _note(self, number: str) -> Note | None:
        found = _nth(self._evidence, number)
        return found[1] if found else None


def _nth(items: Sequence[Item], number: str) -> Item | None:
    digits = number.strip("[]() ")
    known = digits.isdecimal() and len(digits) < 6 and 1 <= int(digits) <= len(items)
    return items[int(digits) - 1] if known else None


def _decision(
    about: About,
    subject: str,
    value: str,
    other: str = "",
    since: Note | None = None,
    proof: Note | None = None,
    *,
    kind: str = "",
    note: str = "",
) -> Decision:
    quoted = since or proof
    return Decision(
        about=about,
        subject=subject,
        other=other,
        value=value,
        kind=kind,
        note=note.strip("- "),
        since=(since["chapter"], since["segment"]) if since else START,
        turn=(proof["chapter"], proof["segment"]) if proof and proof["basis"] == CHANGED else None,
        quote=quoted["quote"] if quoted else "",
    )


_READERS: dict[str, Callable[..., Iterator[Decision]]] = {
    "NAME": Answers._name,
    "ALIAS": Answers._alias,
    "CHANGE": Answers._gender,
    "TERM": Answers._term,
    "ADDRESS": Answers._address,
    "REFRAIN": Answers._refrain,
    "STYLE": Answers._style,
}
