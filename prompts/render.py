"""Fills in the templates. Book text is only ever a value here, never template source."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from jinja2 import ChoiceLoader, DictLoader, PackageLoader, StrictUndefined, TemplateError
from jinja2.nodes import TemplateData
from jinja2.sandbox import SandboxedEnvironment

from config.errors import InputError
from config.languages import Pair
from config.languages.folders import notes
from config.recipe import Recipe

_BUNDLED = ChoiceLoader([PackageLoader("prompts"), DictLoader(notes())])


class _Book(NamedTuple):
    pair: Pair
    brief: str
    transcription: str | None
    overrides: tuple[tuple[str, str], ...]


def bundled_names() -> list[str]:
    return _BUNDLED.list_templates()


def bundled_text(name: str) -> str:
    return _BUNDLED.get_source(_environment(()), name)[0]


@cache
def fixed_wording(template: str) -> list[str]:
    """The stretches of a bundled template that no value changes, a line at a time."""
    parsed = _environment(()).parse(bundled_text(f"{template}.j2"))
    stretches = (node.data for node in parsed.find_all(TemplateData))
    return [line.strip() for stretch in stretches for line in stretch.splitlines()]


@lru_cache(maxsize=16)
def _environment(overrides: tuple[tuple[str, str], ...]) -> SandboxedEnvironment:
    return SandboxedEnvironment(
        loader=ChoiceLoader([DictLoader(dict(overrides)), _BUNDLED]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render(template: str, recipe: Recipe, **values: object) -> str:
    book = _Book(recipe.pair, recipe.brief, recipe.transcription, tuple(recipe.templates.items()))
    recurs = all(isinstance(value, int) for value in values.values())
    return (_constant if recurs else _for_book)(template, book, **values)


def _for_book(template: str, book: _Book, **values: object) -> str:
    return render_alone(
        template,
        dict(book.overrides),
        source=book.pair.source,
        target=book.pair.target,
        brief=book.brief,
        transcription=book.transcription,
        **values,
    )


# A role is the same in every call about a book, and many tasks differ only by a count or a switch.
_constant = lru_cache(maxsize=256, typed=True)(_for_book)


def render_alone(template: str, overrides: Mapping[str, str], **values: object) -> str:
    """For a request that belongs to no book."""
    try:
        environment = _environment(tuple(overrides.items()))
        return environment.get_template(f"{template}.j2").render(**values).strip()
    except TemplateError as error:
        raise InputError(f"prompt template {template}.j2 or one it includes: {error}") from None
