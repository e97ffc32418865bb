"""A language's meanings.yaml: everyday words of fiction, under the keys that the English one has.

They tell which sentence answers which; a word that a translation lacks is never a fault by itself.
In a language with spaces an entry is the start of a word, or a whole word if it ends in a dot.
"""

from functools import cache

from config.languages.folders import load


@cache
def vocabulary(code: str) -> list[list[str]]:
    """The language's entries for each everyday meaning, in the same order for every language."""
    own = load(code, "meanings")
    return [own.get(key, "").split() for key in load("en", "meanings")] if own else []
