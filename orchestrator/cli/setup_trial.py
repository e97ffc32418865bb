"""The one tiny call that ends `wavebook setup`, and what it shows."""

import math
import secrets

from config.errors import InputError
from config.knobs.calls import Calls
from config.models import Model
from config.money import DOLLAR, Usage, show, usd
from orchestrator.embedded.direct_calls import DirectCalls
from prompts.prompt import Prompt
from workers.llm.dialect import Body
from workers.llm.reply import CUT_OFF, REFUSED, CallError, Reply
from workers.store.runs import Interrupted

_PROMPT = Prompt("", "Translate into French, and say nothing else: Good morning.", 100)
_FAILED = "the settings are saved, but the call failed"
_CAP_STEP = DOLLAR // 10_000


def try_model(model: Model) -> None:
    if model.profile.gguf and not model.base_url:
        print("A local model needs no key and costs nothing, so no call is made.")
        return
    worst = Body.build(model, _PROMPT).worst_case(model.price)
    cap = math.ceil(worst / _CAP_STEP) * _CAP_STEP
    print(f"Trying {model} with one call, capped at {show(cap)}.", flush=True)
    try:
        with DirectCalls(usd(cap), knobs=Calls(attempts=1), longest_wait=0) as calls:
            # A sample of its own, or the last setup's stored reply would answer for this key.
            reply = calls.asker_for(model)(_PROMPT, secrets.randbelow(2**31))
            spent = calls.spent
    except (CallError, Interrupted) as error:
        raise InputError(f"{_FAILED}: {error}") from None
    if reply.finish == REFUSED:
        raise InputError(f"{_FAILED}: {model} refused it ({reply.text})")
    print(f"Key: {_key(model)}")
    print(f"Model: {_answer(reply)}")
    print(f"Thinking: {_thinking(reply)}")
    print(f"Usage: {_usage(reply.usage)}")
    print(f"Price: {_price(model, spent)}")
    if spent > worst:
        raise InputError("the server billed more than its limit allows, so no cap can be promised")


def _key(model: Model) -> str:
    keys = model.api_keys()
    if not keys:
        return "none was sent, and none was asked for"
    found = model.find_key()
    return f"accepted ({found})" if len(keys) == 1 else f"one of {len(keys)} accepted ({found})"


def _answer(reply: Reply) -> str:
    text = " ".join(reply.text.split())[:200]
    if reply.finish == CUT_OFF:
        return "answered, but was cut off at this call's small limit"
    return f"answered “{text}”"


def _thinking(reply: Reply) -> str:
    if reply.thinking:
        return f"on, about {reply.thinking} tokens here. It is billed as output"
    return "none seen"


def _usage(usage: Usage | None) -> str:
    if usage is None:
        return "not reported, so every call will be counted at its worst case"
    return f"reported, {usage.input} tokens in and {usage.output} out"


def _price(model: Model, spent: int) -> str:
    price = model.price
    if price.free:
        return "free"
    rates = "${:g} in, ${:g} cached, ${:g} out".format(
        *map(usd, (price.input, price.cached, price.output))
    )
    return f"{rates} per million tokens. This call cost ${usd(spent):.6f}"
