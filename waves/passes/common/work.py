"""What a pass is shown: its own segments, and a little of what surrounds them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

from config.languages import Language
from config.recipe import Recipe
from prompts.prompt import Passage
from waves.book import Chapter, Kind, Segment
from waves.glossary.bank import Bank, Term
from waves.language.marks import marks, plain
from waves.language.sentences import first_sentences, last_sentences
from waves.language.sizes import output_tokens
from waves.sheet.facts import Sheet
from waves.sheet.slices import Slice

# People named this many characters back are taken to be still on the scene.
_SCENE_REACH = 1500
# Caps carryover and lookahead in a text without sentence ends.
_LONGEST_NEIGHBOUR = 600
# A wide window reaches this many predicted tokens to each side.
_WIDEST_WINDOW = 8000
# An estimate makes a work for every job, and has no sheet to give them.
_BLANK = Sheet()


@dataclass(frozen=True)
class Work:
    """A run of segments of one chapter, with everything that a request about it may depend on."""

    recipe: Recipe
    chapter: Chapter
    start: int
    end: int
    bank: Bank = _BLANK.bank
    # The present translation of the segments, by key.
    texts: Mapping[str, str] = field(default_factory=dict)
    # The neighbours' translations: their drafts, unless chunks are edited in order, since
    # edits otherwise land in no fixed order.
    neighbours: Mapping[str, str] = field(default_factory=dict)
    # The keys of the segments that no pass may change, such as those that a person has corrected.
    locked: frozenset[str] = frozenset()
    # Show nothing of the text around.
    alone: bool = False
    # Show the whole scene or chapter, where that is wider than the neighbours' sentences.
    window: str = "neighbours"
    sheet: Sheet = _BLANK
    # The segments as they were drafted, by key.
    drafts: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def slice(self) -> Slice:
        return Slice(self.sheet, self.chapter, self.start, self.end)

    @property
    def segments(self) -> tuple[Segment, ...]:
        return self.chapter.segments[self.start : self.end]

    @property
    def preceding(self) -> tuple[Segment, ...]:
        """The segments that carryover can come from."""
        reach = 0 if self.alone else self.recipe.knobs.context.carryover_sentences
        wide = self._wide(range(self.start - 1, -1, -1), edge=1)
        return self.chapter.segments[max(self.start - max(reach, wide), 0) : self.start]

    @property
    def following(self) -> tuple[Segment, ...]:
        """The segments that lookahead can come from."""
        reach = 0 if self.alone else self.recipe.knobs.context.lookahead_sentences
        wide = self._wide(range(self.end, len(self.chapter.segments)), edge=0)
        return self.chapter.segments[self.end : self.end + max(reach, wide)]

    @property
    def sources(self) -> list[str]:
        return [segment.text for segment in self.segments]

    @property
    def translations(self) -> list[str]:
        return [self.texts[segment.key] for segment in self.segments if self.texts]

    @property
    def marked(self) -> bool:
        return any(map(marks, self.sources))

    @cached_property
    def est_out(self) -> int:
        text = "\n".join(self.sources)
        return output_tokens(text, self.recipe.pair, self.recipe.knobs.chunker.fertility)

    @property
    def key(self) -> str:
        """Tells its request from others of the job. It is stored with the call."""
        return f"{self.segments[0].key}+{len(self.segments)}{' alone' * self.alone}"

    def narrowed(self) -> "Work | None":
        return None if self.alone else replace(self, alone=True)

    def halves(self) -> tuple["Work", "Work"]:
        middle = (self.start + self.end) // 2
        return replace(self, end=middle), replace(self, start=middle)

    def cut_into(self, first: str, second: str) -> "Work":
        """Its one segment as two, in a copy of the chapter."""
        (whole,), segments = self.segments, list(self.chapter.segments)
        segments[self.start : self.end] = (
            replace(whole, key=f"{whole.key}.0", text=first),
            replace(whole, key=f"{whole.key}.1", text=second, continues=True, scene=False),
        )
        chunk = replace(self.chapter.chunks[0], segments=tuple(segments))
        return replace(self, chapter=replace(self.chapter, chunks=(chunk,)), end=self.end + 1)

    @cached_property
    def named(self) -> list[Term]:
        """As the bank has them."""
        return self.bank.found_in("\n".join(self.sources))

    def terms(self) -> list[Term]:
        return list(map(self.slice.as_here, self.named))

    def passage(self, task: str) -> Passage:
        source, target = self.recipe.pair.source, self.recipe.pair.target
        stateful = self.recipe.knobs.context.scene_state and not self.alone
        people = self._people_before() if stateful else []
        cast = [] if self.alone else map(self.slice.as_here, self.slice.people)
        return Passage(
            story=[] if self.alone else self.slice.lines(self.recipe.pair),
            glossary=list({str(term) for term in (*self.terms(), *people, *cast)}),
            scene=self._scene(people) if stateful else [],
            before=self._carryover([segment.text for segment in self.preceding], source),
            after=self._lookahead([segment.text for segment in self.following], source),
            before_translated=self._carryover(self._drafted(self.preceding[::-1])[::-1], target),
            after_translated=self._lookahead(self._drafted(self.following), target),
            source=self.sources,
            translation=self.translations,
            task=task,
        )

    def _drafted(self, nearest_first: Sequence[Segment]) -> list[str]:
        """Their drafts, up to the first gap."""
        texts = []
        for segment in nearest_first:
            if segment.key not in self.neighbours:
                break
            texts.append(self.neighbours[segment.key])
        return texts

    def _wide(self, outwards: range, edge: int) -> int:
        """How many segments the window takes in. A scene begins at an index plus `edge`."""
        if self.alone or self.window == "neighbours":
            return 0
        tokens = 0
        for count, index in enumerate(outwards):
            tokens += output_tokens(self.chapter.segments[index].text, self.recipe.pair)
            scene_ends = self.window == "scene" and self.chapter.segments[index + edge].scene
            if scene_ends or tokens > _WIDEST_WINDOW:
                return count
        return len(outwards)

    def _carryover(self, texts: Sequence[str], language: Language) -> str:
        if self.window != "neighbours":
            return language.space.join(map(plain, texts))
        count = self.recipe.knobs.context.carryover_sentences
        backwards = (each for text in texts[::-1] for each in _last(text, language, count))
        return language.space.join([*islice(backwards, count)][::-1])[-_LONGEST_NEIGHBOUR:]

    def _lookahead(self, texts: Sequence[str], language: Language) -> str:
        if self.window != "neighbours":
            return language.space.join(map(plain, texts))
        count = self.recipe.knobs.context.lookahead_sentences
        forwards = (each for text in texts for each in _first(text, language, count))
        return language.space.join(islice(forwards, count))[:_LONGEST_NEIGHBOUR]

    def _people_before(self) -> list[Term]:
        texts: list[str] = []
        position, length = self.start, 0
        while position > 0 and length < _SCENE_REACH:
            position -= 1
            texts.append(self.chapter.segments[position].text)
            length += len(texts[-1])
        recent = "\n".join(reversed(texts))[-_SCENE_REACH:]
        return [self.slice.as_here(t) for t in self.bank.found_in(recent) if t.kind == "person"]

    def _scene(self, people: Sequence[Term]) -> list[str]:
        if self.start == 0 and self.segments[0].kind == Kind.HEADING:
            return ["A chapter opens here, and segment 1 is its heading."]
        if self.chapter.paratext:
            return ["This is front or back matter, outside the story's chapters."]
        lines = [f"Chapter: {plain(self.chapter.title)}"] if self.chapter.title else []
        if self.segments[0].continues:
            lines.append("Segment 1 continues the paragraph that BEFORE comes from.")
        elif self.segments[0].scene and self.start > 1:
            lines.append("A new scene seems to begin with segment 1.")
        if people:
            names = (f"{term.target} ({term.gender or 'gender unknown'})" for term in people)
            lines.append(f"Named just before: {', '.join(names)}")
        return lines


# Every pass over a chunk shows the same neighbours.
@lru_cache(maxsize=1024)
def _first(text: str, language: Language, count: int) -> Sequence[str]:
    return [sentence.strip() for sentence in first_sentences(plain(text), language, count)]


@lru_cache(maxsize=1024)
def _last(text: str, language: Language, count: int) -> Sequence[str]:
    return [sentence.strip() for sentence in last_sentences(plain(text), language, count)]
