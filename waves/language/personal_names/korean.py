"""Parses Korean names: 김도윤, 도윤 오빠, 김 팀장님."""

from collections.abc import Collection, Sequence

from config.words.people import listed, table
from waves.language.personal_names.parts import (
    Name,
    Role,
    Word,
    in_order,
    keys_of,
    lone,
    with_titles,
)
from waves.language.transcription.hangul import split_full_name

# What friends add to a given name, and what they call its bearer with.
_FAMILIAR = ("이", "아", "야")


def parse_all(sources: Sequence[str]) -> list[Name]:
    """All at once, since 도윤이 looks like a full name until 김도윤 is seen."""
    titled = list(map(_cut_titles, sources))
    given = {split_full_name(word)[1] for words, _ in titled for word in words}
    return [with_titles(_name(words, given), titles, "ko") for words, titles in titled]


def _cut_titles(source: str) -> tuple[list[str], list[str]]:
    known, words, titles = table("ko", "titles"), source.split() or [source], []
    while len(words) > 1 and (words[-1] in known or words[-1].removesuffix("님") in known):
        titles.append(words.pop().removesuffix("님"))
    # One written without its space: 도윤씨, 김팀장.
    last = words[-1].removesuffix("님") or words[-1]
    joined = (t for t in known if last.endswith(t) and (t == "씨" or len(t) > 1) and last != t)
    title = max(joined, key=len, default="")
    return [*words[:-1], last.removesuffix(title)], [*titles, title]


def _name(words: list[str], given: Collection[str]) -> Name:
    if len(words) > 1:
        return in_order(words, surname_first=words[0] in listed("ko", "surnames"))
    (word,) = words
    if word.endswith(_FAMILIAR) and word[:-1] in given:
        return lone(word[:-1])
    if word in listed("ko", "surnames"):
        return Name((Word(Role.SURNAME, keys_of(word)),))
    parts = split_full_name(word)
    return in_order(parts, surname_first=True) if parts[0] else lone(word)
