"""W3: a model reads whole scenes and plans their paragraphs. Code applies the plan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import regex

from config.recipe import Recipe
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.book import Chapter, Kind, Segment
from waves.chunking.speech import speech_in
from waves.language.marks import marks
from waves.language.scripts import has_words
from waves.language.sentences import sentences
from waves.layout import DASHES, Setting
from waves.passes.common import forecast, reply_forms
from waves.passes.common.contract import PASSAGE_SETTINGS, ChapterPass, Failure, Verdict
from waves.passes.common.forecast import Forecast, instruction_tokens
from waves.passes.common.scopes import Covered, Scope
from waves.passes.common.work import Work

# Short scenes share a request, up to about this many tokens.
_MOST_TOKENS = 5000
# A segment shorter than this many characters of Russian is one piece, and cannot be split.
_WORTH_SPLITTING = 400
# Neighbouring lines are of even weight while the shorter is this share of the longer.
_EVEN = 0.5
# Such as the messages of a game's system.
_PANEL = ("[", "【")
_QUOTES = {"«": "»", "“": "”", "「": "」", "(": ")"}
_RANGE = r"\[?(\d{1,6})\]?(?: ?[-–—] ?\[?(\d{1,6})\]?)?"
_PLAN_LINE = regex.compile(rf"(?:{_RANGE}[,;.]? *)++")


@dataclass(frozen=True)
class _Piece:
    segment: Segment
    # The index of its first sentence in the segment, and the segment's number of sentences.
    sentence: int
    sentences: int
    text: str
    # Whether it begins a paragraph now, and whether a plan may change that.
    opens: bool
    free: bool


class Reflow(ChapterPass):
    name, wave = "reflow", "W3"
    reply_form = reply_forms.PARAGRAPHS
    failure = Failure.UNEDITED
    outdated_by = (*PASSAGE_SETTINGS, "reflow*.j2")
    # `_scenes` divides a chapter.
    most_tokens = 10**9

    def scopes(self, recipe: Recipe, chapter: Chapter, covered: Covered) -> list[Scope]:
        if chapter.paratext or not (recipe.knobs.passes.reflow or chapter.line_per_sentence):
            return []
        return _scenes(chapter, super().scopes(recipe, chapter, covered))

    def request(self, work: Work) -> Prompt | None:
        pieces = _pieces(work)
        if not any(piece.free for piece in pieces):
            return None
        lines = wire.numbered(piece.text for piece in pieces)
        shown = ["\n" * piece.opens + line for piece, line in zip(pieces, lines, strict=True)]
        fixed = [n for n, piece in enumerate(pieces, 1) if piece.opens and not piece.free]
        task = render("reflow", work.recipe, count=len(pieces), fixed=fixed[1:])
        return Prompt(
            system=render("reflow_role", work.recipe),
            user="\n".join([wire.PIECES, *shown, "", wire.TASK, task]),
            output_limit=5 * len(pieces) + 100,
        )

    def judge(self, work: Work, replies: Sequence[str]) -> Verdict:
        pieces = _pieces(work)
        starts = _read_plan(replies[-1], len(pieces))
        if isinstance(starts, str):
            return Verdict(
                fault=f"the model's plan could not be used: {starts}",
                repair=render("reflow_repair", work.recipe, problem=starts, count=len(pieces)),
            )
        layout: dict[str, Setting] = {}
        merged = split = overruled = 0
        for number, (last, piece) in enumerate(pairwise(pieces), 2):
            if (number in starts) == piece.opens:
                continue
            if not piece.free:
                overruled += 1
                continue
            blank = Setting(joins=None, splits=[], sentences=piece.sentences)
            setting = layout.setdefault(piece.segment.key, blank)
            if piece.opens:
                setting["joins"], merged = last.segment.key, merged + 1
            else:
                setting["splits"].append(piece.sentence)
                split += 1
        return Verdict(
            result=layout, tally={"merged": merged, "split": split, "overruled": overruled}
        )

    def forecast(self, work: Work) -> Forecast:
        markers = forecast.marker_tokens(work)
        return Forecast(
            prefix=instruction_tokens(render("reflow_role", work.recipe)),
            input=forecast.CONTEXT_TOKENS + work.est_out + markers,
            output=markers // 2,
        )


def _scenes(chapter: Chapter, stretches: Sequence[Scope]) -> list[Scope]:
    """The stretches, in runs that end where a scene does, if one does in reach."""
    # Each segment has its share of its chunk's predicted size.
    sizes, chunk_of = [], []
    for index, chunk in enumerate(chapter.chunks):
        length = sum(len(segment.text) for segment in chunk.segments)
        sizes += [chunk.est_out * len(segment.text) // length for segment in chunk.segments]
        chunk_of += [index] * len(chunk.segments)
    before = [0, *accumulate(sizes)]

    scopes = []
    for stretch in stretches:
        start = scene = stretch.start
        for position in range(stretch.start + 1, stretch.end):
            scene = position if chapter.segments[position].scene else scene
            if before[position + 1] - before[start] > _MOST_TOKENS:
                end = scene if scene > start else position
                scopes.append(Scope(chunk_of[start], start, end))
                start = end
        scopes.append(Scope(chunk_of[start], start, stretch.end))
    return scopes


def _read_plan(reply: str, count: int) -> set[int] | str:
    """The pieces that begin a paragraph, or why the reply is no plan."""
    lines = [line for line in wire.reply_lines(reply) if _PLAN_LINE.fullmatch(line)]
    starts, due = set(), 1
    for match in regex.finditer(_RANGE, ",".join(lines)):
        first, last = int(match[1]), int(match[2] or match[1])
        if first != due or last < due:
            return f"piece {due} should come next, not {match[0]}"
        starts.add(due)
        due = last + 1
    return starts if due == count + 1 else f"it lists {due - 1} pieces, not {count}"


def _pieces(work: Work) -> list[_Piece]:
    target = work.recipe.pair.target
    pieces: list[_Piece] = []
    was_plain = False
    for segment, text, free in zip(work.segments, work.translations, _choppy(work), strict=True):
        # The later part of a long paragraph is whatever its beginning is.
        plain = _is_plain(segment, text) and (was_plain or not segment.continues)
        long = plain and len(text) >= _WORTH_SPLITTING * target.length
        parts = sentences(text, target) if long else [text]
        pieces.append(_Piece(segment, 0, len(parts), parts[0], not segment.continues, free))
        for index, part in enumerate(parts[1:], 1):
            last = pieces[-1]
            if _in_quotes(last.text) or part.startswith(DASHES):
                pieces[-1] = replace(last, text=last.text + part)
            else:
                pieces.append(_Piece(segment, index, len(parts), part, False, True))
        was_plain = plain
    return pieces


def _choppy(work: Work) -> list[bool]:
    """Whether each segment may be joined to the one before it.

    Choppy narration is three or more lines in a row of one sentence each and of even weight. It
    is judged in the source, where the author's timing is. A line much shorter than the one before
    it lands that one's blow or joke, and stands alone.
    """
    segments, source = work.segments, work.recipe.pair.source
    sizes = [len(segment.text) for segment in segments]
    lines = [
        _is_plain(segment, text)
        and not (segment.continues or speech_in(segment.text))
        and len(sentences(segment.text, source)) == 1
        for segment, text in zip(segments, work.translations, strict=True)
    ]
    for n in range(1, len(segments)):
        lines[n - 1] &= not segments[n].continues
        lines[n] &= segments[n].scene or sizes[n] >= _EVEN * sizes[n - 1]
    even = [
        n > 0 and lines[n - 1] and lines[n] and not s.scene and sizes[n - 1] >= _EVEN * sizes[n]
        for n, s in enumerate(segments)
    ]
    return [link and sum(even[n - 1 : n + 2]) > 1 for n, link in enumerate(even)]


def _is_plain(segment: Segment, text: str) -> bool:
    set_apart = text.startswith(DASHES + _PANEL) or marks(segment.text) or marks(text)
    return segment.kind == Kind.PROSE and has_words(text) and not set_apart


def _in_quotes(text: str) -> bool:
    return text.count('"') % 2 == 1 or any(
        text.count(a) > text.count(b) for a, b in _QUOTES.items()
    )


PASS = Reflow()
