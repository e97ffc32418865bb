"""The order in which a folder's files are read."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

import regex

from waves.language.folding import fold
from waves.language.sorting_by_number import SortKey, sort_keys

_OPENS = regex.compile(
    r"序|楔子|引子|前言|(?:内容|內容)?[简簡]介|prologue|preface|пролог|предисловие|プロローグ"
)
_CLOSES = regex.compile(
    r"尾[声聲]|[终終]章|[后後][记記]|番外|epilogue|afterword|эпилог|послесловие|エピローグ"
)
_EXTENSION = regex.compile(r"(?i)\.[a-z][a-z0-9]{1,4}$")


def natural_order(names: Iterable[str]) -> list[str]:
    """Chapter 2 before chapter 10, and 第二章 before 第十章; a prologue first, an epilogue last."""
    paths = {name: _EXTENSION.sub("", name).split("/") for name in names}
    folders = defaultdict(set)
    for parts in paths.values():
        for depth, part in enumerate(parts):
            folders[tuple(parts[:depth])].add(part)
    keys = {folder: sort_keys(siblings) for folder, siblings in folders.items()}

    def key(name: str) -> tuple[list[tuple[int, SortKey]], str]:
        parts = paths[name]
        return [(_rank(part), keys[tuple(parts[:n])][part]) for n, part in enumerate(parts)], name

    return sorted(paths, key=key)


def _rank(name: str) -> int:
    name = fold(unicodedata.normalize("NFKC", name))
    return 0 if _OPENS.match(name) else 2 if _CLOSES.match(name) else 1
