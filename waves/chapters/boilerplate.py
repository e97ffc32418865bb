"""Finds what libraries put round a plain-text book."""

import re
from collections.abc import Sequence

_GUTENBERG_START = re.compile(r"\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG|\*END\*.*SMALL PRINT")
_BACK_MATTER = re.compile(
    r"(?:\*{3} ?)?End of (?:the |this )?Project Gutenberg|底本[：:]", re.IGNORECASE
)


def body_of(lines: Sequence[str]) -> tuple[int, int]:
    """The range between Project Gutenberg's header and its licence, or Aozora Bunko's colophon."""
    start = next((n + 1 for n, line in enumerate(lines) if _GUTENBERG_START.match(line)), 0)
    ends = [n for n in range(start, len(lines)) if _BACK_MATTER.match(lines[n].lstrip())]
    # Books that were pasted together have several, and then only the last is back matter.
    end = ends.pop() if ends else len(lines)
    while ends and sum(map(len, lines[ends[-1] : end])) < 500:
        end = ends.pop()
    return start, end
