"""Takes the labels out of the text file that Syosetu gives its authors as a backup."""

import re
from collections.abc import Sequence

_EPISODE = re.compile(r"-{4,} ?(?:第\d+部分|エピソード\d+)開始 ?-{4,}")
# Each stands above its text.
_LABEL = re.compile(r"【(?:(?P<part>第\d+章)|(?P<title>サブタイトル|エピソードタイトル)|本文)】")


def is_backup(lines: Sequence[str]) -> bool:
    return any(_EPISODE.fullmatch(line.strip()) for line in lines if line.startswith("-"))


def without_labels(lines: Sequence[str]) -> tuple[list[str], dict[int, int]]:
    """The other lines, and the level of each that is a heading: 0 for a part, 1 for an episode."""
    plain: list[str] = []
    levels = {}
    level = None
    for line in lines:
        if label := _LABEL.fullmatch(line.strip()):
            level = 0 if label["part"] else 1 if label["title"] else None
        elif not _EPISODE.fullmatch(line.strip()):
            if level is not None and line.strip():
                levels[len(plain)], level = level, None
            plain.append(line)
    return plain, levels
