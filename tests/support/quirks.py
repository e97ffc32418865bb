"""Makes a `Provider` think by default, or gives it a small context window."""

import json


def tokens(seen, weight=1):
    """A tokenizer that Wavebook does not know."""
    return int(weight * sum(len(each["content"].encode()) / 3.7 for each in seen.messages))


def _billed(prompt, output):
    return {"prompt_tokens": prompt, "completion_tokens": output}


def think(provider, amount, shown=True):
    """Returns the list of the requests that it cuts off."""
    cut = []

    def bend(seen, text, finish, usage):
        if json.loads(seen.body).get("enable_thinking") is False:
            return text, finish, usage
        output = amount + usage["completion_tokens"]
        thought = "<think>" * shown + "hmm " * min(amount, seen.limit) * shown
        if output <= seen.limit:
            return thought + "</think>" * shown + text, finish, _billed(tokens(seen), output)
        cut.append(seen)
        return thought, "length", _billed(tokens(seen), seen.limit)

    provider.bend = bend
    return cut


def refuse_beyond(provider, window, message, weight=1):
    """As vLLM does: the output limit counts too."""
    provider.intercept = lambda seen: tokens(seen, weight) + seen.limit > window and (400, message)


def stop_when_full(provider, window):
    """As llama.cpp does: only the prompt must fit, and the reply ends with the window."""
    message = f"request exceeds the available context size ({window} tokens), try increasing it"
    provider.intercept = lambda seen: tokens(seen) >= window and (400, message)

    def bend(seen, text, finish, usage):
        left = window - tokens(seen)
        if usage["completion_tokens"] > left:
            return text[:left], "length", _billed(tokens(seen), left)
        return text, finish, _billed(tokens(seen), usage["completion_tokens"])

    provider.bend = bend


def cut_prompts(provider, window):
    """As Ollama does. Returns the list of the requests that it cuts."""
    cut = []

    def bend(seen, text, finish, usage):
        if tokens(seen) <= window:
            return text, finish, _billed(tokens(seen), usage["completion_tokens"])
        cut.append(seen)
        return "NO EDITS", "stop", _billed(window // 2 + 2, 3)

    provider.bend = bend
    return cut
