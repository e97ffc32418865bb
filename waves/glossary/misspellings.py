"""Finds the words of a translation that are surely another spelling of a term."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from config.languages import Pair
from waves.glossary.bank import Term
from waves.glossary.term_forms import words
from waves.glossary.term_usage import Run, Usage
from waves.language.russian.declension import NOUN_SLOTS, nominatives
from waves.language.russian.dictionary import is_ordinary, parses
from waves.language.sounds import characters_of, likeness, likeness_from, sound
from waves.language.words import Token, tokens, worded

# At this likeness two spellings are of one name: Корен and Коэн, but not Иван and Иваныч.
NEAR = 0.78
# Shorter names are too easily somebody else's.
_DISTINCTIVE = 4


def misspellings(term: Term, usage: Usage) -> list[tuple[Term, Term, Run]]:
    """What should stand, the spelling that does, and where."""
    found = {tuple(run): (term, rival, run) for rival, run in reversed(list(usage.rivals(term)))}
    lacking = usage.lacking(term)
    if usage.pair.target.code == "ru" and (
        lacking > 0 or (term in usage.wanted and usage.pair.source.space)
    ):
        known = {token for run in found for token in run}
        found |= {tuple(each[2]): each for each in _near(term, usage, known)}
    if not found:
        return []
    candidates = [
        (right, rival, run)
        for right, rival, run in found.values()
        if not usage.is_another(term, run) and not _transcribes_another(term, rival, usage)
    ]
    # A spelling that could be something else must be needed to make up the source's count.
    return [
        (right, rival, run)
        for right, rival, run in candidates
        if (len(candidates) <= lacking and _is_marked(term, rival, run, usage))
        or (
            _is_the_old_name(rival, run, usage)
            if rival.target in term.former and term not in usage.wanted
            else _is_unmistakable(run, usage)
        )
    ]


def _is_the_old_name(rival: Term, run: Run, usage: Usage) -> bool:
    """Whether it is a name, and all of one: «Иван» is also in «Иван Грозный» and «Иванова»."""
    beside = (token for token in usage.neighbours(run) if token)
    slots = words(rival, usage.pair.target)[-1].slots.get(run[-1].folded)
    if min(slots or [0]) >= NOUN_SLOTS or any(token in usage.strangers for token in beside):
        return False
    return _is_unmistakable(run, usage) or (
        rival.kind == "person" and not all(map(usage.is_ordinary, run))
    )


def _is_unmistakable(run: Run, usage: Usage) -> bool:
    """Whether it is long enough, and is a full name or has a word that the language has not."""
    long = sum(len(token.text) for token in run) >= _DISTINCTIVE
    if usage.pair.target.code == "ru":
        full_name = len(run) > 1 and all(token.text.istitle() for token in run)
        return long and (full_name or not all(parses(token.folded) for token in run))
    return long and not all(map(usage.is_ordinary, run))


def _is_marked(term: Term, rival: Term, run: Run, usage: Usage) -> bool:
    """Whether more speaks for it than that a draft once used these common words for the term."""
    if rival.target in term.former:
        return True
    # «чёрный дракон» is not Чёрный Дракон. The capital of a first word is a matter of taste.
    start = int(len(run) > 1)
    models = (word.token for word in words(rival, usage.pair.target))
    pairs = list(zip(run, models, strict=True))[start:]
    capitals = [own.text[0].isupper() for own, model in pairs if model.text[0].isupper()]
    # A draft that has the term right elsewhere in the segment means something else here.
    return all(capitals) and bool(capitals or start) and not usage.count(term)


def _transcribes_another(term: Term, rival: Term, usage: Usage) -> bool:
    """Whether the source has a name of its own that the spelling is closer to: Karin, by Kari."""
    if usage.pair.source.code == "zh":
        if not characters_of(rival.target, usage.source):
            return False
        rest = usage.source.replace(term.source, " ")
        return len(characters_of(rival.target, rest) or "") > 1
    own = [token.text for token in tokens(term.source)]
    others = {t.text for t in tokens(usage.source) if t.text[0].isupper()}.difference(own)
    right = {token.folded for token in tokens(term.target)}
    return any(
        score >= max(NEAR, *(likeness(each, word.text) for each in own))
        for word in tokens(rival.target)
        for other in others
        if word.folded not in right and (score := likeness_from(NEAR, other, word.text))
    )


def _near(term: Term, usage: Usage, known: set[Token]) -> Iterator[tuple[Term, Term, Run]]:
    """Spellings that no draft reported, found by their sound."""
    code, text = usage.pair.source.code, worded(usage.translation)
    unspaced = not usage.pair.source.space
    for name in _names(term, usage.pair):
        size = len(tokens(name.target))
        sizes = range(size + 1, 0, -1) if unspaced else [size]
        initial = sound(name.target, code)[:1]
        starts: Iterable[int] = range(len(text.folded))
        if name.target[0].isupper():
            starts = usage.strays if size == 1 and not unspaced else text.capitalised
        for start in starts:
            # Where likeness does not count, the first sound rules out most words.
            if unspaced and sound(text.folded[start][:3], code)[:1] != initial:
                continue
            longest = text.run(start, sizes[0])
            for run in (longest[:each] for each in sizes):
                if not known.isdisjoint(run) or not usage.is_free(run):
                    continue
                score, spelling = _closest(name.target, _lead(run), run[-1].text, code, unspaced)
                if score < NEAR or all(map(usage.is_ordinary, run)):
                    continue
                if not _keeps_company(term, name, run, usage):
                    continue
                for gender in dict.fromkeys((name.gender, None)):
                    rival = replace(name, target=spelling, gender=gender)
                    if usage.is_form_of(rival, run) and not usage.is_form_of(name, run):
                        yield name, rival, run
                        break


def _lead(run: Run) -> str:
    """Its words up to the last."""
    return "".join(a.text + ("-" if b.gap == "-" else " ") for a, b in pairwise(run))


def _keeps_company(term: Term, name: Term, run: Run, usage: Usage) -> bool:
    """Whether the words beside it fit: the rest of the term if it has more, and no other name."""
    beside = [token for token in usage.neighbours(run) if token]
    parts = words(term, usage.pair.target)
    own = [token for token in beside if any(token.folded in word.slots for word in parts)]
    foreign = (token for token in beside if token not in own and token in usage.strangers)
    return (name.target == term.target or bool(own)) and all(
        is_ordinary(token.text) for token in foreign
    )


@lru_cache(maxsize=1 << 15)
def _closest(name: str, lead: str, last: str, code: str, unspaced: bool) -> tuple[float, str]:
    """Of the spellings that the words could be a form of, the one most like the name."""
    spellings = (lead + each for each in nominatives(last))
    return max((_closeness(name, each, code, unspaced), each) for each in spellings)


def _closeness(name: str, spelling: str, code: str, unspaced: bool) -> float:
    """Юки and Юко may be sisters, so mere likeness counts only where the source can be read too."""
    if sound(name, code) == sound(spelling, code):
        return 1.0
    loose = not unspaced and name[0].isupper() and " " not in name
    return likeness_from(NEAR, name, spelling) if loose else 0.0


def _names(term: Term, pair: Pair) -> list[Term]:
    """The transcribed parts of a target: «Эйрвен» of «королева Эйрвен»."""
    parts = words(term, pair.target)
    if len(parts) == 1:
        return [term]
    named = [[w.token for w in run] for name, run in groupby(parts, lambda w: w.name) if name]
    if pair.source.space:
        named = [[token] for run in named for token in run]
    return [replace(term, target=term.target[run[0].start : run[-1].end]) for run in named]
