"""Gathers the readers' notes by subject. However long the book, an entry stays short."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import Literal

from ahocorasick_rs import AhoCorasick

from waves.book import Chapter
from waves.glossary.bank import APPROVED
from waves.language.marks import plain
from waves.language.word_edges import is_buried
from waves.sheet.facts import NAMELESS, START, About, Fact, Sheet, Spot
from waves.sheet.in_print import IN_PRINT, SPELLING, is_printed, spellings
from waves.sheet.questions import Entry
from waves.sheet.readings import ASSUMED, CHANGED, SHOWN, Note

_MOST_ALIASES, _MOST_EVIDENCE, _MOST_REMARKS = 6, 6, 3
_STRENGTH = {CHANGED: 0, SHOWN: 1, ASSUMED: 2}


def spot(note: Note) -> Spot:
    return Spot(note["chapter"], note["segment"])


class Dossiers:
    def __init__(self, notes: Iterable[Note], chapters: Sequence[Chapter], sheet: Sheet) -> None:
        """Takes the notes that have not been settled yet, and the chapters that they are on."""
        self._sheet, self.chapters = sheet, chapters
        ordered = sorted(notes, key=lambda note: sheet.order(spot(note)))
        self._narrators = _narrators(ordered, sheet)
        self._notes: dict[str, list[Note]] = defaultdict(list)
        for note in ordered:
            narrator = self._narrators.get(note["chapter"]) or NAMELESS
            name, other = (narrator if n == NAMELESS else n for n in (note["name"], note["other"]))
            self._notes[note["about"]].append({**note, "name": name, "other": other})

    def narrators(self) -> Iterator[Fact]:
        """A fact for each chapter at which the narrator changes, or changes back after these."""
        sheet, notes = self._sheet, {n["chapter"]: n for n in self._notes[About.NARRATOR]}
        last: Fact | None = None
        for chapter, note in notes.items():
            steps = [
                Fact(About.NARRATOR, note["name"], since=Spot(chapter, 0), quote=note["quote"])
            ]
            after = sheet.chapter_after(chapter)
            if after and after not in notes and (old := sheet.at(Spot(after, 0), About.NARRATOR)):
                steps.append(replace(old, since=Spot(after, 0)))
            for fact in steps:
                stored = sheet.at(fact.since, About.NARRATOR)
                if stored and stored.status == APPROVED and stored.since == fact.since:
                    continue
                held = max(
                    filter(None, (last, stored)), key=lambda f: sheet.order(f.since), default=None
                )
                if sheet.being(fact.subject) != sheet.being(held.subject if held else ""):
                    yield (last := fact)

    def voices(self) -> list[Note]:
        return self._notes[About.STYLE]

    def names(self) -> list[Entry]:
        """The people and terms of which there is something to decide, the commonest first."""
        entries = sorted([*self._people(), *self._terms()], key=lambda entry: -entry["weight"])
        printed = spellings(self._notes[SPELLING])
        for entry in entries:
            spelt = filter(None, map(printed.get, entry["names"]))
            entry["remarks"] += [f"{IN_PRINT}{term.source} = {term.target}" for term in spelt]
        return entries

    def entrances(self) -> Iterator[Fact]:
        """For those of the people and terms that the bank has now."""
        sheet = self._sheet
        for about in (About.PERSON, About.TERM):
            for name, notes in _by(self._notes[about], sheet).items():
                if sheet.bank.get(name):
                    weight, known = len({n["chapter"] for n in notes}), sheet.timeline(about, name)
                    first = Fact(about, name, since=spot(notes[0]), quote=notes[0]["quote"])
                    fact = known[0] if known else first
                    yield replace(fact, weight=fact.weight + weight)

    def addresses(self) -> tuple[list[Fact], list[Entry]]:
        """What the readers agree on, and the entries for the rest."""
        sheet = self._sheet
        by_pair: dict[tuple[str, str], list[Note]] = defaultdict(list)
        for note in self._notes[About.ADDRESS]:
            pair = sheet.being(note["name"]), sheet.being(note["other"])
            if pair[0] != pair[1] and all(n == NAMELESS or sheet.bank.get(n) for n in pair):
                by_pair[pair].append(note)
        agreed, entries = [], []
        for (speaker, listener), notes in sorted(by_pair.items(), key=lambda x: sorted(x[0])):
            held = sheet.at(spot(notes[0]), About.ADDRESS, speaker, listener)
            if held and not any(_speaks_against(held, note) for note in notes):
                continue
            if not held and len({n["value"] for n in notes}) == 1:
                best = min(notes, key=lambda note: _STRENGTH[note["basis"]])
                since = spot(best) if best["basis"] == CHANGED else START
                agreed.append(
                    Fact(About.ADDRESS, speaker, best["value"], listener, since, best["quote"])
                )
                continue
            entry = self._entry(About.ADDRESS, [speaker, listener], notes[0], notes)
            entry["title"] = f"{speaker} to {listener}"
            entry["remarks"] = [f"so far: {held.value}"] if held else []
            entries.append(entry)
        return agreed, entries

    def _people(self) -> Iterator[Entry]:
        sheet = self._sheet
        aliases = _by(self._notes[About.ALIAS], sheet, "other")
        genders = _by(self._notes[About.GENDER], sheet)
        narrated = Counter(map(sheet.being, self._narrators.values()))
        described = _by(self._notes[About.PERSON], sheet)
        talk = self._notes[About.ADDRESS]
        heard = {*_by(talk, sheet), *_by(talk, sheet, "other"), *narrated, *genders}
        for name, notes in (genders | described).items():
            others = [n for n in aliases.get(name, []) if sheet.being(n["name"]) != name]
            common = dict(Counter(n["name"] for n in others).most_common(_MOST_ALIASES))
            firsts = {n["name"]: n for n in reversed(others) if n["name"] in common}
            shown = genders.get(name, [])
            known, gender = sheet.bank.get(name), sheet.gender(spot(notes[0]), name)
            news = any(
                n["value"] != gender and (n["basis"] != ASSUMED or not gender) for n in shown
            )
            met = sheet.timeline(About.PERSON, name) or (name == NAMELESS and gender)
            if met and not news and all(map(sheet.bank.get, firsts)):
                continue
            if name not in heard and self._spread[1][name] < 2 and not known:
                # A passer-by is left to the one draft that has them.
                continue
            entry = self._entry(About.PERSON, [name, *common], notes[0], shown)
            entry["weight"] = max(entry["weight"], narrated[name])
            entry["remarks"] = [
                *([f"settled as {known.target}, {gender or 'gender unknown'}"] if known else []),
                *[f"says “I” in {narrated[name]} chapters"] * bool(narrated[name]),
                *self._remarks(described.get(name, [])),
            ]
            entry["evidence"] += [
                (f"{self._where(firsts[alias])}, also called {alias}", firsts[alias])
                for alias in common
            ]
            yield entry

    def _terms(self) -> Iterator[Entry]:
        """A term that stands in one chunk only is left to that chunk's draft."""
        people = {note["name"] for note in self._notes[About.PERSON]}
        for name, notes in _by(self._notes[About.TERM], self._sheet).items():
            if self._spread[1][name] > 1 and name not in people and not self._sheet.bank.get(name):
                entry = self._entry(About.TERM, [name], notes[0], [])
                kind = Counter(note["basis"] for note in notes).most_common(1)[0][0]
                entry["title"] = f"{name} ({kind})"
                entry["remarks"] = [notes[0]["quote"], *self._remarks(notes)[:2]]
                yield entry

    def _entry(self, about: About, names: list[str], first: Note, notes: Sequence[Note]) -> Entry:
        return Entry(
            about=about,
            names=names,
            title=names[0],
            remarks=[],
            evidence=[
                (f"{self._where(n)}, {n['value']}, {n['basis']}: {n['quote']}", n)
                for n in _telling(notes)
            ],
            first=first,
            weight=self._spread[0][names[0]],
        )

    def _remarks(self, notes: Sequence[Note]) -> list[str]:
        said = [note for note in notes if note["value"]]
        chosen = said if len(said) <= _MOST_REMARKS else [*said[: _MOST_REMARKS - 1], said[-1]]
        return [f"{self._where(note)}: {note['value']}" for note in chosen]

    def _where(self, note: Note) -> str:
        return f"ch. {self._numbers[note['chapter']]}"

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {chapter.key: number for number, chapter in enumerate(self.chapters, 1)}

    @cached_property
    def _spread(self) -> tuple[Counter[str], Counter[str]]:
        """In how many chapters, and in how many chunks, each reported name stands."""
        notes = (*self._notes[About.PERSON], *self._notes[About.TERM])
        names = sorted({note["name"] for note in notes} - {NAMELESS})
        matcher = AhoCorasick(names)
        chapters: Counter[str] = Counter()
        chunks: Counter[str] = Counter()
        for chapter in self.chapters:
            texts = ("\n".join(plain(s.text) for s in chunk.segments) for chunk in chapter.chunks)
            found = [_named_in(text, matcher) for text in texts]
            chunks.update(name for names_there in found for name in names_there)
            chapters.update(set().union(*found))
        return chapters, chunks


