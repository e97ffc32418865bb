"""How the systems write down their tables, and which words they may correct."""

import regex

CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}*")


def pairs(text: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in text.split())
