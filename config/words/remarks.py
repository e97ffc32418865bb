"""The keys of a language's remarks.yaml: how a model speaks for itself, and how a story may."""

from dataclasses import dataclass
from functools import cache

from config.languages.folders import NOTHING, languages_with, load


@dataclass(frozen=True)
class RemarkWords:
    """Patterns for folded text. Spaces count, line breaks do not, and a part of a word matches."""

    # In a translation: a refusal or a note that names the task.
    remarks: str = NOTHING
    # From a translation's start: a refusal in words that a character might use too.
    refusals: str = NOTHING
    # In a short translation, both together: a name for the task, and a way to decline it.
    # A source with such a name may honestly be translated so.
    task: str = NOTHING
    declining: str = NOTHING
    # In brackets: what stands in the place of text that was left out.
    elisions: str = NOTHING
    # In a line with no number: talk about the work in hand.
    asides: str = NOTHING
    # In a source: what could honestly be translated into a remark or an elision.
    topics: str = NOTHING
    # In a source: what could honestly be translated into a refusal.
    inability: str = NOTHING


@cache
def remark_words(code: str) -> RemarkWords:
    return RemarkWords(
        **{key: text.replace("\n", "") for key, text in load(code, "remarks").items()}
    )


def has_remark_words(code: str) -> bool:
    return code in languages_with("remarks")
