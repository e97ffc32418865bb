"""The options of a run, checked alike for the command line and for a submitted task."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from config.defaults import with_defaults
from config.errors import InputError, first_problem
from config.knobs import Knobs
from config.knobs.calls import MOST_CONCURRENCY
from config.models import Model
from config.money import amount
from config.resolve import resolve_models
from orchestrator.files.inputs import (
    BookFile,
    KnownStart,
    Reading,
    read_book,
    read_config,
    read_files,
)
from orchestrator.files.own_output import OwnOutput


def _dollars(value: Any) -> int | None:
    try:
        return None if value is None else amount(value)
    except InputError as error:
        raise ValueError(str(error)) from None


def _instant(value: Any) -> float:
    from orchestrator.timezones import local_zone, start_time

    try:
        return start_time(str(value), datetime.now(UTC), local_zone()).timestamp()
    except InputError as error:
        raise ValueError(str(error)) from None


Money = Annotated[int | None, BeforeValidator(_dollars)]
# An option that may be repeated.
Texts = Annotated[tuple[str, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Controls(BaseModel):
    """What may change while a run lives. None keeps the run's present value."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    budget: Money = None
    daily_budget: Money = None
    call_budget: Money = None
    concurrency: int | None = Field(default=None, ge=1, le=MOST_CONCURRENCY)
    output: Path | None = None
    bilingual: bool | None = None
    off_peak: bool | None = None
    batch: bool | None = None
    signoff: bool | None = None
    # In Unix seconds. It is read once, since "in 2 hours" would move.
    at: Annotated[float | None, BeforeValidator(_instant)] = None

    @classmethod
    def parse(cls, values: dict[str, Any]) -> Self:
        given = {
            name.rstrip("_").replace("-", "_"): value
            for name, value in values.items()
            if value is not None
        }
        try:
            return cls.model_validate(cls._completed(given))
        except ValidationError as error:
            name, problem = first_problem(error)
            raise InputError(f"option {name.replace('_', '-')}: {problem}") from None

    @classmethod
    def _completed(cls, given: dict[str, Any]) -> dict[str, Any]:
        return given


class Options(Controls):
    path: Path
    to: str
    source: str | None = Field(default=None, alias="from")
    model: str = "local"
    editor_model: str | None = None
    fallback_model: str | None = None
    base_url: str | None = None
    price: str | None = None
    chapters: str | None = None
    brief: Path | None = None
    glossary: Path | None = None
    redo: Literal["changed", "none"] | None = None
    book: str | None = Field(default=None, min_length=1, max_length=200)
    encoding: str | None = None
    config: Path | None = None
    chapter_pattern: str | None = None
    keep_line: Texts = ()
    yes: bool = False
    # A yes to the guards. `yes` is not one, since a daily script gives it for the price.
    anyway: bool = False

    @classmethod
    def _completed(cls, given: dict[str, Any]) -> dict[str, Any]:
        values = with_defaults(given)
        if "to" not in values:
            raise InputError("option to: give --to LANG, or save a language with `wavebook setup`")
        return values

    @property
    def reading(self) -> Reading:
        return Reading(self.encoding, self.chapter_pattern)

    def read(self, own: OwnOutput, known: KnownStart) -> BookFile:
        return read_book(self.path, self.reading, own)

    def models(self) -> list[Model]:
        """The drafter, the editor and the fallback, if there is one."""
        names = [self.model, self.editor_model or self.model, self.fallback_model]
        server = self.configuration()[0].server
        return resolve_models(list(filter(None, names)), self.base_url, self.price, server)

    def configuration(self) -> tuple[Knobs, dict[str, str]]:
        return read_config(self.config)


class Addition(Options):
    """Those of `book add`. Its files are `path` and `more`, and "-" is standard input."""

    more: tuple[Path, ...] = ()
    volume: int | None = Field(default=None, ge=0, le=9999)
    sequel_of: str | None = None
    # The book's knobs and templates, which --config replaces.
    remembered: tuple[Knobs, dict[str, str]] | None = None

    _file: BookFile | None = None

    @property
    def plans_finished(self) -> bool:
        """Whether the chapters that the book has finished are planned too."""
        return self.redo == "changed"

    @property
    def offers_chapters(self) -> bool:
        return True

    @property
    def only_adds(self) -> bool:
        """Whether nothing that is given could change a finished chapter."""
        ruled = (
            self.remembered and self.remembered[0].leave_out != self.configuration()[0].leave_out
        )
        given = (self.chapters, ruled, self.keep_line, self.volume is not None)
        return not (self.plans_finished or any(given))

    def read(self, own: OwnOutput, known: KnownStart) -> BookFile:
        """A plan may be made twice, and standard input can be read only once."""
        self._file = self._file or read_files([self.path, *self.more], self.reading, own, known)
        return self._file

    def configuration(self) -> tuple[Knobs, dict[str, str]]:
        return self.remembered if self.remembered and not self.config else super().configuration()


class RerunOptions(Controls):
    run: str
    model: str | None = None
    base_url: str | None = None
    price: str | None = None


def chapter_numbers(
    selection: str | None, count: int, unit: str = "chapter", whole: str = "book"
) -> set[int]:
    """The numbers in a selection such as 1-20,25,30- for a book of `count` chapters."""
    if selection is None:
        return set(range(1, count + 1))
    numbers: set[int] = set()
    for part in selection.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{0,9})\s*)?", part)
        if not match or int(match[1]) < 1 or (match[3] and int(match[3]) < int(match[1])):
            raise InputError(f"--{unit}s {selection!r} is not like 7, 1-20 or 1-20,25,30-")
        first = int(match[1])
        if first > count:
            missing = f"--{unit}s asks for {unit} {first}, but the {whole} has {count}"
            if unit != "chapter":
                raise InputError(missing)
            raise InputError(
                f"{missing}. It counts places in this file: for the numbers in the headings, see "
                "--numbers of `wavebook book export` and `wavebook book redo`"
            )
        last = min(int(match[3] or count), count) if match[2] else first
        numbers.update(range(first, last + 1))
    return numbers
