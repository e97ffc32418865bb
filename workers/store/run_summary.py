"""What a run's status is made of, in plain SQL."""

import json
import re
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from workers.store.packing import unpack_json
from workers.store.plain_sql import Reader
from workers.store.states import JobState

if TYPE_CHECKING:
    from workers.store.tables import Run


@dataclass(frozen=True)
class RunRow:
    """Some of the columns of a `Run`."""

    planned: dict[str, int]
    recipe: dict[str, Any]
    redo: dict[str, Any] | None
    id: str
    translation_id: int
    extends: str | None
    state: str
    reason: str | None
    stage: str
    chunks: int
    budget: int | None
    spent: int
    output: str
    not_before: float | None
    off_peak: bool
    watched_until: float | None
    created_at: float


class FailedJob(NamedTuple):
    segments: list[str]
    missing: list[str]
    pass_name: str
    label: str
    position: int | None
    chunk: int
    reason: str | None


def _columns(names: list[str], in_json: int) -> str:
    """The first ones hold JSON, which only PostgreSQL's driver would parse by itself."""
    return ", ".join([*(f"CAST({name} AS TEXT)" for name in names[:in_json]), *names[in_json:]])


def _parsed(row: Any, in_json: int) -> list[Any]:
    return [*(json.loads(value or "null") for value in row[:in_json]), *row[in_json:]]


_RUN_FIELDS = [each.name for each in fields(RunRow)]
_OF_BOOK = """translation_id IN (SELECT translation.id
    FROM translation JOIN book ON book.id = book_id WHERE book.name = :name)"""
_IN_READING_ORDER = "ORDER BY position NULLS FIRST, chunk, id"
_LISTED = """book_chapter AS listed
    JOIN run_chapter AS entry ON entry.run_id = listed.run_id AND entry.position = listed.position
    JOIN cut ON cut.id = entry.cut_id
    WHERE listed.translation_id = :translation"""


def as_row(run: "Run | RunRow") -> RunRow:
    return RunRow(*(getattr(run, name) for name in _RUN_FIELDS))


def _runs(reader: Reader, rest: str, **values: Any) -> list[RunRow]:
    found = reader.rows(f"SELECT {_columns(_RUN_FIELDS, 3)} FROM run {rest}", **values)
    return [RunRow(*_parsed(row, 3)) for row in found]


def all_runs(reader: Reader) -> list[RunRow]:
    """Newest first."""
    return _runs(reader, "ORDER BY created_at DESC")


def named_run(reader: Reader, reference: str) -> RunRow | None:
    """By its book's name or the start of its id. Tasks and mistakes are left to `find_run`."""
    found = _runs(reader, f"WHERE {_OF_BOOK} ORDER BY created_at DESC LIMIT 1", name=reference)
    task = reader.rows("SELECT 1 FROM submission WHERE id = :id", id=reference)
    if not found and not task and re.fullmatch("[0-9a-z]+", reference):
        found = _runs(reader, "WHERE id LIKE :start LIMIT 2", start=f"{reference}%")
    return found[0] if len(found) == 1 else None


def languages(reader: Reader, translation_id: int) -> tuple[str, str, int]:
    """Its book's name, its language, and how many languages the book is translated into."""
    query = """SELECT book.name, own.language,
        (SELECT count(DISTINCT language) FROM translation WHERE book_id = book.id)
        FROM translation AS own JOIN book ON book.id = own.book_id WHERE own.id = :translation"""
    name, language, count = reader.rows(query, translation=translation_id)[0]
    return name, language, count


def count_calls(reader: Reader, run_id: str) -> int:
    return int(reader.rows("SELECT count(*) FROM call WHERE run_id = :run", run=run_id)[0][0])


def count_flags(reader: Reader, run_id: str) -> int:
    return int(reader.rows("SELECT count(*) FROM flag WHERE run_id = :run", run=run_id)[0][0])


def job_counts(reader: Reader, run_id: str) -> list[tuple[str, str, int]]:
    """How many jobs there are of each pass in each state."""
    query = "SELECT pass_name, state, count(*) FROM job WHERE run_id = :run"
    return reader.rows(f"{query} GROUP BY pass_name, state", run=run_id)


def has_running_job(reader: Reader, run_id: str) -> bool:
    query = "SELECT 1 FROM job WHERE run_id = :run AND state = :state LIMIT 1"
    return bool(reader.rows(query, run=run_id, state=JobState.RUNNING.value))


def failed_jobs(reader: Reader, run_id: str) -> list[FailedJob]:
    columns = ", ".join(FailedJob._fields)
    query = f"SELECT {columns} FROM job WHERE run_id = :run AND state = :state {_IN_READING_ORDER}"
    found = reader.rows(query, run=run_id, state=JobState.FAILED.value)
    return [FailedJob(*map(unpack_json, row[:2]), *row[2:]) for row in found]


def notes(reader: Reader, run_id: str) -> list[str]:
    query = f"""SELECT label, CAST(notes AS TEXT) FROM job WHERE run_id = :run
        AND state != :state AND CAST(notes AS TEXT) != '[]' {_IN_READING_ORDER}"""
    found = reader.rows(query, run=run_id, state=JobState.DROPPED.value)
    return [f"{label}: {note}" for label, own in found for note in json.loads(own)]


def left_out(reader: Reader, run_id: str) -> list[tuple[int, list[str]]]:
    """Each chapter's number and lines."""
    query = "SELECT number, CAST(left_out AS TEXT) FROM run_chapter WHERE run_id = :run"
    found = reader.rows(f"{query} ORDER BY position", run=run_id)
    return [(number, json.loads(lines or "null") or []) for number, lines in found]


def story_covered(reader: Reader, run: RunRow) -> tuple[int, int]:
    """How many chapters of the story are in the run's file, and how many the translation has."""
    story = f"SELECT listed.chapter_key FROM {_LISTED} AND NOT cut.paratext"
    own = """SELECT chapter_key FROM run_chapter JOIN cut ON cut.id = cut_id
        WHERE run_id = :run AND NOT borrowed"""
    keys = {key for (key,) in reader.rows(story, translation=run.translation_id)}
    return len(keys & {key for (key,) in reader.rows(own, run=run.extends or run.id)}), len(keys)


def has_earlier_gaps(reader: Reader, translation_id: int) -> bool:
    """Whether a chapter has a gap that a run before the last one left."""
    last = "SELECT id FROM run WHERE translation_id = :translation ORDER BY number DESC LIMIT 1"
    gap = "SELECT 1 FROM flag WHERE run_id = listed.run_id AND position = listed.position"
    query = f"SELECT 1 FROM {_LISTED} AND listed.run_id != ({last})"
    query += f" AND EXISTS ({gap} AND name = 'gap') LIMIT 1"
    return bool(reader.rows(query, translation=translation_id))
