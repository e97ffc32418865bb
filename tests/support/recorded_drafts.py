"""A capable model's replies to the draft requests for the two serials of the benchmarks."""

import json
from pathlib import Path

from tests.support.books import recipe
from waves.book import Chapter, Chunk, Segment
from waves.passes.common.work import Work

_SERIALS = Path(__file__).parents[2] / "benchmarks" / "serials"


def recorded_drafts():
    """The sources of each request, and the lines of its reply."""
    for path in sorted(_SERIALS.glob("*/drafts.json")):
        lines = path.with_name("serial.txt").read_text("utf-8").split("\n")
        for each in json.loads(path.read_bytes())["drafts"]:
            sources = map(str.strip, lines[each["first_line"] - 1 : each["last_line"]])
            yield list(filter(None, sources)), each["reply"]


def work_of(sources, source="zh", target="ru"):
    """Each source is one segment, and its key is its number."""
    segments = tuple(Segment(str(number), text) for number, text in enumerate(sources, 1))
    chapter = Chapter("key", "", False, (Chunk("key", segments, 0, "B0"),))
    return Work(recipe(source, target), chapter, 0, len(segments))
