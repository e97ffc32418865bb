"""A fact of the story sheet, and the sheet that says which facts hold where."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise, permutations
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from config.languages import Language
from waves.glossary.bank import APPROVED, Bank, Term
from waves.language.phrases import head_word
from waves.sheet.refrains import Refrains

# The subject that stands for a first-person narrator who has no name.
NAMELESS = "I"
FAMILIAR, FORMAL = "familiar", "formal"
# A proposed fact contradicts finished chapters. It holds nowhere until a person approves it.
SETTLED, PROPOSED = "settled", "proposed"
# A model or a person has said that there is nothing to settle. It is not asked about again.
DECLINED = "declined"
# The subjects of facts about style.
STYLES = VOICE, HEADINGS, BRACKETS = "voice", "headings", "brackets"


class About(StrEnum):
    """A fact's kind. Subjects are written as in the source."""

    # The subject says "I". With no subject, the story is told in the third person.
    NARRATOR = "narrator"
    # The subject enters the story. Its spelling and its note are in the bank.
    PERSON = "person"
    TERM = "term"
    # The reader knows the subject for another name of `other`.
    ALIAS = "alias"
    GENDER = "gender"
    # How the subject addresses `other`.
    ADDRESS = "address"
    # The value is the subject's one wording.
    REFRAIN = "refrain"
    STYLE = "style"
    # The value is a translator's note on the subject.
    NOTE = "note"


class Spot(NamedTuple):
    """A chapter's key, and the index of a segment in it."""

    chapter: str
    segment: int


START = Spot("", 0)
# These are about a being, under whichever name.
_OF_BEINGS = frozenset({About.GENDER, About.ADDRESS})


@dataclass(frozen=True)
class Fact:
    about: About
    subject: str
    value: str = ""
    other: str = ""
    since: Spot = START
    quote: str = ""
    # In how many chapters it was met.
    weight: int = 0
    status: str = SETTLED
    # The bank's version when a person last changed it.
    changed_in: int = 0

    @property
    def identity(self) -> tuple[object, ...]:
        """A sheet has one fact of each."""
        subject = "" if self.about == About.NARRATOR else self.subject
        other = self.other if self.about == About.ADDRESS else ""
        return self.about, subject, other, self.since, self.status == PROPOSED


