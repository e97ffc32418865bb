"""Holds a translation to the sheet's refrains and brackets."""

from collections.abc import Sequence

from config.languages import Language
from waves.language.marks import marks
from waves.language.phrases import PAIRS, bare, edges, in_brackets
from waves.language.stems import stems
from waves.language.words import tokens
from waves.sheet.facts import Fact

# Inside a sentence, grammar may bend or drop a word of a refrain.
_ENOUGH = 0.75
_STEM, _ENDING = 3, 2


def with_refrain(source: str, text: str, refrains: Sequence[Fact], brackets: str | None) -> str:
    """A segment that is nothing but a refrain gets its wording, in the draft's own punctuation."""
    if not (refrains or brackets) or marks(source) or marks(text):
        return text
    before, words, after = edges(text)
    whole = next((f.value for f in refrains if bare(f.subject) == bare(source)), None)
    if words and whole and not _is_inflection(words, whole):
        words = whole[0].upper() + whole[1:] if words[0].isupper() else whole
    if words and brackets and in_brackets(source) and brackets[0] not in words:
        if (closing := PAIRS.get(before[:1])) and closing in after:
            before, after = before[1:], "".join(after.rsplit(closing, 1))
        if {*before, *after}.isdisjoint(brackets):
            before, after = brackets[0] + before, after + brackets[-1]
    return before + words + after


def missed(text: str, refrains: Sequence[Fact], language: Language) -> list[str]:
    """A line for each of the source's refrains that the text words otherwise."""
    return [
        f"{fact.subject} is a refrain, worded “{fact.value}” throughout the book"
        for fact in refrains
        if not has_wording(text, fact.value, language)
    ]


def has_wording(text: str, wording: str, language: Language) -> bool:
    due = set(stems(wording, language))
    return len(due.intersection(stems(text, language))) >= _ENOUGH * len(due)


def _is_inflection(words: str, wording: str) -> bool:
    """Whether only endings differ. They may agree with the speaker, or with ты or вы."""
    ours, theirs = ([token.folded for token in tokens(text)] for text in (words, wording))
    return len(ours) == len(theirs) and all(
        a == b or b.startswith(a[: max(_STEM, min(len(a), len(b)) - _ENDING)].ljust(_STEM))
        for a, b in zip(ours, theirs, strict=True)
    )
