"""Makes one book of translated chapters that came in many files, in any formats."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from config.languages import Pair
from waves.book import Chapter, Kind, paragraphs
from waves.chapters.volumes import nested
from waves.chapters.what_to_translate import OFF_PAGE, Part
from waves.document.inline import spans
from waves.document.structure import Division, Document, Passage, Style, Translation, label_key
from waves.formats.any_format import Source, as_divided, divided, open_document
from waves.formats.common.conversion import Book, anchors_of, convert
from waves.formats.common.match_translation import lacking, place, positions
from waves.formats.folder.reader import renamed
from waves.language.marks import plain
from waves.language.scripts import count_letters
from waves.layout import GAP_MARK, Block

Blocks = Sequence[Block]


@dataclass(frozen=True)
class Translated:
    chapter: Chapter
    blocks: Blocks


class Merger:
    """Each chapter that it takes in becomes a part, and any of the parts make a book."""

    def __init__(self, pair: Pair, bilingual: bool) -> None:
        self._translation, self._bilingual = Translation(pair, []), bilingual
        # By the prefix that keeps each one's anchors and pictures apart from the others'.
        self._documents: dict[str, Document] = {}
        # The passages of each note that some text refers to, by its anchors.
        self._notes: dict[str, list[Passage]] = {}

    def from_text(self, translated: Translated, marked: bool = False) -> Part:
        """With no file to give it markup. If it had some, its text is `marked` with the places."""
        chapter = translated.chapter
        firsts = [segment for segment in chapter.segments if not segment.continues]
        texts = paragraphs(
            ((s, s.text) for s in chapter.segments), self._translation.pair.source.space
        )
        passages = [
            Passage(
                (plain(text) if marked else text,),
                Style.HEADING if first.kind is Kind.HEADING else Style.TEXT,
                gap=first.gap,
            )
            for first, text in zip(firsts, texts, strict=True)
        ]
        part = Part(Division(0, chapter.title, chapter.paratext), passages, passages)
        place([part], [translated.blocks], self._translation, self._bilingual)
        return part

    def from_file(
        self, source: Source, chapters: Sequence[Translated], others: Iterable[Sequence[Blocks]]
    ) -> list[Part]:
        """A part for each chapter. `others` are the file's other chapters, in batches that are
        drawn only while a note of these has no translation."""
        kind, document = open_document(source)
        document = as_divided(source, kind, document, [each.blocks for each in chapters])
        self._documents[prefix := str(len(self._documents))] = document
        document.passages = [renamed(passage, prefix) for passage in document.passages]
        parts = divided(kind, document)
        found = dict(_found(parts, [each.blocks for each in chapters]))
        blocks, held = [chapters[index].blocks for index in found], set(chain(*found.values()))
        left_out = lacking([part for part in parts if not held.isdisjoint(part.sent)], blocks)
        place(parts, blocks, self._translation, self._bilingual, left_out)

        self._notes |= (notes := _referred_notes(document.passages))
        set_apart, done = {note[0].note for note in notes.values()}, self._translation.paragraphs
        shown = defaultdict(list)
        for index, passage in _owned(parts, found):
            if passage.note not in set_apart and (passage in done or not _worded(passage)):
                shown[index].append(passage)
        self._translate_notes(parts, [p for own in shown.values() for p in own], others)
        return [
            self._part(Division(0, each.chapter.title, each.chapter.paratext), shown[index])
            if index in found
            else self.from_text(each, marked=True)
            for index, each in enumerate(chapters)
        ]

    def book(
        self, parts: Sequence[Part], name: str, notices: list[str], volumes: Sequence[int] = ()
    ) -> Book:
        """With each part's volume in `volumes`, they nest. Its title, authors and cover are those
        of the first file that has them."""
        translation = replace(self._translation, notices=notices)
        notes = self._notes_of(passage for part in parts for passage in part.passages)
        parts = [*(nested(parts, volumes, translation) if volumes else parts)]
        parts.append(self._part(Division(0, "", paratext=True), notes))
        files = self._documents.values()
        covers = (f"{key}\0{each.cover}" for key, each in self._documents.items() if each.cover)
        document = Document(
            [],
            next((each.title for each in files if label_key(each.title) in translation.labels), ""),
            next((each.authors for each in files if each.authors), ()),
            cover=next(covers, ""),
            image=self._image,
        )
        return replace(convert(document, parts, translation, name), notes_by_chapter=True)

    def _part(self, division: Division, passages: Sequence[Passage]) -> Part:
        return Part(division, passages, [p for p in passages if p in self._translation.paragraphs])

    def _image(self, target: str) -> bytes | None:
        prefix, _, name = target.partition("\0")
        return self._documents[prefix].image(name)

    def _notes_of(self, passages: Iterable[Passage]) -> list[Passage]:
        notes = (self._notes.get(anchor, ()) for passage in passages for anchor in _links(passage))
        return list(dict.fromkeys(passage for note in notes for passage in note))

    def _translate_notes(
        self, parts: Sequence[Part], shown: Sequence[Passage], others: Iterable[Sequence[Blocks]]
    ) -> None:
        done, batches = self._translation.paragraphs, iter(others)
        wanted = {p for p in self._notes_of(shown) if _worded(p) and p not in done}
        while wanted and (chapters := next(batches, None)) is not None:
            elsewhere = Translation(self._translation.pair, [])
            place(parts, chapters, elsewhere, bilingual=False)
            done |= {p: text for p, text in elsewhere.paragraphs.items() if p in wanted}
            wanted -= done.keys()
        done |= {passage: [(GAP_MARK.format(passage.words),)] for passage in wanted}


def _found(
    parts: Sequence[Part], chapters: Sequence[Blocks]
) -> Iterator[tuple[int, list[Passage]]]:
    """The index and the passages of each chapter that begins in the file as it is read today."""
    sent = [passage for part in parts for passage in part.sent]
    for index, places in enumerate(positions(parts, chapters, lacking(parts, chapters))):
        if None not in takewhile(lambda at: at is None or sent[at].style in OFF_PAGE, places):
            yield index, [sent[at] for at in places if at is not None]


def _owned(parts: Sequence[Part], found: dict[int, list[Passage]]) -> Iterator[tuple[int, Passage]]:
    """Each passage with its chapter. What is not translated, such as a picture, goes with the text
    before it, or at the top of a part with the text after it."""
    owners = {passage: index for index, passages in found.items() for passage in passages}

    def opener(part: Part) -> int | None:
        return next((owners[each] for each in part.sent if each in owners), None)

    owner = next((opener(part) for part in parts if part.sent), None)
    for part in parts:
        owner = opener(part) if part.sent else owner
        for passage in part.passages:
            if (owner := owners.get(passage, owner)) is not None:
                yield owner, passage


def _referred_notes(passages: Sequence[Passage]) -> dict[str, list[Passage]]:
    notes: defaultdict[Hashable, list[Passage]] = defaultdict(list)
    for passage in passages:
        notes[passage.note].append(passage)
    linked = {anchor for passage in notes.pop((), ()) for anchor in _links(passage)}
    named = ((anchor, note) for note in notes.values() for p in note for anchor in anchors_of(p))
    return {anchor: note for anchor, note in named if anchor in linked}


def _links(passage: Passage) -> Iterator[str]:
    return (span.target[1:] for span in spans(passage.content) if span.target.startswith("#"))


def _worded(passage: Passage) -> bool:
    return count_letters(passage.encoded.text) > 0