class Sheet:
    def __init__(
        self,
        facts: Iterable[Fact] = (),
        ranks: Mapping[str, int] | None = None,
        bank: Bank | None = None,
    ) -> None:
        """`ranks` gives the reading order of the book's chapters, by their keys."""
        self.bank, self._ranks = bank or Bank(), ranks or {}
        self._main_names = {term.source: term.entity for term in self.bank if term.entity}
        self.facts = sorted(
            facts, key=lambda f: (self.order(f.since), f.about, f.subject, f.other, f.status)
        )
        self._timelines: dict[tuple[About, str, str], list[Fact]] = defaultdict(list)
        for fact in self.facts:
            if fact.status not in (PROPOSED, DECLINED):
                self._timelines[self.key(fact)].append(fact)

    def revised(
        self, facts: Iterable[Fact] = (), terms: Iterable[Term] = (), without: Iterable[Fact] = ()
    ) -> "Sheet":
        """As it would be with these facts and these rows of the bank."""
        changed, gone = {term.source: term for term in terms}, set(without)
        if not ((facts := list(facts)) or changed or gone):
            return self
        bank = Bank(({t.source: t for t in self.bank} | changed).values()) if changed else self.bank
        kept = (fact for fact in self.facts if fact not in gone)
        return Sheet({f.identity: f for f in (*kept, *facts)}.values(), self._ranks, bank)

    def key(self, fact: Fact) -> tuple[About, str, str]:
        """Later facts with the same key take the place of earlier ones."""
        return self._key(fact.about, fact.subject, fact.other)

    def order(self, spot: Spot) -> tuple[int, int]:
        return self._ranks.get(spot.chapter, -1), spot.segment

    def chapter_after(self, key: str) -> str | None:
        return self._following.get(key)

    @cached_property
    def _following(self) -> dict[str, str]:
        return dict(pairwise(sorted(self._ranks, key=self._ranks.__getitem__)))

    def being(self, name: str) -> str:
        """The main name of whoever goes by this one."""
        return self._main_names.get(name, name)

    def timeline(self, about: About, subject: str = "", other: str = "") -> Sequence[Fact]:
        return self._timelines.get(self._key(about, subject, other), ())

    def at(self, spot: Spot, about: About, subject: str = "", other: str = "") -> Fact | None:
        """The fact that holds at the spot."""
        return self._holding(spot, self.timeline(about, subject, other))

    def _holding(self, spot: Spot, timeline: Sequence[Fact]) -> Fact | None:
        for fact in reversed(timeline):
            if self.order(fact.since) <= self.order(spot):
                return fact
        return None

    def era(self, spot: Spot) -> int:
        """Two spots of one era have the same narrator, and give everyone the same gender."""
        return bisect_right(self._turns, self.order(spot))

    @cached_property
    def _turns(self) -> list[tuple[int, int]]:
        kinds = About.NARRATOR, About.GENDER
        return [self.order(fact.since) for fact in self.facts if fact.about in kinds]

    def narrator(self, spot: Spot) -> str | None:
        fact = self.at(spot, About.NARRATOR)
        return self.being(fact.subject) if fact and fact.subject else None

    def gender(self, spot: Spot, name: str) -> str | None:
        """What a person has approved outranks the sheet, and the sheet the drafts' votes."""
        if name in self.lasting_genders:
            return self.lasting_genders[name]
        term = self.bank.get(name)
        if term and term.gender and term.status == APPROVED:
            return term.gender
        if timeline := self.timeline(About.GENDER, name):
            fact = self._holding(spot, timeline)
            return fact.value if fact else None
        if name != NAMELESS and not (term and term.gender) and self.narrator(spot) == name:
            # The narrator was named later than the gender was shown.
            return self.gender(spot, NAMELESS)
        return term.gender if term else None

    @cached_property
    def lasting_genders(self) -> Mapping[str, str | None]:
        """Of the people, who are most, for whom `gender` gives the same at every spot."""
        narrators = {self.being(fact.subject) for fact in self.timeline(About.NARRATOR)}
        found = {}
        for term in self.bank:
            if term.kind == "person" and term.status != APPROVED and term.source not in narrators:
                timeline = self.timeline(About.GENDER, term.source)
                if not timeline or timeline[-1].since == START:
                    found[term.source] = timeline[-1].value if timeline else term.gender
        return found

    def address(self, spot: Spot, speaker: str, listener: str) -> Fact | None:
        """The narrator may have been named later than it was shown."""
        named = self.at(spot, About.ADDRESS, speaker, listener)
        if named or (narrator := self.narrator(spot)) not in (speaker, listener):
            return named
        unnamed = (NAMELESS if name == narrator else name for name in (speaker, listener))
        return self.at(spot, About.ADDRESS, *unnamed)

    def speaking_pairs(self, names: Sequence[str]) -> list[tuple[str, str]]:
        """Each speaker and listener among them who have a form of address anywhere in the book."""
        beings = [(name, self.being(name)) for name in names]
        about = About.ADDRESS
        return [
            (speaker, listener)
            for (speaker, one), (listener, other) in permutations(beings, 2)
            if (about, one, other) in self._timelines
        ]

    def style(self, subject: str, spot: Spot) -> str | None:
        fact = self.at(spot, About.STYLE, subject)
        return fact.value if fact else None

    @cached_property
    def cast(self) -> list[tuple[Fact, Term]]:
        """Those who are met most often come first."""
        people = (f for f in self.facts if f.about == About.PERSON)
        ranked = sorted(people, key=lambda fact: -fact.weight)
        return [(fact, term) for fact in ranked if (term := self.bank.get(fact.subject))]

    @cached_property
    def things(self) -> dict[str, Term]:
        """By the word for a kind of thing: the named one of that kind that is met most often."""
        named = (f for f in self.facts if f.about == About.TERM and f.weight > 1)
        terms = (self.bank.get(fact.subject) for fact in sorted(named, key=lambda f: f.weight))
        return {head_word(t.source): t for t in terms if t and t.kind == "object"}

    def kinds_of_things(self, text: str) -> list[str]:
        """Those keys of `things` that the text has, in their order."""
        kinds, matcher = self._kinds
        found = {at for at, _, _ in matcher.find_matches_as_indexes(text, overlapping=True)}
        return [kinds[at] for at in sorted(found)]

    @cached_property
    def _kinds(self) -> tuple[list[str], AhoCorasick]:
        return list(self.things), AhoCorasick(list(self.things))

    @cached_property
    def refrains(self) -> Refrains:
        return Refrains(subject for about, subject, _ in self._timelines if about == About.REFRAIN)

    def _key(self, about: About, subject: str, other: str) -> tuple[About, str, str]:
        if about in _OF_BEINGS:
            return about, self.being(subject), self.being(other)
        return about, "" if about == About.NARRATOR else subject, ""


def address_words(language: Language) -> tuple[str, ...]:
    """A person may settle a tone even where the language has one "you"."""
    return language.address or (FAMILIAR, FORMAL)


def forms_of_address(language: Language) -> dict[str, str]:
    """The language's word for FAMILIAR and for FORMAL."""
    return dict(zip((FAMILIAR, FORMAL), address_words(language), strict=True))


def form_of_address(word: str, language: Language) -> str | None:
    """FAMILIAR or FORMAL, given as that word or as the language's own."""
    forms = dict(
        zip((*address_words(language), FAMILIAR, FORMAL), (FAMILIAR, FORMAL) * 2, strict=True)
    )
    return forms.get(word.lower().strip('"«».'))
