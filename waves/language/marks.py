"""The placeholders that carry inline markup through the model: <1>…</1> and <2/>."""

import regex

MARK = regex.compile(r"</\d{1,4}>|<\d{1,4}/?>")


def marks(text: str) -> list[str]:
    return MARK.findall(text, concurrent=False) if "<" in text else []


def plain(text: str) -> str:
    return MARK.sub("", text, concurrent=False) if "<" in text else text
