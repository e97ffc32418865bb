"""A pass's estimate of one job, in tokens. Nothing is known of a model before it answers."""

from dataclasses import dataclass
from functools import lru_cache

from config.languages import language
from waves.language.sizes import own_tokens
from waves.passes.common.work import Work

# The number in front of a segment.
MARKER_TOKENS = 3
# The scene, the carryover and the lookahead.
CONTEXT_TOKENS = 150
# The sheet's slice, with the cast.
_STORY_TOKENS = 400
# The glossary's lines, as a share of a passage's translation.
TERMS_SHARE = 0.05


@dataclass(frozen=True)
class Forecast:
    # The system prompt, which is cached after the first call, and the rest of the requests.
    prefix: int
    input: int
    output: int
    calls: int = 1


@lru_cache(maxsize=256)
def instruction_tokens(text: str) -> int:
    return own_tokens(text, language("en"))


def source_tokens(work: Work) -> int:
    return own_tokens("".join(work.sources), work.recipe.pair.source)


def marker_tokens(work: Work) -> int:
    return MARKER_TOKENS * len(work.segments)


def passage_tokens(work: Work) -> int:
    """The numbered source, with what surrounds it."""
    story = _STORY_TOKENS * bool(work.recipe.knobs.passes.read)
    return story + CONTEXT_TOKENS + source_tokens(work) + marker_tokens(work)


def translation_tokens(work: Work) -> int:
    """The numbered translation, with its terms."""
    return work.est_out + marker_tokens(work) + int(work.est_out * TERMS_SHARE)
