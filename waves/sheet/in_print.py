"""What an earlier translation has put in print: later chapters keep to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from config.languages import Language
from prompts import wire
from waves.glossary.bank import Term
from waves.glossary.term_forms import occurrences
from waves.language.marks import plain
from waves.sheet.facts import About
from waves.sheet.readings import Note, Reading

# The kind of a note whose value is a name as the translator spells it.
SPELLING = "spelling"
# What a quotation from the translation begins with.
IN_PRINT = "in print: "
# A translator who changed a spelling meant the later one, but one chapter may have a slip.
_LATEST = 3
# Paragraphs to each side, in which a name's translation may stand after a join.
_NEAR = 2


class PrintedReading(Reading):
    """Of a chapter beside its translation. A spelling or a form of address that the translation
    does not show is dropped."""

    def __init__(
        self,
        chapter: str,
        start: int,
        sources: Sequence[str],
        texts: Sequence[str],
        target: Language,
    ) -> None:
        super().__init__(chapter, start, sources, target)
        self._printed = [wire.one_line(plain(text)) for text in texts]
        self._translation = Reading(chapter, start, self._printed, target)

    def notes(self, reply: str) -> list[Note]:
        found = super().notes(reply)
        notes = [n for n in found if n["about"] != About.ADDRESS or is_printed(n["quote"])]
        self.dropped += len(found) - len(notes)
        kinds = {n["name"]: n["basis"] for n in notes if n["about"] == About.TERM}
        kinds |= {n["name"]: "person" for n in notes if n["about"] in (About.PERSON, About.ALIAS)}
        for kind, (name, *rest) in wire.records(reply):
            if kind == SPELLING.upper() and rest:
                spelt = next(self._spelling(Term(name, rest[0], kinds.get(name, "term"))), None)
                self.lines, self.dropped = self.lines + 1, self.dropped + (not spelt)
                notes += [spelt] if spelt else []
        return notes

    def _spelling(self, term: Term) -> Iterator[Note]:
        for index, source in enumerate(self._texts if self._is_name(term.source) else ()):
            near = self._printed[max(index - _NEAR, 0) : index + _NEAR + 1]
            if term.source in source and any(occurrences(term, t, self._target) for t in near):
                yield self._note(SPELLING, term.source, index, "", "", term.target, term.kind)

    def _quoted(self, quote: str) -> tuple[int, str] | None:
        if found := super()._quoted(quote):
            return found
        found = self._translation._quoted(quote)
        return found and (found[0], IN_PRINT + found[1])


def is_printed(quote: str) -> bool:
    return quote.startswith(IN_PRINT)


def spellings(notes: Iterable[Note]) -> dict[str, Term]:
    """By source form, from the notes on spelling in reading order."""
    by_name = defaultdict(list)
    for note in notes:
        by_name[note["name"]].append(note)
    terms = {}
    for name, own in by_name.items():
        votes = Counter(note["value"] for note in own)
        ((form, _),) = Counter(note["value"] for note in own[::-1][:_LATEST]).most_common(1)
        kind = next((note["basis"] for note in own if note["basis"] != "term"), "term")
        terms[name] = Term(name, form, kind, votes=tuple(votes.most_common()))
    return terms
