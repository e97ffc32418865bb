"""The fix by code: another spelling of a term becomes the bank's, in the same case.

It acts only when it is sure. Whatever it leaves is a miss, and a model's to repair.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from config.languages import Pair
from waves.editing.diff import Splice
from waves.glossary.bank import Bank, Term
from waves.glossary.declension import is_ordinary, nominatives, readings
from waves.glossary.forms import tokens, words
from waves.glossary.inflecting import before_word, inflected
from waves.glossary.sounds import likeness, sound
from waves.glossary.tally import Run, Tally
from waves.text.marks import marks

# At this likeness two spellings are of one name: Корен and Коэн, but not Иван and Иваныч.
_NEAR = 0.78
# Shorter names are too easily somebody else's.
_DISTINCTIVE = 4
# Which of these is right depends on the noun: «в ущелье», but «на перевале».
_PLACING = ("в", "во", "на", "из", "с", "со")


def respell(
    source: str, translation: str, bank: Bank, pair: Pair, nearby: Iterable[Term] = ()
) -> str:
    """`nearby` are the terms of the segments around: a draft may name whom a source implies."""
    tally = Tally(source, translation, bank, pair)
    fixes = [
        (run, splices)
        for term in dict.fromkeys((*tally.wanted, *nearby))
        for right, rival, run in _misspellings(term, tally)
        if (splices := _splices(right, rival, run, tally))
    ]
    agreed = {
        splice
        for run, splices in fixes
        if not any(_overrules(other, rest, run, splices) for other, rest in fixes)
        for splice in splices
    }
    for splice in sorted(agreed, reverse=True):
        translation = translation[: splice.start] + splice.text + translation[splice.end :]
    return translation


def _overrules(run: Run, splices: list[Splice], other: Run, others: list[Splice]) -> bool:
    """The longer of two readings wins. If neither is, they cancel each other."""
    return splices != others and not set(run).isdisjoint(other) and not set(run) < set(other)


def _misspellings(term: Term, tally: Tally) -> list[tuple[Term, Term, Run]]:
    """What should stand, the spelling that does, and where."""
    found = {tuple(run): (term, rival, run) for rival, run in reversed(list(tally.rivals(term)))}
    lacking = tally.lacking(term)
    if tally.pair.target.code == "ru" and (
        lacking > 0 or (term in tally.wanted and tally.pair.source.space)
    ):
        known = {token for run in found for token in run}
        found |= {tuple(each[2]): each for each in _near(term, tally) if known.isdisjoint(each[2])}
    candidates = [
        (right, rival, run)
        for right, rival, run in found.values()
        if not tally.is_another(run) and not _transcribes_another(term, rival, tally)
    ]
    # A spelling that could be something else must be needed to make up the source's count.
    return [
        (right, rival, run)
        for right, rival, run in candidates
        if _is_unmistakable(run, tally)
        or (len(candidates) <= lacking and _is_marked(term, rival, run))
    ]


def _is_unmistakable(run: Run, tally: Tally) -> bool:
    """Whether it is long enough, and is a full name or has a word that the language has not."""
    long = sum(len(token.text) for token in run) >= _DISTINCTIVE
    if tally.pair.target.code == "ru":
        full_name = len(run) > 1 and all(token.text.istitle() for token in run)
        return long and (full_name or not all(readings(token.folded) for token in run))
    return long and not all(map(tally.is_ordinary, run))


def _is_marked(term: Term, rival: Term, run: Run) -> bool:
    """Whether more speaks for it than that a draft once used this common word for the term."""
    capitals = run[0].text[0].isupper() and rival.target[0].isupper()
    return capitals or len(run) > 1 or rival.target in term.former


def _transcribes_another(term: Term, rival: Term, tally: Tally) -> bool:
    """Whether the source has a name of its own that the spelling is closer to: Karin, by Kari."""
    if not tally.pair.source.space:
        return False
    own = [token.text for token in tokens(term.source)]
    others = {t.text for t in tokens(tally.source) if t.text[0].isupper()}.difference(own)
    right = {token.folded for token in tokens(term.target)}
    return any(
        likeness(other, word.text) >= max(_NEAR, *(likeness(each, word.text) for each in own))
        for word in tokens(rival.target)
        for other in others
        if word.folded not in right
    )


def _near(term: Term, tally: Tally) -> Iterator[tuple[Term, Term, Run]]:
    """Spellings that no draft reported, found by their sound."""
    code, text = tally.pair.source.code, tokens(tally.translation)
    for name in _names(term, tally.pair):
        size = len(tokens(name.target))
        sizes = [size] if tally.pair.source.space else range(size + 1, 0, -1)
        for start, first in enumerate(text):
            if name.target[0].isupper() and not first.text[0].isupper():
                continue
            for run in (text[start : start + each] for each in sizes):
                lead = _lead(run)
                score, spelling = max(
                    (_closeness(name.target, lead + last, code, tally), lead + last)
                    for last in nominatives(run[-1].text)
                )
                if score < _NEAR or all(map(tally.is_ordinary, run)) or not tally.is_free(run):
                    continue
                if not _keeps_company(term, name, run, tally):
                    continue
                for gender in dict.fromkeys((name.gender, None)):
                    rival = replace(name, target=spelling, gender=gender)
                    if tally.is_form_of(rival, run) and not tally.is_form_of(name, run):
                        yield name, rival, run
                        break


def _lead(run: Run) -> str:
    """Its words up to the last."""
    return "".join(a.text + ("-" if b.gap == "-" else " ") for a, b in pairwise(run))


def _keeps_company(term: Term, name: Term, run: Run, tally: Tally) -> bool:
    """Whether the words beside it fit: the rest of the term if it has more, and no other name."""
    beside = [token for token in tally.neighbours(run) if token]
    parts = words(term, tally.pair.target)
    own = [token for token in beside if any(token.folded in word.slots for word in parts)]
    foreign = (token for token in beside if token not in own and token in tally.strangers)
    return (name.target == term.target or bool(own)) and all(
        is_ordinary(token.text) for token in foreign
    )


def _closeness(name: str, spelling: str, code: str, tally: Tally) -> float:
    """Юки and Юко may be sisters, so mere likeness counts only where the source can be read too."""
    if sound(name, code) == sound(spelling, code):
        return 1.0
    loose = tally.pair.source.space and name[0].isupper() and " " not in name
    return likeness(name, spelling) if loose else 0.0


def _names(term: Term, pair: Pair) -> list[Term]:
    """The transcribed parts of a target: «Эйрвен» of «королева Эйрвен»."""
    parts = words(term, pair.target)
    if len(parts) == 1:
        return [term]
    named = [[w.token for w in run] for name, run in groupby(parts, lambda w: w.name) if name]
    if pair.source.space:
        named = [[token] for run in named for token in run]
    return [replace(term, target=term.target[run[0].start : run[-1].end]) for run in named]


def _splices(term: Term, rival: Term, run: Run, tally: Tally) -> list[Splice]:
    """Empty if the change could break the sentence."""
    language, text = tally.pair.target, tally.translation
    before, _ = tally.neighbours(run)
    preposition = before.folded if before else ""
    spelt = inflected(term, rival, run, preposition, language)
    if not spelt or not _fits(term, rival, preposition, tally.pair):
        return []
    if tally.opens_sentence(run[0]) and run[0].text[0].isupper():
        spelt[0] = spelt[0][0].upper() + spelt[0][1:]
    abbreviation = rival.target.isupper() and rival.target in (*term.former, *dict(term.votes))
    if all(token.text.isupper() and len(token.text) > 1 for token in run) and not abbreviation:
        spelt = [word.upper() for word in spelt]
    if _shape(term.target) == _shape(rival.target):
        pairs = zip(run, spelt, strict=True)
        splices = [Splice(t.start, t.end, word) for t, word in pairs if word != t.text]
    else:
        splices = [Splice(run[0].start, run[-1].end, _joined(term.target, spelt))]
    changed = "".join(text[splice.start : splice.end] + splice.text for splice in splices)
    # Placeholders and quotation marks come in pairs, whose other half may lie outside the name.
    if marks(changed) or not set(changed).isdisjoint('«»„“”"'):
        return []
    right = before_word(preposition, spelt[0])
    if before and right and right != before_word(preposition, run[0].text):
        splices.append(Splice(before.start + 1, before.end, right[1:]))
    return splices


def _fits(term: Term, rival: Term, preposition: str, pair: Pair) -> bool:
    """Whether the words around would still agree with it, and no word of the text be lost."""
    if pair.target.code != "ru":
        return True
    new, old = words(term, pair.target), words(rival, pair.target)
    respelt = likeness(term.target, rival.target) >= _NEAR
    genders = [next((w.gender for w in each if w.gender), None) for each in (new, old)]
    if term.kind == "person":
        same_parts = respelt or len(new) == len(old) or rival.target in term.former
        return same_parts and (None in genders or genders[0] == genders[1])
    heads = [next((w.token.folded for w in each if w.gender), None) for each in (new, old)]
    if heads[0] and heads[0] == heads[1]:
        return True
    genders = [
        gender or _by_ending(each.target)
        for gender, each in zip(genders, (term, rival), strict=True)
    ]
    return genders[0] == genders[1] and (respelt or preposition not in _PLACING)


def _by_ending(name: str) -> str:
    return "femn" if name[-1] in "ая" else "neut" if name[-1] in "оеиуюэы" else "masc"


def _shape(target: str) -> list[str]:
    """What stands between the words."""
    parts = tokens(target)
    return [target[a.end : b.start] for a, b in pairwise(parts)]


def _joined(target: str, spelt: Sequence[str]) -> str:
    return "".join(gap + word for gap, word in zip(["", *_shape(target)], spelt, strict=True))
