"""Reads a memory: JSON Lines of source segments and their translations."""

from pathlib import Path

from orchestrator.files.json_lines import TextPair, read_rows
from prompts.wire import one_line


def read_memory(path: Path) -> dict[str, str]:
    return {one_line(row.src): one_line(row.dst) for _, row in read_rows(path, TextPair)}
