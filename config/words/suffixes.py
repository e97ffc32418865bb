"""The keys of a language's suffixes.yaml: what it joins to a name without a space.

slots: patterns for what may follow, in order. Each may be left out.
whole_words: common words that only look like a shorter one with a suffix.

A bank does not know its language, so suffixes hold for every text in their language's script.
"""

from functools import cache

from config.languages.folders import languages_with, load


@cache
def suffix_pattern() -> str:
    """For all that may stand between a name and the end of its word, in any language."""
    chains = (load(code, "suffixes")["slots"] for code in languages_with("suffixes"))
    return "|".join("".join(f"(?:{''.join(slot.split())})?" for slot in each) for each in chains)


@cache
def whole_words() -> frozenset[str]:
    lists = (load(code, "suffixes").get("whole_words", "") for code in languages_with("suffixes"))
    return frozenset(" ".join(lists).split())
