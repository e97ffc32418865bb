"""Catches a cell that lists several translations, which the text would get as one."""

import regex

from waves.glossary.bank import Term

_MARK = regex.compile(r"[/／|;；\\]")
# Between short words, a slash is part of a term: км/ч, и/или, ОЗ/ОМ.
_LIST = regex.compile(r"\w.*(?:\s[/／|\\]|[/／|\\]\s|[;；]).*\w|\p{L}{3}[/／|\\]\p{L}{4}")


def has_variants(term: Term) -> bool:
    """As «духовный камень / камень духа» has, unless its source is such a list too."""
    return bool(_LIST.search(term.target)) and not _MARK.search(term.source)