def _named_in(text: str, matcher: AhoCorasick) -> set[str]:
    matches = matcher.find_matches_as_indexes(text, overlapping=True)
    return {text[start:end] for _, start, end in matches if not is_buried(text, start, end)}


def _speaks_against(held: Fact, note: Note) -> bool:
    """A form that a translator has put in print changes only where the story says so."""
    if is_printed(held.quote) and not is_printed(note["quote"]):
        return note["value"] != held.value and note["basis"] == CHANGED
    return note["value"] != held.value and note["basis"] != ASSUMED


def _by(
    notes: Iterable[Note], sheet: Sheet, field: Literal["name", "other"] = "name"
) -> dict[str, list[Note]]:
    grouped = defaultdict(list)
    for note in notes:
        grouped[sheet.being(note[field])].append(note)
    return dict(grouped)


def _telling(notes: Sequence[Note]) -> list[Note]:
    """Of each run of notes that agree: the first, where a change would be, and the strongest.

    So a hundred guesses take no more room, and carry no more weight, than one.
    """
    chosen: list[Note] = []
    for _, group in groupby(notes, key=lambda note: note["value"]):
        run = list(group)
        best = min(run, key=lambda note: _STRENGTH[note["basis"]])
        chosen += [run[0]] if best is run[0] else [run[0], best]
    strongest = sorted(range(len(chosen)), key=lambda n: (n > 0, _STRENGTH[chosen[n]["basis"]]))
    return [chosen[n] for n in sorted(strongest[:_MOST_EVIDENCE])]


def _narrators(notes: Sequence[Note], sheet: Sheet) -> dict[str, str]:
    """By chapter. An "I" that a chapter does not name is the usual one, or else the first."""
    said = {n["chapter"]: n["name"] for n in notes if n["about"] == About.NARRATOR and n["name"]}
    names = (*(fact.subject for fact in sheet.timeline(About.NARRATOR)), *said.values())
    named = Counter(sheet.being(name) for name in names if name not in ("", NAMELESS))
    usual = max(named, key=named.__getitem__, default=NAMELESS)
    return {chapter: usual if name == NAMELESS else name for chapter, name in said.items()}
