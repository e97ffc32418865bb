"""Learns from the end of a call whether its model thinks, and how much its context window holds."""

from config.knobs.server import SMALLEST_CONTEXT
from config.models import Model
from workers.llm import overflow
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Reply, TooLong
from workers.store import ledger
from workers.store.db import Session
from workers.store.model_traits import note_thinking, note_window, traits_of

# The room for thinking grows by steps, so that most requests get the same.
THINKING_ROOMS = (4000, 8000, 16000)
# A model's tokenizer may make this much more of a prompt than was predicted.
_MARGIN = 1.1
# When a request that should have fitted did not, this share of its size is tried next.
_SHRINK = 0.85
_LEAST_TRIED = 1500


def prompt_room(body: Body) -> int:
    """How much of a window is set aside for the prompt."""
    return int(body.prompt_tokens * _MARGIN)


def unusable(model: Model, error: CallError) -> bool:
    """Whether the error names a window that no request could be fitted to."""
    window = error.window if isinstance(error, TooLong) else None
    return window is not None and window < SMALLEST_CONTEXT and not model.profile.specialist


def learn(
    session: Session, body: Body, outcome: Reply | CallError, since: float
) -> Reply | CallError:
    """Returns what to record, since a reply to a part of the prompt is no answer."""
    model = body.model
    if isinstance(outcome, Reply):
        outcome = _unless_prompt_was_cut(session, body, outcome, since)
    if isinstance(outcome, Reply):
        if outcome.thinking:
            _make_room(session, model, outcome.thinking, since)
        window = overflow.window_that_cut_reply(body, outcome)
        if window and ledger.longest_prompt(session, model, since) <= window:
            _narrow(session, body, window, since)
    elif isinstance(outcome, TooLong) and not unusable(model, outcome):
        _narrow(session, body, outcome.window, since)
    return outcome


def _unless_prompt_was_cut(
    session: Session, body: Body, reply: Reply, since: float
) -> Reply | TooLong:
    window = overflow.window_that_cut_prompt(body, reply.usage) if reply.usage else None
    if window is None or ledger.longest_prompt(session, body.model, since) > window:
        return reply
    return TooLong("the server dropped the prompt's beginning", window, usage=reply.usage)


def _make_room(session: Session, model: Model, thought: int, since: float) -> None:
    room = next((room for room in THINKING_ROOMS if room > thought), THINKING_ROOMS[-1])
    if traits_of(session, model, since).thinking < min(thought, room):
        note_thinking(session, model, room)


def _narrow(session: Session, body: Body, window: int | None, since: float) -> None:
    """The window is kept in predicted tokens, so it may be less than the server says."""
    size = prompt_room(body) + body.output_limit
    if window is None or window >= size:
        window = max(int(size * _SHRINK), _LEAST_TRIED)
    known = traits_of(session, body.model, since).window
    if known is None or window < known:
        note_window(session, body.model, window)
