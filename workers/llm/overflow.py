"""The ways in which a server shows that a request does not fit its context window."""

import re

from config.models import CUSTOM, Model
from config.money import Usage
from workers.llm.dialect import Body
from workers.llm.reply import CUT_OFF, Reply

_OVERFLOW = re.compile(
    r"(exceed|maximum|greater than|longer than|too long).{0,60}context[ _](length|size|window)"
    r"|context[ _](length|size|window|limit).{0,60}(exceed|of only|is only)|exceeds? context limit"
    r"|n_ctx|max(imum)?[ _]model[ _]len|(prompt|input) (is too long|too long|exceeds max|超长)"
    r"|range of input length|input token count.{0,40}exceeds|more than max tokens allowed"
    # The reply's limit alone is more than it allows, which a shorter request mends too.
    r"|max_\w*tokens\W{1,3}(is too large|must be (<=|less|at most)|should be \[)",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r"(?:n_ctx|context[ _](?:length|size|window)|model[ _]len(?:gth)?|`max_new_tokens` must be <=)"
    r"(?:[\s\\\"':=(]|\b(?:is|of|only)\b){1,12}(\d{1,3}(?:,\d{3})+|\d{3,8})",
    re.IGNORECASE,
)
_USUAL_WINDOWS = {2**power for power in range(11, 18)}
# By how much a model's own count of a prompt may differ from the predicted one.
_FEWEST, _MOST = 0.55, 1.3


def is_overflow(error: str) -> bool:
    return bool(_OVERFLOW.search(error))


def stated_window(error: str) -> int | None:
    return int(size[1].replace(",", "")) if (size := _SIZE.search(error)) else None


def window_that_cut_prompt(body: Body, usage: Usage) -> int | None:
    """Ollama drops a long prompt's beginning and says nothing. Only its count of tokens tells."""
    if not _may_cut_prompts(body.model):
        return None
    read, share = usage.input, usage.input / body.prompt_tokens
    # It keeps half the window and two tokens. Older versions fill the window.
    if 2 * (read - 2) in _USUAL_WINDOWS and share < _MOST / 2:
        return 2 * (read - 2)
    if read in _USUAL_WINDOWS and share < _MOST:
        return read
    # A window of an unusual size shows only when much is missing.
    plainly_cut = body.model.profile.cuts_prompts and share < _FEWEST
    return read if plainly_cut and read >= min(_USUAL_WINDOWS) else None


def _may_cut_prompts(model: Model) -> bool:
    """A custom server may be Ollama. The signs are not certain, so they never cost it a paid reply,
    nor overrule the window that its user has given."""
    unknown = model.provider == CUSTOM and model.price.free and not model.server.context_tokens
    return model.profile.cuts_prompts or unknown


def window_that_cut_reply(body: Body, reply: Reply) -> int | None:
    """llama.cpp takes any prompt that fits, and ends the reply where the window is full."""
    if reply.finish != CUT_OFF or not reply.usage or reply.usage.output >= body.output_limit:
        return None
    total = reply.usage.input + reply.usage.output
    window = round(total / 1024) * 1024
    return window if abs(total - window) <= 8 and window >= min(_USUAL_WINDOWS) else None
