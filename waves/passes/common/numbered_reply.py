"""Checks a reply that gives a whole text for each numbered segment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from config.languages import Pair
from prompts.render import render
from waves.checks.cut_short import stops_in_mid_sentence
from waves.checks.gates import Fault, check_draft
from waves.checks.loose_lines import Joined, join
from waves.checks.shift import shifted
from waves.glossary.bank import GENDERS, KINDS, Term
from waves.language.expressive import shortened
from waves.language.marks import plain
from waves.language.scripts import count_own, has_words, without_markdown
from waves.language.sizes import expected_length
from waves.language.word_edges import count_in
from waves.passes.common.contract import Verdict
from waves.passes.common.reply_parts import Parts, take_apart, term_fields, without_cut_end
from waves.passes.common.work import Work

_LONGEST_TERM = 80
# Two different sources may honestly share a translation shorter than this.
_LONG_ENOUGH_TO_DOUBLE = 40
_LONG_ENOUGH_TO_MEASURE = 100
# A few segments say little of how long a model's text runs, so this many of the least are added.
_PRIOR = 4


def output_limit(work: Work) -> int:
    """Twice the prediction, with room for the markers and the terms."""
    return 2 * work.est_out + 5 * len(work.segments) + 400


def salvage(work: Work, cut_off: str) -> str | None:
    return without_cut_end(cut_off, dict(enumerate(work.sources, 1)))


def judge(work: Work, replies: Sequence[str], repair: str) -> Verdict:
    """Keeps the segments that can be trusted, and asks again for the rest."""
    pair = work.recipe.pair
    sources = dict(enumerate(work.sources, 1))
    kept: dict[int, Joined] = {}
    faults: dict[int, Fault] = {}
    term_lines: list[str] = []
    asked = sources
    read = [take_apart(text, sources) for text in replies]
    usual = _usual_length(sources, read[0], pair)
    for reply in read:
        given, found = _check(asked, sources, reply, pair, usual)
        for number in asked:
            fault = found.get(number)
            if fault is None:
                kept[number] = given[number]
                faults.pop(number, None)
            elif fault.mild:
                kept[number], faults[number] = given[number], fault
            elif number not in kept:
                faults[number] = fault
        term_lines += reply.terms
        asked = {number: sources[number] for number in sorted(faults)}

    problems = [f"Segment [{number}] {fault.reason}." for number, fault in sorted(faults.items())]
    lost = [fault.reason for number, fault in sorted(faults.items()) if number not in kept]
    notes = [f"“{sources[n][:30]}” {faults[n].reason}" for n in sorted(faults) if n in kept]
    dropped = dict.fromkeys(line for number in sorted(kept) for line in kept[number].dropped)
    notes += (f"left out as the model's own words: “{line[:200]}”" for line in dropped)
    return Verdict(
        texts={work.segments[number - 1].key: kept[number].text for number in sorted(kept)},
        terms=_terms(term_lines, "\n".join(sources[number] for number in kept), pair),
        notes=notes,
        fault=f"the model's translation {lost[0]}" if lost else None,
        repair=render(repair, work.recipe, problems=problems, numbers=list(asked))
        if faults
        else None,
    )


def _expected(source: str, pair: Pair) -> float:
    return expected_length(shortened(source), pair)


def _usual_length(sources: Mapping[int, str], reply: Parts, pair: Pair) -> float:
    """How long the model's text runs, as a multiple of the expected length.

    Never less than the languages lead one to expect, or a model that halved every segment would
    set its own measure.
    """
    ratios = [
        len("".join(lines)) / _expected(sources[number], pair)
        for number, lines in reply.segments
        if has_words(sources.get(number, ""))
    ]
    return max(median([*ratios, *[1.0] * _PRIOR]), 1.0)


def _check(
    asked: Mapping[int, str], sources: Mapping[int, str], reply: Parts, pair: Pair, usual: float
) -> tuple[dict[int, Joined], dict[int, Fault]]:
    """What is given for each asked number, and the faults."""
    given = {n: join(asked[n], lines, pair, usual) for n, lines in reply.segments if n in asked}
    for number, source in asked.items():
        text = given[number].text if number in given else ""
        if not has_words(source) and (not text or has_words(text)):
            given[number] = Joined(source)
        elif text:
            given[number].text = without_markdown(text, source)
    worded = [number for number, source in asked.items() if has_words(source)]
    faults = _numbering_faults(worded, sources, reply)
    texts = {number: given[number].text for number in worded if number in given}
    for number, text in texts.items():
        ends_reply = not reply.closed and number == reply.segments[-1][0]
        fault = check_draft(asked[number], text, pair, usual)
        fault = fault or _doubt(asked[number], given[number], ends_reply, pair)
        if fault and (number not in faults or not fault.mild):
            faults[number] = fault
    for first, second in pairwise(texts):
        doubled = texts[first] == texts[second] and asked[first] != asked[second]
        if doubled and len(shortened(texts[first])) >= _LONG_ENOUGH_TO_DOUBLE * pair.target.length:
            faults[first] = faults[second] = Fault("has the same text as its neighbour")
    present = list(texts)
    expected = [_expected(asked[number], pair) for number in present]
    for index in shifted(expected, [len(shortened(text)) for text in texts.values()]):
        faults[present[index]] = Fault("seems to hold the text of a neighbouring segment")
    return given, faults


def _doubt(source: str, given: Joined, ends_reply: bool, pair: Pair) -> Fault | None:
    if given.doubtful:
        return Fault(f"is followed by text with no number: {given.doubtful[0][:60]}", mild=True)
    source, text = plain(source), plain(given.text)
    # Amid a reply, a long text that has passed for length may lack only its full stop.
    is_long = len(text) > _LONG_ENOUGH_TO_MEASURE * pair.target.length
    may_be_whole = is_long and text[-1].isalnum() and not ends_reply
    if stops_in_mid_sentence(source, text, pair) and not may_be_whole:
        return Fault("stops in mid-sentence", mild=True)
    return None


def _numbering_faults(
    wanted: Sequence[int], sources: Mapping[int, str], reply: Parts
) -> dict[int, Fault]:
    counts = Counter(number for number, _ in reply.segments)
    faults: dict[int, Fault] = {}
    if wanted and (not counts[wanted[-1]] or any(number not in sources for number in counts)):
        # Lines counted afresh after a merge or a split end early or late, wherever it happened.
        faults = dict.fromkeys(wanted, Fault("may be misnumbered, as the count is wrong"))
    for index, number in enumerate(wanted):
        if counts[number] != 1:
            for neighbour in wanted[max(index - 1, 0) : index + 2]:
                faults.setdefault(neighbour, Fault("may be mixed up with its neighbour"))
            faults[number] = Fault("is given twice" if counts[number] else "is missing")
    return faults


def _terms(lines: Sequence[str], source_text: str, pair: Pair) -> list[Term]:
    """One report for each term that really is in the source. A malformed line is no loss."""
    terms: dict[str, Term] = {}
    for line in lines:
        source, target, kind, gender = [*term_fields(plain(line)), "", "", ""][:4]
        if (
            has_words(source)
            and count_in(plain(source_text), source)
            and count_own(target, pair.target)
            and max(len(source), len(target)) <= _LONGEST_TERM
        ):
            terms[source] = Term(
                source,
                target,
                kind.lower() if kind.lower() in KINDS else "term",
                gender.lower() if gender.lower() in GENDERS and kind.lower() == "person" else None,
            )
    return list(terms.values())
