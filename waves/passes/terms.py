"""The last step of W2: code holds the text to the bank, and a model repairs what code cannot."""

from waves.book import Chapter
from waves.glossary import enforce
from waves.passes.common import editor
from waves.passes.common.contract import Covered, Pass, Scope, joined
from waves.passes.common.mending import respelt

# A repair shows only the segments with a miss, so one job can take a whole chapter.
_MOST_TOKENS = 10_000


def _unchecked(chapter: Chapter, covered: Covered) -> list[Scope]:
    return joined(chapter, editor.unedited(chapter, covered), _MOST_TOKENS)


TERMS = Pass("terms", "W2", "editor", _unchecked, enforce.request, editor.judge, prepare=respelt)
