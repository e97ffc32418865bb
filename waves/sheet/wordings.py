"""The entries about wording, and what is settled already that the answers must agree with."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Protocol

from config.recipe import Recipe
from waves.book import Chapter, Kind, Placement
from waves.glossary.bank import Term
from waves.language.marks import plain
from waves.language.phrases import bare, in_brackets
from waves.sheet.facts import BRACKETS, HEADINGS, VOICE, About, Sheet
from waves.sheet.questions import Entry
from waves.sheet.readings import Note
from waves.sheet.refrains import echoing_chapters, find_recurring

# A long book repeats thousands of stock phrases. Only the likeliest refrains are paid for.
_REFRAINS, _REFRAINS_A_CHAPTER = 24, 1
_MOST_VOICES, _MAIN_CAST, _MOST_SETTLED = 4, 8, 40
# Of a long serial, only so many chapters are compared clause by clause with its new ones.
_MOST_EARLIER = 30
# Characters to each side of a refrain, and of a sample of the style.
_AROUND, _SAMPLE = 25, 160


class Text(Protocol):
    """A book's source, and its translation so far."""

    @property
    def recipe(self) -> Recipe: ...

    def sources(self, keys: Collection[str] | None = None) -> Sequence[Chapter]:
        """In reading order: these chapters, or all that the translation has ever been given."""

    def chapter_keys(self) -> Sequence[str]:
        """Of all those, in reading order."""

    def passages(self) -> Iterable[tuple[str, str]]:
        """The chapter's key and the text of each segment, in no order. Quicker than `sources`."""

    def translation(self, chapter_key: str) -> Mapping[str, str]:
        """By segment key."""


def style_entries(voices: Sequence[Note], book: Text, sheet: Sheet) -> Iterator[Entry]:
    """For those of the book's voice, headings and brackets that are not settled yet."""
    if not voices:
        return
    asked = {fact.subject for fact in sheet.facts if fact.about == About.STYLE}
    if VOICE not in asked:
        remarks = [note["value"] for note in voices[:_MOST_VOICES]]
        yield _entry(About.STYLE, VOICE, remarks, voices[0])
    wanted = [subject for subject in (HEADINGS, BRACKETS) if subject not in asked]
    keys = {*book.chapter_keys()[:_MOST_EARLIER], *(note["chapter"] for note in voices)}
    chapters = [each for each in book.sources(keys) if not each.paratext] if wanted else []
    for subject in wanted:
        samples = (
            (chapter, segment)
            for chapter in chapters
            for segment in chapter.segments
            if (segment.kind == Kind.HEADING if subject == HEADINGS else in_brackets(segment.text))
        )
        for chapter, segment in islice(samples, 1):
            remarks = [plain(segment.text)[:_SAMPLE], *_translated(book, chapter.key, segment.key)]
            yield _entry(About.STYLE, subject, remarks, voices[0])


def refrain_entries(new: Sequence[Chapter], book: Text, sheet: Sheet) -> Iterator[Entry]:
    language = book.recipe.pair.source
    keys = {each.key for each in new}
    earlier = [key for key in book.chapter_keys() if key not in keys] if new else []
    if len(earlier) > _MOST_EARLIER:
        earlier = echoing_chapters(new, earlier, book.passages(), language)[:_MOST_EARLIER]
    chapters = {each.key: each for each in book.sources({*keys, *earlier})}
    settled = {bare(fact.subject) for fact in sheet.facts if fact.about == About.REFRAIN}
    found = (
        each
        for each in find_recurring(new, chapters.values(), language)
        if bare(each.text) not in settled and not sheet.bank.get(each.text)
    )
    for each in islice(found, _REFRAINS + _REFRAINS_A_CHAPTER * len(new)):
        key, index, _ = each.examples[0]
        remarks = list(dict.fromkeys(_around(text, each.text) for _, _, text in each.examples))
        printed = next(_imported(book, chapters, each.examples), None)
        remarks += _translated(book, *(printed or (key, chapters[key].segments[index].key)))
        first = Note(
            about=About.REFRAIN,
            name=each.text,
            other="",
            value="",
            basis="",
            quote=remarks[0],
            chapter=key,
            segment=index,
        )
        entry = _entry(About.REFRAIN, each.text, remarks, first)
        entry["title"] = f"{each.text} ({each.times} times)"
        if printed:
            entry["printed"] = book.translation(printed[0])[printed[1]]
        yield entry


class Related:
    """Chooses the bank's lines that a request to settle is shown."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._having: dict[str, list[Term]] = defaultdict(list)
        for term in sheet.bank:
            for part in _parts(term.source):
                self._having[part].append(term)

    def lines(self, entries: Sequence[Entry]) -> list[str]:
        """The terms that the entries mention or share a part with, and the main cast."""
        bank, names = self._sheet.bank, [name for entry in entries for name in entry["names"]]
        mentioned = bank.found_in("\n".join(names))
        closeness: Counter[Term] = Counter()
        if any(entry["about"] in (About.PERSON, About.TERM) for entry in entries):
            mentioned += [term for _, term in self._sheet.cast[:_MAIN_CAST]]
            for part in sorted({part for name in names for part in _parts(name)}):
                # A part that many terms have says little about any one of them.
                for term in self._having.get(part, [])[:_MOST_SETTLED]:
                    closeness[term] += 1000 // len(self._having[part])
        chosen = dict.fromkeys([*mentioned, *(term for term, _ in closeness.most_common())])
        return sorted(map(str, islice(chosen, _MOST_SETTLED)))


def _parts(name: str) -> set[str]:
    """Its words or, where there are no spaces, its ends and pairs of characters."""
    if " " in name or name.isascii():
        return set(name.lower().split())
    return {f"^{name[:1]}", f"{name[-1:]}$", *(name[at : at + 2] for at in range(len(name) - 1))}


def _around(text: str, phrase: str) -> str:
    at = max(text.find(phrase), 0)
    return text[max(at - _AROUND, 0) : at + len(phrase) + _AROUND]


def _imported(
    book: Text, chapters: Mapping[str, Chapter], examples: Iterable[tuple[str, int, str]]
) -> Iterator[tuple[str, str]]:
    """The keys of the chapter and the segment that have an earlier translator's text for each."""
    for key, index, _ in examples:
        segments = chapters[key].segments
        if segments[index].imported not in (None, Placement.LEFT_OUT):
            texts = book.translation(key)
            worded = (segment.key for segment in segments[index::-1] if texts.get(segment.key))
            yield from ((key, segment) for segment in islice(worded, 1))


def _translated(book: Text, chapter_key: str, segment_key: str) -> list[str]:
    text = book.translation(chapter_key).get(segment_key)
    return [f"already in print as: {plain(text)[: 3 * _SAMPLE]}"] if text else []


def _entry(about: About, name: str, remarks: list[str], first: Note) -> Entry:
    return Entry(
        about=about, names=[name], title=name, remarks=remarks, evidence=[], first=first, weight=0
    )
