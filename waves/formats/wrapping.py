"""Turns the lines of a text into paragraphs, joining those that an editor wrapped."""

from collections.abc import Container, Sequence

from waves.text.scripts import count_cjk
from waves.text.sentences import ends_with_stop

# In columns, where a CJK character takes two.
_NARROWEST, _WIDEST = 50, 130
# A wrapped line falls short of the margin by a word at most.
_FULL = 0.75


def _columns(line: str) -> int:
    return len(line) + count_cjk(line)


def _margin(lines: Sequence[str]) -> int | None:
    """The column at which the text is wrapped, if it is."""
    filled = [line for line in lines if line]
    filled = filled[:: max(len(filled) // 5000, 1)]
    widths = sorted(map(_columns, filled))
    margin = widths[len(widths) * 95 // 100] if widths else 0
    if not _NARROWEST <= margin <= _WIDEST:
        return None
    full = [line for line in filled if _columns(line) >= margin * _FULL]
    broken = sum(line[-1].isalnum() or line[-1] in ",，、" for line in full)
    return margin if len(full) * 3 >= len(filled) and broken * 2 > len(full) > 3 else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def unwrap(lines: Sequence[str], apart: Container[int]) -> dict[int, str]:
    """Each paragraph, by the index of its first line. Lines in `apart` are never joined."""
    lines = [line.rstrip() for line in lines]
    margin = _margin(lines)
    paragraphs: dict[int, list[str]] = {}
    parts: list[str] = []
    for index, line in enumerate(lines):
        if not line:
            continue
        above = lines[index - 1] if index else ""
        if (
            margin is not None
            and _columns(above) >= margin * _FULL
            and _indent(line) <= _indent(above)
            and not line.startswith(("\u3000", "【"))
            and not (_indent(line) == _indent(above) > 0 and ends_with_stop(above))
            and index not in apart
            and index - 1 not in apart
        ):
            parts += ["" if count_cjk(above[-1] + line.lstrip()[0]) else " ", line.lstrip()]
        else:
            parts = paragraphs[index] = [line.lstrip()]
    return {index: "".join(parts) for index, parts in paragraphs.items()}
