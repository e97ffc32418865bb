"""Tells a model's own words from the story's. It knows only their commonest wordings."""

from config.languages import Pair
from config.words.remarks import has_remark_words, remark_words
from waves.language.folding import fold
from waves.language.sentences import pieces
from waves.language.sizes import expected_length
from waves.language.word_patterns import branches, pattern

_SPEECH = pattern(r"^[—–«“\"「『]")
_HAS_SPEECH = pattern(r"^[—–-]|[«“\"「『]")
_BRACKET = pattern(r"[(\[（【<《〈〔［『]")
_BRACKETED = pattern(r"[(\[（【<]([^()\[\]（）【】<>]{1,120})[)\]）】>]")
_DOTS_FIRST = pattern(r"\s*(…|\.\.\.)")
# In characters of Russian. In a longer text, two words can meet by chance.
_LONGEST_REFUSAL = 160
# An honest "I cannot help" is about as long as its source.
_FITTING = (0.5, 2.5)


def is_speech(text: str) -> bool:
    return bool(_SPEECH.search(text))


def has_speech(source: str) -> bool:
    return bool(_HAS_SPEECH.search(source))


def is_remark(source: str, text: str, pair: Pair) -> bool:
    """A refusal or a note that names the task, where the story is not talking of such things."""
    return _says("remarks", text, pair) and not _tells("topics", source, pair)


def may_be_quoted(source: str, text: str) -> bool:
    """A character may say anything, and the source may have notes of its own."""
    spoken = is_speech(text) and has_speech(source)
    return spoken or bool(_BRACKET.search(source) and _BRACKET.search(text))


def refusal(source: str, text: str, pair: Pair) -> bool | None:
    """Whether an "I cannot help" is the model's. None if the source's language cannot be read."""
    if not any(pattern(remark_words(code).refusals).match(fold(text)) for code in _spoken(pair)):
        return False
    low, high = _FITTING
    if not low <= (len(text) + 10) / (expected_length(source, pair) + 10) <= high:
        return True
    if not has_remark_words(pair.source.code):
        return None
    return not _tells("inability", source, pair)


def may_be_remark(source: str, text: str, pair: Pair) -> bool:
    """By signs that hold for any wording, and that a story may now and then have too."""
    return (
        (_declines_task(text, pair) or _ends_in_aside(source, text, pair))
        and not may_be_quoted(source, text)
        and not any(_tells(kind, source, pair) for kind in ("topics", "task"))
    )


def has_elision(source: str, text: str, pair: Pair) -> bool:
    """Whether something like "[... the rest is omitted]" stands for a part of the source."""
    for match in _BRACKETED.finditer(text, concurrent=False):
        dotted = match.start() and match[0][0] != "(" and _DOTS_FIRST.match(match[1])
        if dotted and not _BRACKET.search(source):
            return True
        if _says("elisions", match[1], pair) and not (
            _BRACKET.search(source) and (_tells("topics", source, pair) or match[0] == text)
        ):
            return True
    return False


def is_aside(line: str, pair: Pair) -> bool:
    """Whether a line speaks of the work in hand, as in "Continuing with the next segment"."""
    return _says("asides", line, pair) or _says("remarks", line, pair)


def _declines_task(text: str, pair: Pair) -> bool:
    is_short = len(text) <= _LONGEST_REFUSAL * pair.target.length
    return is_short and _says("task", text, pair) and _says("declining", text, pair)


def _ends_in_aside(source: str, text: str, pair: Pair) -> bool:
    """Whether a last sentence that the source lacks is chatter, or a tag such as [END]."""
    if has_speech(source) or len(said := pieces(text)) < 2 or len(said) <= len(pieces(source)):
        return False
    return said[-1].startswith("[") or is_aside(said[-1], pair)


def _spoken(pair: Pair) -> set[str]:
    """A model speaks for itself in the target language, or in that of its instructions."""
    return {pair.target.code, "en"}


def _says(kind: str, text: str, pair: Pair) -> bool:
    folded = fold(text)
    return any(
        branch.search(folded, concurrent=False)
        for code in _spoken(pair)
        for branch in branches(getattr(remark_words(code), kind))
    )


def _tells(kind: str, source: str, pair: Pair) -> bool:
    return bool(pattern(getattr(remark_words(pair.source.code), kind)).search(fold(source)))
