"""Parses a name of words and titles, the surname last: Miss Elizabeth Bennet."""

import regex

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

_TOKEN = regex.compile(r"\w+(?:[-'’]\w+)*")


def parse(source: str, language: str) -> Name:
    tokens = _TOKEN.findall(source.lower()) or [source]
    extras = table(language, "titles").keys() | table(language, "marks").keys()
    # Only what comes before the last word is a title: Stephen King is no king.
    titles = [
        token
        for token in tokens
        if token in extras and (token != tokens[-1] or token in table(language, "marks"))
    ]
    words = [token for token in tokens if token not in titles] or tokens
    name = lone(words[0]) if len(words) == 1 else in_order(words, surname_first=False)
    if len(words) == 1 and not listed(language, "surname_titles").isdisjoint(titles):
        name = Name((Word(Role.SURNAME),))
    built = [
        Word(word.role, initial=text)
        if len(text) == 1 and word.role in (Role.GIVEN, Role.MIDDLE)
        else Word(word.role, keys_of(text, *table(language, "diminutives").get(text, ())))
        for word, text in zip(name.words, words, strict=True)
    ]
    return with_titles(Name(tuple(built)), titles, language)
