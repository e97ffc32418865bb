"""Glossaries in JSON."""

import json
from collections.abc import Iterator
from typing import Any

import regex

from config.errors import InputError
from config.languages import Pair
from waves.glossary.files.columns import columns_of, for_pair
from waves.glossary.files.rows import Row

# An object with more is a flat glossary, even if English and French are among its terms.
_MOST_FIELDS = 20


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a key given twice is not lost."""


def json_rows(text: str, pair: Pair | None) -> Iterator[Row]:
    """A list of entries, an object of such lists, a flat `{source: target}`, or JSON Lines."""
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_int=str, parse_float=str)
    values, position = [], 0
    try:
        while gap := regex.compile(r"\S").search(text, position):
            value, position = decoder.raw_decode(text, gap.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON ({error.msg})") from None
    except RecursionError:
        raise InputError("is nested too deeply to be a glossary") from None
    line = position = 0
    entries = (cells for value in values for cells in _entries(value, pair))
    for number, cells in enumerate(entries, 1):
        # The parser keeps no positions, but entries come in order, each with its source in it.
        source = cells.get("source") or cells.get("target", "")
        spellings = (json.dumps(source, ensure_ascii=escaped) for escaped in (False, True))
        found = [at for s in spellings if (at := text.find(s, position, position + 20_000)) >= 0]
        if source and found:
            line += text.count("\n", position, min(found))
            position = min(found) + 1
        yield Row(
            f"line {line + 1} (entry {number})" if source and found else f"entry {number}", cells
        )


def _entries(value: Any, pair: Pair | None) -> Iterator[dict[str, str]]:
    if not isinstance(value, _Object):
        yield from (
            _entry(entry, pair) for entry in (value if isinstance(value, list) else [value])
        )
    elif len(value) <= _MOST_FIELDS and columns_of(key for key, _ in value):
        yield _entry(value, pair)
    elif lists := [v for _, v in value if type(v) is list and v and isinstance(v[0], list)]:
        yield from (_entry(entry, pair) for entries in lists for entry in entries)
    else:
        for key, target in value:
            if isinstance(target, _Object):
                if key in ("terms", "glossary", "entries"):
                    yield from ({"source": k, "target": _text(v)} for k, v in target)
                else:
                    yield _entry(_Object([("source", key), *target]), pair)
            elif target != []:
                yield {"source": key, "target": _text(target)}


def _entry(value: Any, pair: Pair | None) -> dict[str, str]:
    if not isinstance(value, _Object):
        cells = map(_text, value if isinstance(value, list) else [value])
        return dict(zip(("source", "target", "note"), cells, strict=False))
    keys = [key for key, _ in value]
    columns = columns_of(keys) or columns_of([*keys, "target"]) or columns_of([*keys, "source"])
    try:
        columns = for_pair(columns, pair) if columns else {}
    except InputError:
        # It lacks one of the languages, which the next entry may have.
        names = [pair.source.code, pair.target.code] if pair else []
        columns = for_pair(columns_of([*keys, *names]) or {}, pair)
    return {name: _text(value[at][1]) for name, at in columns.items() if at < len(value)}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
