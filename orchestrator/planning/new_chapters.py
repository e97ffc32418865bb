"""What `book add` has to translate: what is new in its files, and what was left unfinished."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from config.knobs import Knobs
from config.plurals import count
from config.recipe import Recipe
from orchestrator.books.numbers import ranges, restarts
from orchestrator.files.inputs import BookFile
from orchestrator.planning.left_out import LeftOut
from orchestrator.planning.pinned_cuts import PlannedChapter, borrowed_chapter
from waves.book import SourceChapter, text_digest
from waves.chapters.book_order import Slot, arranged
from waves.chapters.numbering import Numbering, numberings
from waves.chapters.parts import are_parts
from waves.chunking.chapter_identity import Identity
from waves.document.structure import label_key
from waves.formats.common.extensions import Format, format_of, stem
from workers.store.book_contents import contents, slots
from workers.store.chapters import corrected_keys, imported_cut, load_cut
from workers.store.db import Session
from workers.store.runs import run_states
from workers.store.tables import Book, RunState, Translation


def file_numbers(file: BookFile, volume: int | None = None) -> list[Numbering]:
    """Of each chapter. A lone chapter with no number in its heading has that of 301.txt."""
    story = iter(numberings([(c.title, c.heading) for c in file.chapters if not c.paratext]))
    found = [Numbering() if each.paratext else next(story) for each in file.chapters]
    in_name = re.fullmatch(r"(?:\D*[\W_]|\D?|ch|chapter)0*(\d{1,5})\D*", stem(file.name).lower())
    if len(found) == 1 and not file.chapters[0].paratext and in_name and found[0].number is None:
        found = [found[0]._replace(number=int(in_name[1]))]
    return found if volume is None else [each._replace(volume=volume) for each in found]


def without_copies(file: BookFile) -> BookFile:
    """Among several files, a chapter that was downloaded twice counts once."""
    if format_of(file.name) is not Format.ZIP:
        return file
    first: dict[object, SourceChapter] = {}
    copies = []
    for index, chapter in enumerate(file.chapters):
        text = (chapter.heading, chapter.title, chapter.paragraphs) if chapter.paragraphs else index
        if text in first:
            copies.append(
                f"“{chapter.title or chapter.paragraphs[0][:20]}” is there twice, and counts once."
            )
        first.setdefault(text, chapter)
    return replace(file, chapters=list(first.values()), warnings=[*file.warnings, *copies])


class NewChapters:
    """A file beside the book that it is added to."""

    def __init__(
        self,
        session: Session,
        book: Book | None,
        translation: Translation | None,
        known: Sequence[Identity],
        identities: Sequence[Identity],
        file: BookFile,
        volume: int | None,
    ) -> None:
        self._session, self._translation = session, translation
        self._listed = {c.key: c for c in contents(session, translation.id)} if translation else {}
        self._known = {each.key: each for each in known}
        self._before = slots(session, book.id) if book else []
        self.numbers = file_numbers(file, volume)
        self._rewritten: list[str] = []
        self.identities = self._with_rewritten(identities)
        self._order = self._arranged(self.identities)

    def to_translate(
        self, selected: Sequence[tuple[int, int]], left_out: LeftOut, recipe: Recipe, redo: bool
    ) -> list[tuple[int, int]]:
        """Those of the selected chapters that are not finished as they stand in the file: the
        index of each, and its number in the book."""
        in_file = {identity.key for identity in self.identities}
        numbers, last = {}, 0
        counted = all(slot.number is None for slot in self._order)
        for place, slot in enumerate(self._order, 1):
            last = place if counted else last if slot.number is None else slot.number
            if slot.key in in_file:
                numbers[slot.key] = last
        usual = not left_out.kept and recipe.knobs.leave_out == Knobs().leave_out

        def is_finished(index: int) -> bool:
            key = self.identities[index].key
            listed = self._listed.get(key)
            if redo or not listed or not listed.done or listed.gaps:
                return False
            if usual and listed.digest == text_digest(left_out.stories[index]):
                return True
            source = left_out.chapter(index, self._translation, key, recipe)
            return listed.digest == text_digest(source)

        return [(i, numbers[self.identities[i].key]) for i, _ in selected if not is_finished(i)]

    def unfinished(self, planned: Container[str]) -> list[PlannedChapter]:
        """The book's other chapters that a run left undone, unless the user cancelled it."""
        left = [c for c in self._listed.values() if not (c.done or c.amended or c.key in planned)]
        states = run_states(self._session, {each.run_id for each in left})
        return [
            borrowed_chapter(self._session, self._translation.id, each)
            for each in left
            if self._translation and states[each.run_id] != RunState.CANCELLED
        ]

    def remarks(self, borrowed: Sequence[PlannedChapter]) -> list[str]:
        volumes = restarts(self._order)
        new = [slot for slot in self._order if slot.key not in self._known]
        found = [f"New chapters: {ranges(new, volumes)}."] * any(slot.number for slot in new)
        titles = self._titles(self.identities)
        taken = {(s.volume, s.number): s.key for s in self._order if s.key in self._known}
        namesakes = {s: taken.get((s.volume, s.number)) for s in new if s.number}
        if twins := [
            slot
            for slot, key in namesakes.items()
            if key and not are_parts(titles[key], titles[slot.key])
        ]:
            found.append(
                f"The book has another chapter {ranges(twins, volumes)} already, and keeps both. "
                "If this one is of a new volume, add it again with --volume N."
            )
        found += self._rewritten
        found += self._shortened()
        if left := [each.borrowed for each in borrowed if each.borrowed]:
            found.append(f"Chapters that were left unfinished go too: {ranges(left, volumes)}.")
        return found

    def lost_corrections(self, planned: Sequence[PlannedChapter]) -> Iterator[str]:
        """A person's text is of one source paragraph, and goes when the author changes that."""
        kept = {key for each in planned for key in each.chapter.positions}
        for each in planned:
            before = self._listed.get(each.chapter.key)
            if not (self._translation and before) or each.cut_id or each.chapter.import_digest:
                continue
            gone = [*load_cut(self._session, before.cut_id).positions.keys() - kept]
            if lost := len(corrected_keys(self._session, self._translation.id, gone)):
                yield (
                    f"In “{before.title}”, the source has changed in {count(lost, 'paragraph')} "
                    "that you corrected. A flag will show your text beside the new translation."
                )

    def doubt(self) -> str | None:
        """A folder may hold a chapter's corrected file beside its old one."""
        stored = {each.title: each for each in self.identities if each.key in self._known}
        for each in self.identities:
            twin = stored.get(each.title) if each.title and each.key not in self._known else None
            if twin and 2 * len({*twin.prints} & {*each.prints}) > len(each.prints):
                return (
                    f"“{each.title}” is there twice, with texts that differ a little. Give only "
                    "the right one, or the book will have both."
                )
        return None

    def _shortened(self) -> Iterator[str]:
        for each in self.identities:
            before = self._known.get(each.key)
            if before and (lost := len(before.prints) - len(each.prints)) > 0:
                yield (
                    f"“{each.title}” has {count(lost, 'paragraph')} fewer than before. If its file "
                    "was cut short, add the whole one again, which is free."
                )

    def _arranged(self, identities: Sequence[Identity]) -> list[Slot]:
        keys = (identity.key for identity in identities)
        file = list(zip(keys, self.numbers, strict=True))
        return arranged(self._before, file, self._titles(identities))

    def _titles(self, identities: Sequence[Identity]) -> dict[str, str]:
        return {each.key: each.title for each in (*self._known.values(), *identities)}

    def _with_rewritten(self, identities: Sequence[Identity]) -> list[Identity]:
        """A new text with the volume, the number and the whole title of a stored chapter takes
        its place. Some sites post a stand-in text first."""
        in_file = {identity.key for identity in identities}
        absent = {
            (slot.volume, slot.number, label_key(self._known[slot.key].title)): slot.key
            for slot in self._before
            if slot.number and slot.key not in in_file
        }
        places = {slot.key: (slot.volume, slot.number) for slot in self._arranged(identities)}
        result = []
        for identity in identities:
            place = (*places[identity.key], label_key(identity.title))
            if identity.title and identity.key not in self._known and place in absent:
                identity = replace(identity, key=absent.pop(place))
                self._rewritten.append(self._of_new_text(identity))
            result.append(identity)
        return result

    def _of_new_text(self, chapter: Identity) -> str:
        if self._translation and imported_cut(self._session, self._translation.id, chapter.key):
            return f"“{chapter.title}” has a new text, but keeps its imported translation."
        return f"“{chapter.title}” has a new text, which replaces the old."
