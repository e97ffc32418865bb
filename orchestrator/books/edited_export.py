"""Takes an edited export back: a preview of what differs, and then its storing as corrections."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from config.errors import InputError
from orchestrator.books.corrections import Conflict, Correction, correct_many, version
from orchestrator.books.past_versions import Past
from orchestrator.books.shelf import OpenBook
from waves.chapters.what_to_translate import divide
from waves.document.structure import Passage, Style
from waves.edited_copy import three_way
from waves.edited_copy.comparing import NOT_PLACED, compare
from waves.edited_copy.lines import Copy, wording
from waves.edited_copy.recognising import Recogniser
from waves.edited_copy.translators_notes import without_notes
from waves.edited_copy.trimmings import Trimmings
from waves.edited_copy.versions import Origin, Unit, origin
from waves.formats.any_format import Source, open_document
from waves.formats.common.extensions import Format, format_of
from workers.store.book_contents import Listed, contents
from workers.store.chapters import load_cut
from workers.store.db import Session, Store
from workers.store.editions import edition_file, edition_name
from workers.store.facts import chapter_footnotes
from workers.store.search import revised_texts
from workers.store.terms import load_sheet

COMMENT, NEW_SOURCE = "comment", "not placed, since its source has changed"
FOOTNOTE = "a translator's note, which `wavebook sheet set` changes"
# A file is of this book if this share of its lines is.
_RECOGNISED = 0.25


@dataclass(frozen=True)
class Difference:
    chapter: Listed
    change: three_way.Change
    corrections: Sequence[Correction]


@dataclass(frozen=True)
class Leftover:
    """What is in a file, and cannot become a correction."""

    file: str
    problem: str
    text: str
    chapter: Listed | None = None
    # The paragraph that a comment is on.
    on: str = ""


@dataclass
class Preview:
    chapters: list[Listed] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)


def preview(session: Session, book: OpenBook, copies: Sequence[Copy]) -> Preview:
    """Raises InputError if none of the files is an export of this book."""
    reader = _Reader(session, book)
    for copy in copies:
        reader.read(copy)
    if not reader.found.chapters:
        name = copies[0].name if len(copies) == 1 else "this folder"
        raise InputError(
            f"{name} is not an export of {book.book.name!r}: too little of its text is the "
            "book's. For an earlier translation, give its --source"
        )
    return reader.found


def store_differences(store: Store, book: OpenBook, chosen: Iterable[Difference]) -> None:
    store_previewed(store, book, [c for each in chosen for c in each.corrections])


def store_previewed(store: Store, book: OpenBook, corrections: Sequence[Correction]) -> None:
    """All of them, or none if a paragraph or its chapter's source has changed since the preview."""
    with store.reading() as session:
        sheet = load_sheet(session, book.translation.id)
        cuts = {each.cut_id for each in contents(session, book.translation.id)}
        cuts &= {each.cut_id for each in corrections}
        sizes = {cut_id: len(load_cut(session, cut_id).segments) for cut_id in cuts}
    if not all(0 <= each.index < sizes.get(each.cut_id, 0) for each in corrections):
        raise Conflict("a chapter's source has changed since the preview")
    correct_many(store, book.run, corrections, sheet)


