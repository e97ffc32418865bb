"""Reads and checks a reply that gives a whole text for each numbered segment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from config.languages import Pair
from prompts import wire
from prompts.render import render
from waves.checks.gates import Fault, check_segment
from waves.checks.shift import shifted
from waves.glossary.bank import GENDERS, KINDS, Term
from waves.language.marks import plain
from waves.language.scripts import count_own, has_words, without_markdown
from waves.language.sizes import expected_length
from waves.passes.common.contract import Verdict
from waves.passes.common.work import Work

_TERMS_TITLE = regex.compile(r"[#*\s]*TERMS[:*\s]*|#+ [\w ]{1,30}:?", regex.IGNORECASE)
# What a model writes instead, in the target language.
_OTHER_TITLE = regex.compile(r"\**\w[\w ]{0,29}[:*]*")
_LIST_NUMBER = regex.compile(r"^(\d{1,6})[.)] ", regex.MULTILINE)
_LONGEST_TERM = 80
# A line with this share of its expected length can do without the loose text that follows it.
_SURELY_WHOLE = 0.85
# Two different sources may honestly share a translation shorter than this.
_LONG_ENOUGH_TO_DOUBLE = 40


@dataclass
class _Reply:
    lines: list[tuple[int, str]] = field(default_factory=list)
    term_lines: list[str] = field(default_factory=list)
    # Text with no number after the last segment: its second half, or a closing pleasantry.
    trailer: str = ""


def output_limit(work: Work) -> int:
    """Twice the prediction, with room for the markers and the terms."""
    return 2 * work.est_out + 5 * len(work.segments) + 400


def judge(work: Work, replies: Sequence[str], repair: str) -> Verdict:
    """Keeps the segments that can be trusted, and asks again for the rest."""
    pair = work.recipe.pair
    sources = {number: segment.text for number, segment in enumerate(work.segments, 1)}
    texts: dict[int, str] = {}
    faults: dict[int, Fault] = {}
    term_lines: list[str] = []
    asked = sources
    for text in replies:
        reply = _read(text, "\n".join(sources.values()))
        given, found = _check(asked, sources, reply, pair)
        for number in asked:
            fault = found.get(number)
            if fault is None:
                texts[number] = given[number]
                faults.pop(number, None)
            elif fault.mild:
                texts[number], faults[number] = given[number], fault
            elif number not in texts:
                faults[number] = fault
        term_lines += reply.term_lines
        asked = {number: sources[number] for number in sorted(faults)}

    problems = [f"Segment [{number}] {fault.reason}." for number, fault in sorted(faults.items())]
    lost = [fault.reason for number, fault in sorted(faults.items()) if number not in texts]
    return Verdict(
        texts={work.segments[number - 1].key: text for number, text in sorted(texts.items())},
        terms=_terms(term_lines, "\n".join(sources[number] for number in texts), pair),
        notes=[
            f"“{sources[number][:30]}” {fault.reason}"
            for number, fault in sorted(faults.items())
            if number in texts
        ],
        fault=f"the model's translation {lost[0]}" if lost else None,
        repair=render(repair, work.recipe, problems=problems, numbers=list(asked))
        if faults
        else None,
    )


def _read(text: str, source_text: str) -> _Reply:
    reply = _Reply()
    if not any(map(wire.read_numbered, text.splitlines())):
        text = _LIST_NUMBER.sub(r"[\1] ", text)
    lines = iter(wire.reply_lines(text))
    for line in lines:
        if numbered := wire.read_numbered(line):
            if reply.trailer:
                # Between two numbered lines, it is a paragraph that the model broke in two.
                number, start = reply.lines.pop()
                reply.lines.append((number, f"{start} {reply.trailer}"))
            reply.lines.append(numbered)
            reply.trailer = ""
        elif reply.lines and _TERMS_TITLE.fullmatch(line):
            reply.term_lines = list(lines)
        elif reply.lines and not reply.lines[-1][1]:
            reply.lines[-1] = (reply.lines[-1][0], line)
        elif reply.lines and _is_term_row(line, source_text):
            reply.term_lines = [line, *lines]
            reply.trailer = "" if _OTHER_TITLE.fullmatch(reply.trailer) else reply.trailer
        elif reply.lines:
            reply.trailer = f"{reply.trailer} {line}".strip()
    return reply


def _fields(line: str) -> list[str]:
    return [part.strip(" *`") for part in line.strip("-|• ").split("|")]


def _is_term_row(line: str, source_text: str) -> bool:
    fields = _fields(line)
    return len(fields) > 2 and fields[0] in source_text and fields[2].lower() in KINDS


def _check(
    asked: Mapping[int, str], sources: Mapping[int, str], reply: _Reply, pair: Pair
) -> tuple[dict[int, str], dict[int, Fault]]:
    """The text given for each number, and the faults among the asked ones."""
    given = dict(reply.lines)
    for number, source in asked.items():
        if not has_words(source) and (not given.get(number) or has_words(given[number])):
            given[number] = source
        elif number in given:
            given[number] = without_markdown(given[number], source)
    worded = [number for number, source in asked.items() if has_words(source)]
    faults = _numbering_faults(worded, sources, reply)
    present = [number for number in worded if number in given]
    for number in present:
        fault = check_segment(asked[number], given[number], pair)
        if fault and (number not in faults or not fault.mild):
            faults[number] = fault
    last = reply.lines[-1][0] if reply.trailer else None
    if last is not None and last in present and (last not in faults or faults[last].mild):
        short = len(given[last]) < _SURELY_WHOLE * expected_length(asked[last], pair)
        faults[last] = Fault(f"is followed by text with no number: {reply.trailer[:60]}", not short)
    for first, second in pairwise(present):
        doubled = given[first] == given[second] and asked[first] != asked[second]
        if doubled and len(given[first]) >= _LONG_ENOUGH_TO_DOUBLE * pair.target.length:
            faults[first] = faults[second] = Fault("has the same text as its neighbour")
    expected = [expected_length(asked[number], pair) for number in present]
    for index in shifted(expected, [len(given[number]) for number in present]):
        faults[present[index]] = Fault("seems to hold the text of a neighbouring segment")
    return given, faults


def _numbering_faults(
    wanted: Sequence[int], sources: Mapping[int, str], reply: _Reply
) -> dict[int, Fault]:
    counts = Counter(number for number, _ in reply.lines)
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
        source, target, kind, gender = [*_fields(plain(line)), "", "", ""][:4]
        if (
            has_words(source)
            and source in plain(source_text)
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
