"""Turns a glossary file into terms, and names the rows that stand in the way."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import regex

from config.errors import InputError
from config.languages import Pair
from waves.formats.common.encodings import SAVE_AS_UTF8, decode, evident_encoding, guess_encoding
from waves.glossary.bank import APPROVED, STATUSES, Term
from waves.glossary.files.columns import meanings, plain
from waves.glossary.files.csv_and_text import text_rows
from waves.glossary.files.json_entries import json_rows
from waves.glossary.files.rows import MOST_ROWS, Row, clean
from waves.glossary.files.xlsx import sheet_rows

MOST_GLOSSARY_BYTES = 16 * 2**20
_MOST_CHARACTERS = {"source": 200, "target": 200, "entity": 200, "note": 2_000}
# What Excel and Notepad save in, where Russian, Chinese or Japanese is spoken.
_CODE_PAGES = ("cp1251", "gb18030", "cp932")
# Left out of the guess, these would be misread as cp1251. They are refused, not read, because a
# few rows of cp1251 can be guessed to be one of them.
_LOOK_ALIKES = ("cp1252", "koi8_r")
# A list of names is so unlike prose that the library's usual limit takes it for noise.
_MOST_NOISE = 0.5
# Around a list that was copied from a chat.
_FENCE = regex.compile(r"(?m)^```\w*(?=\r?$)")
_JSON = regex.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])')
_SPREADSHEET_ERROR = regex.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|Н/Д|ИМЯ\?|ЗНАЧ!|ССЫЛКА!)")
# The bar between two variants of a source. One that belongs to the source is written \|.
_VARIANTS = regex.compile(r"(?<!\\)\|")


@dataclass
class GlossaryFile:
    # In the file's order. They are approved, unless a status column says otherwise.
    terms: list[Term] = field(default_factory=list)
    # By source form: where it first stands.
    places: dict[str, str] = field(default_factory=dict)
    # For each row that gave no term: its place, and why.
    faults: list[str] = field(default_factory=list)


def read_glossary(data: bytes, file_name: str, pair: Pair | None = None) -> list[Term]:
    """The terms of a file that has no bad row."""
    found = read_rows(data, file_name, pair)
    if found.faults:
        raise InputError(f"{file_name} {found.faults[0]}")
    return found.terms


def read_rows(data: bytes, file_name: str, pair: Pair | None = None) -> GlossaryFile:
    """`pair` chooses among columns that are named by their languages."""
    if len(data) > MOST_GLOSSARY_BYTES:
        raise InputError(f"{file_name} is over the limit of {MOST_GLOSSARY_BYTES // 2**20} MiB")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{file_name} is an old or locked Excel file: save it as XLSX or CSV")
    text = None if data.startswith(b"PK\x03\x04") else _text(data, file_name)
    try:
        if text is None:
            return _merged(sheet_rows(data, pair))
        if not text.strip():
            raise InputError("is empty")
        text = _FENCE.sub("", text)
        is_json = _JSON.match(text) or file_name.lower().endswith(".json")
        return _merged(json_rows(text, pair) if is_json else text_rows(text, pair))
    except InputError as error:
        raise InputError(f"{file_name} {error}") from None


def _text(data: bytes, file_name: str) -> str:
    encoding = evident_encoding(data)
    if encoding is None:
        encoding = guess_encoding(data, _CODE_PAGES + _LOOK_ALIKES, _MOST_NOISE)
        if encoding not in _CODE_PAGES:
            raise InputError(f"{file_name} is binary, or its encoding is unclear: {SAVE_AS_UTF8}")
    return decode(data, file_name, encoding)


def _merged(rows: Iterator[Row]) -> GlossaryFile:
    found = GlossaryFile()
    terms: dict[str, Term] = {}
    genders: dict[str, tuple[str, str]] = {}

    def check(term: Term) -> None:
        first = terms.get(term.source, term)
        for ours, theirs in ((term.target, first.target), (term.gender, first.gender)):
            if ours and theirs and ours != theirs:
                raise InputError(
                    f"{term.source} is “{ours}” here, but “{theirs}” at {found.places[term.source]}"
                )
        gender, place = genders.get(term.entity, (term.gender, ""))
        if term.gender and gender != term.gender:
            raise InputError(
                f"{term.source} is “{term.gender}” here, "
                f"but its entity {term.entity} is “{gender}” at {place}"
            )

    for row in rows:
        try:
            given = _terms(row)
            for term in given:
                check(term)
        except InputError as error:
            found.faults.append(f"{row.place}: {error}")
            given = []
        for term in given:
            if term.entity and term.gender:
                genders.setdefault(term.entity, (term.gender, row.place))
            found.places.setdefault(term.source, row.place)
            first = terms.get(term.source, term)
            terms[term.source] = replace(
                first,
                kind=term.kind if first.kind == "term" else first.kind,
                gender=first.gender or term.gender,
                note=first.note or term.note,
                entity=first.entity or term.entity,
            )
        if len(terms) + len(found.faults) > MOST_ROWS:
            raise InputError(f"has over {MOST_ROWS:,} terms")
    found.terms = list(terms.values())
    return found


def _terms(row: Row) -> list[Term]:
    cells = defaultdict(str, {name: clean(cell) for name, cell in row.cells.items()})
    sources = [part.strip().replace("\\|", "|") for part in _VARIANTS.split(cells["source"])]
    sources = list(filter(None, sources))
    if fault := row.fault or _fault(cells, sources, row):
        raise InputError(fault)
    # Some tools keep the kind and the gender in the note: 男性角色.
    label = plain(cells["kind"] or regex.split("[,，;；、]", cells["note"], maxsplit=1)[0])
    gender = meanings("genders").get(plain(cells["gender"]) or label) or None
    kind = meanings("kinds").get(label)
    return [
        Term(
            source,
            cells["target"],
            kind or ("person" if gender and not cells["kind"] else "term"),
            gender,
            cells["note"],
            plain(cells["status"]) if plain(cells["status"]) in STATUSES else APPROVED,
            cells["entity"] or (sources[0] if len(sources) > 1 else ""),
        )
        for source in sources
    ]


def _fault(cells: dict[str, str], sources: list[str], row: Row) -> str | None:
    for name, most in _MOST_CHARACTERS.items():
        if len(cells[name]) > most:
            return f"its {name} is over {most:,} characters"
    if not sources:
        return "it has no source form"
    if not cells["target"]:
        return f"{sources[0]} has no translation"
    for name in ("source", "target"):
        if "\n" in row.cells[name].strip() and "\t" in row.cells[name]:
            return f"its {name} runs over several rows: check its quotation marks"
        if _SPREADSHEET_ERROR.fullmatch(cells[name]):
            return f"its {name} is the spreadsheet error {cells[name]}"
        lost = regex.fullmatch(r"\?\?[? ]*|.*\ufffd.*", cells[name])
        if lost and cells["source"] != cells["target"]:
            return f"its {name} is “{cells[name]}”, so letters were lost: save the file as UTF-8"
    if plain(cells["gender"]) not in meanings("genders"):
        return f"the gender “{cells['gender'][:40]}” is not male, female or unknown"
    return None
