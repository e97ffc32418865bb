"""Quotes a text in a flag or in the reason for undoing an edit."""


def quoted(text: str, most: int = 60) -> str:
    """The start of a text, to show where to look."""
    text = " ".join(text.split())
    return f"“{text[:most].rstrip()}…”" if len(text) > most else f"“{text}”"
