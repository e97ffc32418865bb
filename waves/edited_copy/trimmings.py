"""What an export shows besides the translation: the marks of notes and lists, pictures' captions,
code, the contents, and in a bilingual or partial book the original."""

from collections.abc import Iterable, Mapping, Sequence

import regex

from waves.book import Chapter, Kind, paragraphs
from waves.chapters.what_to_translate import RULE_TEXT, text
from waves.document.inline import Role, Span, lines, spans, text_of
from waves.document.structure import Passage, Style
from waves.edited_copy.lines import ITEM_MARK, NOTE_MARK, Line, letters, read_out, squeezed, wording
from waves.edited_copy.versions import Unit
from waves.language.marks import plain
from waves.language.scripts import has_words

# In plain text: a note's mark or a picture, a note's mark when it comes again, a link that has
# lost its words.
_SHOWN = {
    Role.LINK: regex.compile(r"\[\d+\]|(?<=[^\s\d])\d+\b| →"),
    Role.IMAGE: regex.compile(r"\[[^\[\]]*\]"),
}


class Trimmings:
    def __init__(
        self,
        passages: Sequence[Passage],
        chapters: Iterable[Chapter],
        texts: Mapping[str, Iterable[str]],
    ) -> None:
        """Takes what the source files have, and each segment's texts."""
        self._labels = {text(each): each for each in passages if each.style is Style.LABEL}
        self._passages = {text(each): each for each in passages if each.style is not Style.LABEL}
        self.has_notes = any(passage.note for passage in passages)
        self._has_tables = any(passage.style is Style.CELL for passage in passages)
        originals = [shown for passage in passages for shown in _shown(passage)]
        self._repeated: set[str] = set()
        for chapter in chapters:
            originals += [chapter.title, *paragraphs(((s, s.text) for s in chapter.segments), "")]
            for segment in chapter.segments:
                if segment.kind is Kind.HEADING or segment.text in self._labels:
                    own = (segment.text, *texts.get(segment.key, ()))
                    self._repeated.update(letters(plain(each)) for each in own)
        self._originals = {letters(plain(original)) for original in originals}

    def passage(self, unit: Unit) -> Passage:
        source = unit.block.source[0]
        label = self._labels.get(source) if unit.block.kind is not Kind.PROSE else None
        return label or self._passages.get(source) or Passage(())

    def is_note(self, source: str) -> bool:
        return source in self._passages and bool(self._passages[source].note)

    def is_repeated(self, line: Line) -> bool:
        """A book may show a heading or a label in several places, and a volume's heading may be
        the first words of a chapter's, or only a number."""
        key = letters(line.text)
        opens = line.heading and any(each.startswith(key) for each in self._repeated)
        return opens or (line.heading and key.isdigit()) or key in self._repeated

    def translated(self, copy: Iterable[Line], units: Iterable[Unit]) -> list[Line]:
        """Without the lines of the original, and with a line for each cell of a table."""
        texts = [line for unit in units for line in unit.lines]
        own, barred = set(map(letters, texts)), {letters(line) for line in texts if "|" in line}
        cells = [
            Line(cell.strip()) if is_row else line
            for line in copy
            for is_row in [
                self._has_tables and "|" in line.text and letters(line.text) not in barred
            ]
            for cell in (line.text.split("|") if is_row else [line.text])
            if cell.strip()
        ]
        spare = self._originals - own - {letters(RULE_TEXT)}
        if not any(has_words(each.text) and letters(each.text) in spare for each in cells):
            return cells
        return [each for each in cells if letters(each.text) not in spare]

    def bare(self, edited: str, units: Sequence[Unit]) -> str:
        """The text without what the export added to these units' own."""
        own = "\n".join(line for unit in units for line in unit.lines)
        sources = [source for unit in units for source in unit.block.source]
        # A bilingual book may have a heading, a cell or a note in one line with its original.
        for original in (squeezed(plain(source)) for source in sources):
            if edited.count(f"{original} ") > own.count(original):
                edited = edited.replace(f"{original} ", "", 1)
        for passage in filter(None, map(self._passages.get, sources)):
            if passage.style is Style.ITEM:
                mark = ITEM_MARK.match(own)
                edited = (mark[0] if mark else "") + ITEM_MARK.sub("", edited)
            roles = {span.role for span in spans(passage.content)}
            for span in filter(_is_shown, spans(passage.content)):
                if edited.count(shown := text_of(span.content)) > own.count(shown):
                    edited = edited.replace(shown, "", 1)
            patterns = [each for role, each in _SHOWN.items() if role in roles]
            for pattern in patterns + [NOTE_MARK] * bool(passage.note):
                edited = pattern.sub(lambda found: found[0] * (found[0] in own), edited)
        return "\n".join(filter(None, map(str.strip, edited.split("\n"))))


def _is_shown(span: Span) -> bool:
    """Whether it is text that is not translated, such as code or an address."""
    return span.opaque and has_words(wording(read_out((span,))))


def _shown(passage: Passage) -> list[str]:
    alts = [text_of(span.content) for span in spans(passage.content) if span.role is Role.IMAGE]
    return [passage.words, *(read_out(line) for line, _ in lines(passage.content)), *alts]
