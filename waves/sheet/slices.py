"""The part of the sheet that one request is shown: bounded, and only what holds at its place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, combinations, islice, pairwise

from config.languages import Pair
from waves.book import Chapter, Kind
from waves.glossary.bank import Term
from waves.language.phrases import OPENING_BRACKETS
from waves.language.word_edges import count_in
from waves.sheet.facts import (
    BRACKETS,
    FAMILIAR,
    HEADINGS,
    NAMELESS,
    VOICE,
    About,
    Fact,
    Sheet,
    Spot,
    address_words,
)

_MAIN_CAST, _MOST_PEOPLE, _MOST_PAIRS = 4, 12, 12
_MOST_REFRAINS, _MOST_ECHOES, _MOST_THINGS = 16, 3, 3


class Slice:
    def __init__(self, sheet: Sheet, chapter: Chapter, start: int, end: int) -> None:
        self._sheet, self._chapter = sheet, chapter
        self._segments = chapter.segments[start:end]
        self._first, self._last = Spot(chapter.key, start), Spot(chapter.key, end - 1)
        self._text = "\n".join(segment.text for segment in self._segments)
        self._genders: dict[int, dict[str, str]] = {}

    def as_here(self, term: Term) -> Term:
        """With the gender that it has at the passage's start.

        Where that changes in the passage, a line says so of the main name, and the rest have none.
        """
        if term.kind != "person" or not self._sheet.facts:
            return term
        if self._sheet.lasting_genders.get(term.source, "") == term.gender:
            return term
        gender = self.gender(term.source)
        is_alias = self._sheet.being(term.source) != term.source
        if is_alias and gender != self._sheet.gender(self._last, term.source):
            gender = None
        return term if gender == term.gender else replace(term, gender=gender)

    def gender(self, name: str, offset: int = 0) -> str | None:
        return self._sheet.gender(self._spot(offset), name)

    def genders(self, offset: int) -> Mapping[str, str]:
        """Of those whom the passage names, by the translation's form of the name."""
        if (era := self._sheet.era(self._spot(offset))) not in self._genders:
            known = ((term.target, self.gender(term.source, offset)) for term in self._named)
            self._genders[era] = {name: gender for name, gender in known if gender}
        return self._genders[era]

    @cached_property
    def _named(self) -> list[Term]:
        return self._sheet.bank.found_in(self._text)

    def narrator_gender(self, offset: int) -> str | None:
        narrator = self._sheet.narrator(self._spot(offset))
        return self.gender(narrator, offset) if narrator else None

    @cached_property
    def present(self) -> list[Term]:
        """The narrator and the people whom its chapter has named so far, the nearest first."""
        sheet = self._sheet
        if not sheet.facts:
            return []
        so_far = self._chapter.segments[: self._last.segment + 1]
        named = {t.source: t for s in reversed(so_far) for t in sheet.bank.found_in(s.text)}
        narrator = sheet.bank.get(sheet.narrator(self._first) or "")
        terms = [*filter(None, [narrator]), *(t for t in named.values() if t.kind == "person")]
        return list({term.source: term for term in map(self._known_as, terms)}.values())

    @cached_property
    def people(self) -> list[Term]:
        """With them the main cast, who may be meant where nobody is named."""
        sheet, here = self._sheet, self._sheet.order(self._last)
        entered = (term for fact, term in sheet.cast if sheet.order(fact.since) <= here)
        main = map(self._known_as, islice(entered, _MAIN_CAST))
        terms = (*self.present[: _MOST_PEOPLE - _MAIN_CAST], *main)
        return list({term.source: term for term in terms}.values())

    def refrains(self, offset: int | None = None) -> list[Fact]:
        """Those in the passage, or in one of its segments."""
        text = self._text if offset is None else self._segments[offset].text
        found = self._sheet.refrains.found_in(text)
        return [self._sheet.timeline(About.REFRAIN, source)[-1] for source in found]

    def lines(self, pair: Pair) -> list[str]:
        """From what every request has to what only this one has."""
        if not self._sheet.facts:
            return []
        sayings = self.refrains()[:_MOST_REFRAINS]
        return [
            *self._style(),
            *self._narrator(),
            *self._aliases(),
            *islice(self._addresses(address_words(pair.target)), _MOST_PAIRS),
            *self._changes(address_words(pair.target)),
            *islice(self._things(), _MOST_THINGS),
            *(f"Refrain: {fact.subject} = {fact.value}" for fact in sayings),
            *(
                f"Earlier refrain, in case it is echoed: {fact.subject} = {fact.value}"
                for fact in islice(self._echoes(sayings, pair), _MOST_ECHOES)
            ),
        ]

    def only_in_refrains(self, term: Term, offset: int) -> bool:
        """A refrain's wording outranks the forms of the terms in it."""
        inside = sum(count_in(fact.subject, term.source) for fact in self.refrains(offset))
        return 0 < inside >= count_in(self._segments[offset].text, term.source)

    def binding(self) -> Iterator[Fact]:
        """The facts by which an editor could find fault with the passage."""
        sheet, names = self._sheet, [NAMELESS, *(term.source for term in self.present)]
        yield from self.refrains()
        for timeline in (
            sheet.timeline(About.NARRATOR),
            *(sheet.timeline(About.GENDER, name) for name in names),
            *(sheet.timeline(About.ADDRESS, a, b) for a, b in sheet.speaking_pairs(names)),
        ):
            begun = [
                fact for fact in timeline if sheet.order(fact.since) <= sheet.order(self._last)
            ]
            earlier = sum(sheet.order(fact.since) <= sheet.order(self._first) for fact in begun)
            yield from begun[max(earlier - 1, 0) :]

    def brackets(self) -> str | None:
        return self._sheet.style(BRACKETS, self._first)

    def _spot(self, offset: int) -> Spot:
        return Spot(self._first.chapter, self._first.segment + offset)

    def _known_as(self, term: Term) -> Term:
        """Its main name, unless the reader learns whose name this is only after the passage."""
        if term.entity in ("", term.source):
            return term
        sheet = self._sheet
        secret = sheet.timeline(About.ALIAS, term.source) and not sheet.at(
            self._last, About.ALIAS, term.source
        )
        return term if secret else sheet.bank.get(term.entity) or term

    def _style(self) -> Iterator[str]:
        if voice := self._sheet.style(VOICE, self._first):
            yield f"Voice: {voice}"
        headed = any(segment.kind == Kind.HEADING for segment in self._segments)
        if headed and (headings := self._sheet.style(HEADINGS, self._first)):
            yield f"Headings are set like this: {headings}"
        if (marks := self.brackets()) and any(mark in self._text for mark in OPENING_BRACKETS):
            yield f"System messages and labels are set like this: {marks[0]}…{marks[-1]}"

    def _narrator(self) -> Iterator[str]:
        if who := self._told_by(self._first):
            yield f"The narrator, “I”: {who}"

    def _told_by(self, spot: Spot) -> str | None:
        if not (narrator := self._sheet.narrator(spot)):
            return None
        term, gender = self._sheet.bank.get(narrator), self._sheet.gender(spot, narrator)
        return ", ".join(filter(None, (term.target if term else None, gender))) or "gender unknown"

    def _aliases(self) -> Iterator[str]:
        names = defaultdict(list)
        for term in self._named:
            if term.kind == "person" and (main := self._known_as(term)).source != term.source:
                names[main.source].append(term.source)
        if names:
            listed = (" = ".join([main, *others]) for main, others in sorted(names.items()))
            yield f"One person each: {'; '.join(listed)}"

    def _addresses(self, words: Sequence[str]) -> Iterator[str]:
        narrator = self._sheet.narrator(self._first)
        known = {*self._speaking_pairs, *(pair[::-1] for pair in self._speaking_pairs)}
        for speaker, listener in combinations(self._speakers(), 2):
            if (speaker, listener) not in known and narrator not in (speaker, listener):
                continue
            there = self._sheet.address(self._first, speaker, listener)
            back = self._sheet.address(self._first, listener, speaker)
            if there and back and there.value == back.value:
                yield f"{speaker} and {listener} to each other: {words[there.value != FAMILIAR]}"
                continue
            ways = ((there, speaker, listener), (back, listener, speaker))
            if said := [f"{a} to {b}: {words[f.value != FAMILIAR]}" for f, a, b in ways if f]:
                yield "; ".join(said)

    def _speakers(self) -> list[str]:
        nameless = [NAMELESS] * (self._sheet.narrator(self._first) == NAMELESS)
        return [*nameless, *(term.source for term in self.people)]

    @cached_property
    def _speaking_pairs(self) -> list[tuple[str, str]]:
        return self._sheet.speaking_pairs(self._speakers())

    def _changes(self, words: Sequence[str]) -> Iterator[str]:
        sheet, speakers = self._sheet, self._speakers()
        timelines = [
            sheet.timeline(About.NARRATOR),
            *(sheet.timeline(About.GENDER, name) for name in speakers),
            *(sheet.timeline(About.ADDRESS, a, b) for a, b in self._speaking_pairs),
        ]
        first, last = sheet.order(self._first), sheet.order(self._last)
        inside = {
            f: None for line in timelines for f in line if first < sheet.order(f.since) <= last
        }
        for fact in sorted(inside, key=lambda fact: fact.since):
            since = f"From segment [{fact.since.segment - self._first.segment + 1}] on"
            if fact.about == About.NARRATOR:
                yield f"{since}, the narrator is: {self._told_by(fact.since) or 'none'}"
            elif fact.about == About.ADDRESS:
                word = words[fact.value != FAMILIAR]
                yield f"{since}, {fact.subject} to {fact.other}: {word}"
            elif sheet.gender(fact.since, fact.subject) == fact.value:
                yield f"{since}, {fact.subject} is known to be {fact.value}"

    def _things(self) -> Iterator[str]:
        """A chapter may say just "the melon" of what others call by its name."""
        text = self._text.lower()
        times = Counter({head: count_in(text, head) for head in self._sheet.kinds_of_things(text)})
        for head, _ in (+times).most_common():
            if (term := self._sheet.things[head]) not in self._named:
                yield f"Elsewhere, in case it is meant: {term.source} = {term.target}"

    def _echoes(self, shown: list[Fact], pair: Pair) -> Iterator[Fact]:
        for source in self._sheet.refrains.echoed_in(self._text, pair.source):
            if (fact := self._sheet.at(self._first, About.REFRAIN, source)) and fact not in shown:
                yield fact


def last_changes(sheet: Sheet, chapter: Chapter) -> list[int]:
    """For each chunk, the bank's version when a person last changed a fact that binds it."""
    edges = pairwise(accumulate((len(chunk.segments) for chunk in chapter.chunks), initial=0))
    return [
        max((fact.changed_in for fact in Slice(sheet, chapter, start, end).binding()), default=0)
        for start, end in edges
    ]