class _Reader:
    def __init__(self, session: Session, book: OpenBook) -> None:
        self._session, self._past, self.found = session, Past(session, book), Preview()
        self._translation_id = book.translation.id
        self._listed = {each.key: each for each in contents(session, book.translation.id)}
        self._texts = defaultdict(set)
        for key, text in revised_texts(session, book.translation.id):
            self._texts[key].add(text)
        cuts = (cut_id for key in self._listed for cut_id in self._past.cuts(key))
        self._cuts = list(map(self._past.cut, cuts))
        self._recogniser = Recogniser(self._cuts, self._texts)
        self._trimmings: dict[frozenset[int], Trimmings] = {}
        # By segment key: the text that an earlier file of the folder gives its paragraph.
        self._given: dict[str, str] = {}

    def read(self, copy: Copy) -> None:
        chapters = [self._listed[key] for key in self._recogniser.chapters_in(copy.lines)]
        editions = {each.edition_id for each in chapters if copy.comments}
        files = [edition_file(self._session, each)[1] for each in editions]
        self.found.leftovers += (
            Leftover(copy.name, COMMENT, text, on=on)
            for text, on in copy.comments
            if not any(text.encode() in data for data in files if not on)
        )
        trimmings = self._trimmings_of(chapters)
        origins = self._origins([*chapters, *self._with_notes(chapters, trimmings)], copy)
        units = [unit for each in origins.values() for unit in each.base.units]
        notes = [unit for unit in units if trimmings.passage(unit).note]
        keys = {chapter.key for chapter in chapters}
        body = [u for u in units if u.chapter.key in keys and _in_the_text(trimmings.passage(u))]
        footnotes = (chapter_footnotes(self._session, self._translation_id, key) for key in keys)
        texts = [note.value for own in footnotes for note in own]
        lines, reworded = without_notes(copy.lines, texts, trimmings.has_notes)
        found = compare(body, notes, lines, trimmings)
        if found.recognised < _RECOGNISED:
            whole = "\n".join(line.text for line in copy.lines)
            self.found.leftovers += [Leftover(copy.name, NOT_PLACED, whole)] * bool(whole)
            return
        self.found.chapters += chapters
        self.found.leftovers += (Leftover(copy.name, FOOTNOTE, text) for text in reworded)
        self.found.leftovers += (
            Leftover(copy.name, each.problem, each.text, self._chapter_of(each.near))
            for each in found.remarks
        )
        for change in three_way.changes(found.edits, origins):
            self._add(change, origins[change.chapter_key], copy.name)

    def _add(self, change: three_way.Change, origin: Origin, file: str) -> None:
        chapter, stored = self._listed[change.chapter_key], origin.stored
        if any(key not in stored.chapter.positions for key in change.keys):
            text = "\n".join(change.edited or change.exported)
            self.found.leftovers.append(Leftover(file, NEW_SOURCE, text, chapter))
        elif given := {self._given[key] for key in change.keys if key in self._given}:
            leftover = Leftover(file, NOT_PLACED, "\n".join(change.edited), chapter)
            self.found.leftovers += [leftover] * (given != {change.text})
        else:
            self._given |= dict.fromkeys(change.keys, change.text)
            emptied = [
                Correction(
                    chapter.cut_id, stored.chapter.positions[k], "", version(stored.texts.get(k))
                )
                for k in change.keys
            ]
            corrections = [replace(emptied[0], text=change.text), *emptied[1:]]
            self.found.differences.append(Difference(chapter, change, corrections))

    def _chapter_of(self, unit: Unit | None) -> Listed | None:
        return self._listed[unit.chapter.key] if unit else None

    def _origins(self, chapters: Iterable[Listed], copy: Copy) -> dict[str, Origin]:
        lines, kind = [wording(line.text) for line in copy.lines], format_of(copy.name)
        return {each.key: origin(self._past.versions(each, kind), lines) for each in chapters}

    def _with_notes(self, chapters: Sequence[Listed], trimmings: Trimmings) -> Iterator[Listed]:
        """The other chapters that hold notes, which a file may keep at its very end."""
        own, editions = {each.key for each in chapters}, {each.edition_id for each in chapters}
        for each in self._listed.values() if trimmings.has_notes else ():
            segments = self._past.cut(each.cut_id).segments
            nearby = each.edition_id in editions and each.key not in own
            if nearby and any(trimmings.is_note(segment.text) for segment in segments):
                yield each

    def _trimmings_of(self, chapters: Sequence[Listed]) -> Trimmings:
        readings = {each.edition_id: each.reading for each in chapters}
        # Plain text has nothing but its segments.
        marked = [
            n for n in readings if format_of(edition_name(self._session, n)) is not Format.TXT
        ]
        if (key := frozenset(marked)) not in self._trimmings:
            sources = (Source(*edition_file(self._session, n), **readings[n]) for n in marked)
            passages = [passage for source in sources for passage in _passages(source)]
            self._trimmings[key] = Trimmings(passages, self._cuts, self._texts)
        return self._trimmings[key]


def _passages(source: Source) -> list[Passage]:
    document = open_document(source)[1]
    labels = (p for part in divide(document) for p in part.sent if p.style is Style.LABEL)
    return [*labels, *document.passages]


def _in_the_text(passage: Passage) -> bool:
    return not passage.note and passage.style is not Style.LABEL
