"""The keys of a language's people.yaml.

Entries are separated by spaces. In a table, an entry is value:key,key.

titles: what stands beside a name without being part of it, by the gender that it proves.
family_titles: titles that often mean a relative of the best-known bearer of a surname.
surname_titles: titles after which a lone word is a surname.
marks: titles and suffixes that tell relatives apart.
diminutives: the full given name of each short form.
pronouns: words that can stand for a person, by gender. A name in address may become "you".
beside_names: function words and verbs of speech, which stand so often by a name that they stick.
after_verbs: words which show that a name at the start of a sentence is a verb: "Will you".
not_names: a pattern for words that have a capital without being names.
"""

from functools import cache

from config.languages.folders import load


@cache
def listed(code: str, name: str) -> frozenset[str]:
    """A list's entries. It is empty for a language that has no such list."""
    return frozenset(load(code, "people").get(name, "").split())


@cache
def table(code: str, name: str) -> dict[str, tuple[str, ...]]:
    """A list of `value:key,key` entries, as the values of each key."""
    values: dict[str, tuple[str, ...]] = {}
    for entry in sorted(listed(code, name)):
        value, _, keys = entry.partition(":")
        for key in keys.split(","):
            values[key] = (*values.get(key, ()), value)
    return values


@cache
def not_names(code: str) -> str:
    return "".join(load(code, "people").get("not_names", "").split())
