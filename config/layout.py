"""The words by which a plain-text book marks its headings, and a site its pages."""

from config.languages.folders import NOTHING, languages_with, load


def one_of(*lists: str) -> str:
    """A pattern for any entry of the named lists, in any language and either case."""
    tables = [load(code, "layout") for code in languages_with("layout")]
    entries = (entry for name in lists for table in tables for entry in table.get(name, ()))
    return f"(?i-x:{'|'.join(entries) or NOTHING})"
