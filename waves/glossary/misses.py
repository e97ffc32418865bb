"""Checks each mention of a term against the translation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from config.languages import Language, Pair
from config.words.people import listed, table
from waves.book import Kind, Segment
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.former_names import leftovers, misdeclined
from waves.glossary.regendered import is_present, regendered
from waves.glossary.short_forms import is_shortened, parts, qualifiers
from waves.glossary.term_forms import occurrences, words
from waves.glossary.term_usage import Run, Usage, usage_in
from waves.language.marks import plain
from waves.language.russian.declension import nominatives
from waves.language.russian.dictionary import parses
from waves.language.sounds import likeness_from
from waves.language.words import tokens, worded

# A stranger this much like a word of the target is worth a model's look.
_SUSPECT = 0.6
_MOST_SUSPECTS = 4
# A reader still has a term in mind from this many segments away.
_NEARBY = 8
_NEXT_WORD = regex.compile(r" (\w+)")
_SENTENCE_START = regex.compile(r"(?r)(^|[.!?“\"‘])\s*")


@dataclass(frozen=True)
class Miss:
    term: Term
    # How often the source mentions it, and how often the translation has the bank's form.
    mentions: int
    kept: int
    # Words of the translation that may stand in its place.
    found: tuple[str, ...] = ()

    def __str__(self) -> str:
        if not self.mentions:
            old = "”, “".join(self.found)
            return f"{self.term.source} is now “{self.term.target}”; its old name is left: “{old}”"
        line = f"{self.term.source} should be “{self.term.target}”"
        if self.kept:
            line += f", as it is {self.kept} of {self.mentions} times"
        return f"{line}; the translation has “{'”, “'.join(self.found)}”" if self.found else line


def misses(
    source: str,
    translation: str,
    bank: Bank,
    pair: Pair,
    *,
    lenient: bool = True,
    around: Sequence[str] = (),
    verse: bool = False,
) -> list[Miss]:
    """The terms that are not in the bank's form: leniently for a paid repair, else for a flag.

    `around` are the translations of the segments nearby. Verse may do without any term.
    """
    usage = usage_in(source, translation, bank, pair)
    found = []
    for term, mentions in usage.wanted.items():
        kept = usage.count(term)
        # Code cannot tell who is right, so only a person's choice is worth a repair.
        suspects = list(_misgendered(term, usage)) if term.is_chosen or not lenient else []
        if kept < mentions:
            suspects += _suspects(term, usage)
        if term.former:
            suspects += _written([*leftovers(term, usage), *misdeclined(term, usage)], usage)
        if not suspects:
            if kept or _is_no_miss(term, usage):
                continue
            if verse and not term.is_chosen and not _unexplained(usage):
                continue
            if not _is_wanting(term, usage, around, lenient):
                continue
            suspects = [*_reworded(term, usage)] or _unexplained(usage)
        found.append(Miss(term, mentions, kept, tuple(dict.fromkeys(suspects))[:_MOST_SUSPECTS]))
    for term in bank.renamed:
        if term not in usage.wanted and (left := _written(leftovers(term, usage), usage)):
            found.append(Miss(term, 0, 0, tuple(dict.fromkeys(left))[:_MOST_SUSPECTS]))
    return found


def _written(found: Iterable[Run], usage: Usage) -> list[str]:
    return [plain(usage.translation[run[0].start : run[-1].end]) for run in found]


def misses_in(
    segments: Sequence[Segment],
    texts: Mapping[str, str],
    bank: Bank,
    pair: Pair,
    *,
    lenient: bool = True,
) -> list[list[Miss]]:
    """The misses of each of a run of translated segments, read among its neighbours."""
    translations = [texts[segment.key] for segment in segments]
    return [
        misses(
            segment.text,
            translations[at],
            bank,
            pair,
            lenient=lenient,
            around=translations[max(at - _NEARBY, 0) : at] + translations[at + 1 :][:_NEARBY],
            verse=segment.kind == Kind.VERSE,
        )
        for at, segment in enumerate(segments)
    ]


def _is_wanting(term: Term, usage: Usage, around: Sequence[str], lenient: bool) -> bool:
    """Whether it matters that a segment has neither the term nor a known rival."""
    language, text = usage.pair.target, usage.translation
    introduced = any(is_present(term, each, language) for each in around)
    if not term.is_chosen:
        if is_shortened(term, text, language, introduced=introduced):
            return False
        if any(_reworded(term, usage)):
            return True
    if introduced and _goes_without_saying(term, usage):
        return False
    if lenient:
        return not _is_excused(term, usage)
    # Common words may give way to any turn of phrase, but the term's own adjective without its
    # noun is a rewording: «духовный кристалл».
    if term.is_chosen or not _is_named(term, language):
        return term.is_chosen or any(w.forms & usage.vocabulary for w in qualifiers(term, language))
    # A pronoun will do for a name that the reader has met.
    met = introduced or any(is_shortened(term, t, language, introduced=True) for t in around)
    return not (met and _is_excused(term, usage))


def _misgendered(term: Term, usage: Usage) -> Iterator[str]:
    """Its words in a gender that the bank denies, where its own form is wanting."""
    language, text = usage.pair.target, usage.translation
    if term.gender and not term.may_be_a_syllable:
        for gender, run in regendered(term, text, language):
            _, owners = usage.owners.get(run[0], (run, []))
            if gender != term.gender and term in owners and not occurrences(term, text, language):
                yield plain(text[run[0].start : run[-1].end])


def _goes_without_saying(term: Term, usage: Usage) -> bool:
    """Just after its full form, it may be a pronoun or be left out, if no other name stands in."""
    if term.is_chosen:
        return term.kind == "person" and _has_pronoun(term, usage)
    return not usage.strangers if _is_named(term, usage.pair.target) else _has_pronoun(term, usage)


def _is_named(term: Term, language: Language) -> bool:
    """Whether it is a name or an invented word, which no turn of phrase can stand for."""
    if language.code != "ru":
        return not term.target.islower()
    return not term.target.islower() or not all(parses(t.text) for t in tokens(term.target))


def _reworded(term: Term, usage: Usage) -> Iterator[str]:
    """A part of the term with another word for the rest: «Орден Заката» for «Секта Заката»."""
    for token, swapped, _ in parts(term, usage.translation, usage.pair.target):
        if swapped and token not in usage.owners:
            first, last = sorted((token, swapped))
            yield plain(usage.translation[first.start : last.end])


def _suspects(term: Term, usage: Usage) -> Iterator[str]:
    """Known rivals, names that sound like it, and its own name with a wrong half: «Ли Фэн»."""
    text = usage.translation
    wanted = words(term, usage.pair.target)
    names = [word.token.text for word in wanted if word.token.text[0].isupper()]
    # The words of the segment's terms are no misspelling of one, wherever they stand, and nor is
    # a common noun in another case: «ваша Палата» beside «хозяин Палаты».
    due = [word for each in usage.wanted for word in words(each, usage.pair.target)]
    nouns = {each for word in due if not word.name for each in nominatives(word.token.text)}
    spelt = set().union(*(word.forms for word in due))
    seen = {token for token in usage.strangers if token.folded in spelt}
    for _, run in usage.rivals(term):
        seen.update(run)
        # Some draft may have reported just a part of it, which is a short form and no rival.
        if term.is_chosen or not all(any(t.folded in word.forms for word in wanted) for t in run):
            yield plain(text[run[0].start : run[-1].end])
    forms = set().union(*(word.forms for word in wanted if word.name))
    own = {t for t in tokens(text) if t.folded in forms} if forms & worded(text).vocabulary else ()
    for left, right in pairwise(tokens(text)) if own else ():
        halves = [token for token in (left, right) if token in own and token.text[0].isupper()]
        other = {left, right}.difference(halves, seen)
        if len(halves) == 1 and other and not right.gap and other <= {*usage.strangers}:
            seen.update(other)
            yield plain(text[left.start : right.end])
    seen.update(part.token for part in parts(term, text, usage.pair.target))
    for token in usage.strangers:
        guesses = () if token in seen else nominatives(token.text)
        guesses = guesses if nouns.isdisjoint(guesses) else ()
        if any(likeness_from(_SUSPECT, name, guess) for name in names for guess in guesses):
            yield token.text


def _unexplained(usage: Usage) -> list[str]:
    """The strangers that are no part of any name in the bank."""
    return [
        token.text
        for token in usage.strangers
        if not any(map(usage.bank.spelt_with, nominatives(token.text)))
    ]


def _is_no_miss(term: Term, usage: Usage) -> bool:
    language, text = usage.pair.target, usage.translation
    if term.may_be_a_syllable or _is_a_verb(term, usage):
        return True
    return any(occurrences(alias, text, language) for alias in usage.bank.aliases(term))


def _is_excused(term: Term, usage: Usage) -> bool:
    """Whether a translation could well do without it. Asking about these would waste money."""
    language, text = usage.pair.target, usage.translation
    own, used = words(term, language), worded(text).vocabulary
    # Mining cannot always tell that a name is a person's.
    if term.kind == "person" or (term.kind == "term" and all(word.name for word in own)):
        names = {worded(text).folded[at] for at in worded(text).capitalised}
        if any(word.name and not names.isdisjoint(word.slots) for word in own):
            return True
        return _has_pronoun(term, usage)
    if not term.target.islower():
        return False
    # A noun may have become a verb or an adjective: «культивация», «культивировать».
    roots = [word.token.folded[: max(4, len(word.token.folded) - 4)] for word in own]
    if all(any(word.startswith(root) for word in used) for root in roots):
        return True
    # A common word that a draft took for a term has its everyday senses too.
    return term.status != APPROVED and len(own) == 1 and own[0].gender is not None


def _has_pronoun(term: Term, usage: Usage) -> bool:
    """Whether a pronoun could stand for it, and no strange name does."""
    pronouns = table(usage.pair.target.code, "pronouns")
    genders = {pronouns[word][0] for word in usage.vocabulary if word in pronouns}
    fitting = genders & {"any", term.gender} if term.gender else genders
    return bool(fitting) and not _unexplained(usage)


def _is_a_verb(term: Term, usage: Usage) -> bool:
    source, signs = plain(usage.source), listed(usage.pair.source.code, "after_verbs")
    return bool(signs) and all(
        _SENTENCE_START.match(source, 0, start)
        and (following := _NEXT_WORD.match(source, end))
        and following[1] in signs
        for each, start, end in usage.mentions
        if each == term
    )
