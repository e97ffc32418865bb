"""The fix by code: another spelling of a term becomes the bank's, in the same case.

It acts only when it is sure. Whatever it leaves is a miss, and a model's to repair.

It leaves a spelling whose case does not show, one that other words would have to change with
(«орден» to «секта»), one whose form depends on more than the case («два камня духа», or the
accusative of what may be alive), and one with a placeholder or a quotation mark inside.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from config.languages import Language, Pair
from waves.edits import Splice
from waves.glossary.bank import Bank, Term
from waves.glossary.matching_case import inflected
from waves.glossary.misspellings import NEAR, misspellings
from waves.glossary.term_forms import runs, words
from waves.glossary.term_usage import Run, Usage, rivalled, usage_in
from waves.language.folding import fold
from waves.language.marks import marks
from waves.language.russian.declension import gender_by_ending
from waves.language.russian.dictionary import parses
from waves.language.russian.parts_of_speech import PAUCAL_NUMERAL
from waves.language.russian.prepositions import PLACING, before_word
from waves.language.sounds import likeness
from waves.language.words import worded


def respell(
    source: str, translation: str, bank: Bank, pair: Pair, nearby: Iterable[Term] = ()
) -> str:
    """`nearby` are the terms of the segments around: a draft may name whom a source implies."""
    return respell_all([(source, translation)], bank, pair, list(nearby))[0]


def respell_all(
    texts: Iterable[tuple[str, str]], bank: Bank, pair: Pair, nearby: Sequence[Term]
) -> list[str]:
    """The same for several sources and translations, which share the work on `nearby`."""
    usages = [usage_in(source, translation, bank, pair) for source, translation in texts]
    return list(map(_respelt, usages, rivalled([*nearby, *bank.renamed], usages)))


def respell_renamed(
    source: str, translation: str, terms: Sequence[Term], bank: Bank, pair: Pair
) -> str:
    """Only the former names of these terms. Any other spelling stays as its writer chose."""
    usage = usage_in(source, translation, bank, pair)
    former = {(term.source, old) for term in terms for old in term.former}
    return _respelt(usage, terms, former)


def _respelt(
    usage: Usage, nearby: Iterable[Term], only: Container[tuple[str, str]] | None = None
) -> str:
    """`only` has the source form and the spelling of all that may be replaced."""
    translation = usage.translation
    fixes = [
        (run, splices, only is None or (right.source, rival.target) in only)
        for term in dict.fromkeys((*usage.wanted, *nearby))
        for right, rival, run in misspellings(term, usage)
        if (splices := _splices(right, rival, run, usage))
    ]
    agreed = {
        splice
        for run, splices, wanted in fixes
        if wanted and not any(_overrules(other, rest, run, splices) for other, rest, _ in fixes)
        for splice in splices
    }
    for splice in sorted(agreed, reverse=True):
        translation = translation[: splice.start] + splice.text + translation[splice.end :]
    return translation


def _overrules(run: Run, splices: list[Splice], other: Run, others: list[Splice]) -> bool:
    """The longer of two readings wins. If neither is, they cancel each other."""
    return splices != others and not set(run).isdisjoint(other) and not set(run) < set(other)


def _splices(term: Term, rival: Term, run: Run, usage: Usage) -> list[Splice]:
    """Empty if the change could break the sentence."""
    language, text = usage.pair.target, usage.translation
    before, _ = usage.neighbours(run)
    preposition = before.folded if before else ""
    head, *rest = words(term, language)
    if (
        before
        and rest
        and preposition in head.slots
        and run[0].folded not in head.slots
        and not head.name
    ):
        # «в город Тяньюаньчэн» has the «город» of «город Тяньюань» already.
        longer, run = replace(rival, target=f"{head.token.text} {rival.target}"), (before, *run)
        return _splices(term, longer, run, usage) if run in runs(longer, text, language) else []
    spelt = inflected(term, rival, run, preposition, language)
    if not spelt or not _fits(term, rival, preposition, usage.pair):
        return []
    if language.code == "ru" and _is_bound(term, rival, run, spelt, usage):
        return []
    if usage.opens_sentence(run[0]) and run[0].text[0].isupper():
        spelt[0] = spelt[0][0].upper() + spelt[0][1:]
    abbreviation = rival.target.isupper() and rival.target in (*term.former, *dict(term.votes))
    if all(token.text.isupper() and len(token.text) > 1 for token in run) and not abbreviation:
        spelt = [word.upper() for word in spelt]
    if (gaps := _shape(term, language)) == _shape(rival, language):
        pairs = zip(run, spelt, strict=True)
        splices = [Splice(t.start, t.end, word) for t, word in pairs if word != t.text]
    else:
        splices = [Splice(run[0].start, run[-1].end, _joined(gaps, spelt))]
    changed = "".join(text[splice.start : splice.end] + splice.text for splice in splices)
    # Placeholders and quotation marks come in pairs, whose other half may lie outside the name.
    if marks(changed) or not set(changed).isdisjoint('«»„“”"'):
        return []
    right = before_word(preposition, spelt[0])
    if before and right and right != before_word(preposition, run[0].text):
        splices.append(Splice(before.start + 1, before.end, right[1:]))
    return splices


def _is_bound(term: Term, rival: Term, run: Run, spelt: Sequence[str], usage: Usage) -> bool:
    """Whether the words before it ask for more than its case shows."""
    new, old = (words(each, usage.pair.target) for each in (term, rival))
    text = worded(usage.translation)
    earlier = [token.folded for token in text.run(text.place(run[0]) - 3, 3)]
    if any(map(PAUCAL_NUMERAL.fullmatch, earlier)):
        # «два камня духа», but «два духовных камня».
        return len(new) > 1 and not new[0].name and fold(spelt[0]) != run[0].folded
    # In «секта Цинъюньцзун» the text has a word of its own for the «орден» of «орден Цинъюнь».
    gains = (
        len(new) > 1 and not new[0].name and old[0].name and run[0].folded == old[0].token.folded
    )
    before = parses(earlier[-1]) if gains and earlier and not run[0].gap else ()
    return any(reading.tag.POS == "NOUN" for reading in before[:1])


def _fits(term: Term, rival: Term, preposition: str, pair: Pair) -> bool:
    """Whether the words around would still agree with it, and no word of the text be lost."""
    new, old = words(term, pair.target), words(rival, pair.target)
    if pair.target.code != "ru":
        # "A" or "an" may have to change with the first letter.
        return preposition not in ("a", "an") or new[0].token.folded[0] == old[0].token.folded[0]
    respelt = likeness(term.target, rival.target) >= NEAR
    genders = [next((w.gender for w in each if w.gender), None) for each in (new, old)]
    if term.kind == "person":
        same_parts = respelt or len(new) == len(old) or rival.target in term.former
        return same_parts and (None in genders or genders[0] == genders[1])
    heads = [next((w.token.folded for w in each if w.gender), None) for each in (new, old)]
    if heads[0] and heads[0] == heads[1]:
        return True
    genders = [
        gender or gender_by_ending(each.target)
        for gender, each in zip(genders, (term, rival), strict=True)
    ]
    return genders[0] == genders[1] and (respelt or preposition not in PLACING)


def _shape(term: Term, language: Language) -> list[str]:
    """What stands between the words."""
    return [term.target[a.token.end : b.token.start] for a, b in pairwise(words(term, language))]


def _joined(gaps: Sequence[str], spelt: Sequence[str]) -> str:
    return "".join(gap + word for gap, word in zip(["", *gaps], spelt, strict=True))
