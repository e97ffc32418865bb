"""Compares a copy with the text that it was made from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from waves.book import Kind
from waves.chapters.document_outline import names_chapter
from waves.chapters.what_to_translate import RULE_TEXT
from waves.document.carry_marks import with_marks_of
from waves.document.inline import spans
from waves.document.structure import Style
from waves.edited_copy.lines import NOTE_MARK, Line, letters, squeezed
from waves.edited_copy.matching import match
from waves.edited_copy.trimmings import Trimmings
from waves.edited_copy.versions import Unit
from waves.layout import GAP_MARK

NOT_PLACED, LACKING, FORMATTING = "not placed", "not in the file, and kept", "formatting not taken"
# More paragraphs than this at the edge of a chapter, or gone from the edge of a file, are no edit.
_FEW = 3
_GAP_OPENING = GAP_MARK.partition(" ")[0]


@dataclass(frozen=True)
class Edit:
    units: Sequence[Unit]
    # A paragraph to a line, with its placeholders. Empty if they are deleted.
    text: str


@dataclass(frozen=True)
class Remark:
    """Something in a copy that cannot become a correction."""

    problem: str
    text: str
    near: Unit | None = None


@dataclass
class _Stretch:
    units: list[Unit]
    lines: list[Line]
    alike: bool


@dataclass
class Differences:
    edits: list[Edit] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    # The share of the copy's lines that have words in common with the book's.
    recognised: float = 0


def compare(
    body: Sequence[Unit], notes: Sequence[Unit], lines: Sequence[Line], trimmings: Trimmings
) -> Differences:
    """`body` is the text of the chapters in the copy, and `notes` any that they may refer to."""
    text, footnotes = _apart(trimmings.translated(lines, [*body, *notes]), body, notes)
    in_body, in_notes = _stretches(body, text, trimmings), _stretches(notes, footnotes, trimmings)
    known = sum(len(each.lines) for each in in_body + in_notes if each.alike)
    found = Differences(recognised=known / max(sum(len(s.lines) for s in in_body + in_notes), 1))
    in_body = _without_lacking(_with_insertions(in_body, trimmings), trimmings, found.remarks)
    # A copy of some chapters has only some of the notes.
    for stretch in in_body + [each for each in in_notes if each.lines]:
        for each in _judge(stretch, trimmings):
            found.edits.append(each) if isinstance(each, Edit) else found.remarks.append(each)
    return found


def _apart(
    lines: Sequence[Line], body: Sequence[Unit], notes: Sequence[Unit]
) -> tuple[list[Line], list[Line]]:
    """The lines of the text without the marks of notes, and the lines of the notes."""
    own = [line for unit in body for line in unit.lines]
    noted = {letters(line) for unit in notes for line in unit.lines}
    noted -= set(map(letters, own))
    literal = {mark for line in own for mark in NOTE_MARK.findall(line)}
    marks = {mark[0] for line in lines if (mark := NOTE_MARK.match(line.text))} - literal
    text, footnotes = [], []
    for line in lines:
        mark = NOTE_MARK.match(line.text)
        if line.note or (mark and mark[0] in marks) or letters(line.text) in noted:
            footnotes.append(line)
        else:
            unmarked = NOTE_MARK.sub(lambda each: each[0] * (each[0] not in marks), line.text)
            text.append(replace(line, text=unmarked))
    return text, footnotes


def _stretches(
    units: Sequence[Unit], lines: Sequence[Line], trimmings: Trimmings
) -> list[_Stretch]:
    """Whole units, each with the lines that stand for it."""
    owners = [unit for unit in units for _ in unit.lines]
    found: list[_Stretch] = []
    for each in match([text for u in units for text in u.lines], [line.text for line in lines]):
        own = list(dict.fromkeys(owners[index] for index in each.old))
        theirs = [lines[j] for j in each.new if own or not trimmings.is_repeated(lines[j])]
        start = each.old.start
        if 0 < start < len(owners) and owners[start - 1] is owners[start]:
            found[-1].units += own[1:]
            found[-1].lines += theirs
            found[-1].alike |= each.alike
        elif theirs:
            found.append(_Stretch(own, theirs, each.alike))
        else:
            found += (_Stretch([unit], [], False) for unit in own)
    return found


def _with_insertions(stretches: list[_Stretch], trimmings: Trimmings) -> list[_Stretch]:
    """New paragraphs go to the one above them, or under a heading to the one below."""
    kept = []
    for index, each in enumerate(stretches):
        if each.units:
            kept.append(each)
            continue
        above = stretches[index - 1] if index else None
        below = stretches[index + 1] if index + 1 < len(stretches) else None
        inside = above and below and above.units[-1].chapter is below.units[0].chapter
        lines = [line for line in each.lines if inside or line.text != RULE_TEXT]
        foreign = len(lines) > _FEW or any(n.heading or names_chapter(n.text) for n in lines)
        if above and (inside or not foreign) and _takes_more(above.units[-1], trimmings):
            above.lines += lines
        elif below and inside and _takes_more(below.units[0], trimmings):
            below.lines[:0] = lines
        elif lines:
            kept.append(replace(each, lines=lines))
    return kept


def _takes_more(unit: Unit, trimmings: Trimmings) -> bool:
    fixed = trimmings.passage(unit).style in (Style.CELL, Style.RULE, Style.RUNNING)
    return not (fixed or unit.block.gaps or unit.block.kind is Kind.HEADING)


def _without_lacking(
    stretches: list[_Stretch], trimmings: Trimmings, remarks: list[Remark]
) -> list[_Stretch]:
    """What a copy lacks is deleted, unless the copy looks cut short."""
    worded = [index for index, each in enumerate(stretches) if each.lines] or [0]
    edges = stretches[: worded[0]], stretches[worded[-1] + 1 :]
    cut_off = {each.units[0] for edge in edges if len(edge) > _FEW for each in edge}
    there = Counter(unit.chapter.key for each in stretches if each.lines for unit in each.units)
    gone = Counter(each.units[0].chapter.key for each in stretches if not each.lines)
    kept = []
    for each in stretches:
        if each.lines:
            kept.append(each)
            continue
        [unit] = each.units
        key, heading = unit.chapter.key, unit.block.kind is Kind.HEADING
        unshown = trimmings.passage(unit).style in (Style.RULE, Style.RUNNING)
        if unshown or unit.block.gaps or not there[key] or (heading and unit.chapter.paratext):
            continue
        if heading or unit in cut_off or gone[key] > max(there[key], _FEW):
            remarks.append(Remark(LACKING, "\n".join(unit.lines), unit))
        else:
            kept.append(each)
    return kept


def _judge(stretch: _Stretch, trimmings: Trimmings) -> Iterator[Edit | Remark]:
    units, typed = stretch.units, "\n".join(line.text for line in stretch.lines)
    if not units:
        yield Remark(NOT_PLACED, typed)
        return
    first, text = units[0], trimmings.bare(typed, units)
    old = [line for unit in units for line in unit.lines]
    stressed = [words for line in stretch.lines for words in line.stressed]
    plain_prose = (
        u.block.kind is Kind.PROSE and not any(spans(trimmings.passage(u).content)) for u in units
    )
    if stressed and all(plain_prose):
        yield Remark(FORMATTING, "\n".join(stressed), first)
    # Formats differ in where they break the lines of these.
    passage = trimmings.passage(first)
    if first.block.kind is Kind.HEADING or passage.note or passage.style is Style.CELL:
        if squeezed(text) == squeezed(" ".join(old)):
            return
        text = text.replace("\n", " ") if len(old) == 1 else text
    if [*map(squeezed, text.splitlines())] == [*filter(None, map(squeezed, old))]:
        return
    if _GAP_OPENING in text or first.chapter is not units[-1].chapter:
        yield Remark(NOT_PLACED, typed, first)
    else:
        marked = "\n".join([*first.block.target, *old[len(first.lines) :]])
        yield Edit(units, with_marks_of(marked, text) if text else "")
