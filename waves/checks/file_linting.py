"""Lints and fixes a plain-text file, leaving its lines as they are."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from waves.chapters.text_page import Page
from waves.checks.lints import Finding, lint
from waves.formats.txt.wrapping import unwrap, wrapping_of
from waves.language.russian.typography import fix
from waves.language.russian.verb_agreement import genders_in

_LINE_END = re.compile(r"\r\n?|\n")
_NEW_SCENE = re.compile(r"\s*(?:[^а-яёa-z]{1,80}\Z|(?:#+ |Глава |Часть ).{0,100}\Z)")


class Manuscript:
    def __init__(self, text: str) -> None:
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        lines = _LINE_END.split(text)
        self._starts = sorted({0, *_paragraph_starts(lines)})
        spans = pairwise([*self._starts, len(lines)])
        # Each with its line breaks, and the blank lines after it.
        self.paragraphs = ["\n".join(lines[start:end]) for start, end in spans]

    def findings(self, rules: Collection[str]) -> list[tuple[int, Finding]]:
        """Each finding with the number of its line. A rule is reported once a line."""
        genders = genders_in(self.paragraphs)
        found: dict[tuple[int, str], Finding] = {}
        for start, end in self._scenes():
            line = offset = index = -1
            for finding in lint(self.paragraphs[start:end], genders, rules):
                if start + finding.index != index:
                    index = start + finding.index
                    line, offset = self._starts[index] + 1, 0
                line += self.paragraphs[index].count("\n", offset, finding.offset)
                offset = finding.offset
                found.setdefault((line, finding.rule), finding)
        return [(line, finding) for (line, _), finding in found.items()]

    def fixed(self, rules: Collection[str]) -> str:
        text = "\n".join(fix(paragraph, rules) for paragraph in self.paragraphs)
        return text.replace("\n", self._line_end)

    def _scenes(self) -> Iterator[tuple[int, int]]:
        breaks = (
            index
            for index, paragraph in enumerate(self.paragraphs)
            if _NEW_SCENE.match(paragraph.rstrip())
            and not paragraph.lstrip().startswith(tuple("—–-«"))
        )
        return pairwise(sorted({0, *breaks, len(self.paragraphs)}))


def _paragraph_starts(lines: Sequence[str]) -> list[int]:
    page = Page(lines)
    starts = unwrap(page, 0, len(page), wrapping_of(page, 0, len(page)), ())
    # A text too short to show its margin still shows where a sentence runs on.
    return [
        page.places[index]
        for index in starts
        if not index or page.blanks[index] or not page.lines[index][0].islower()
    ]
