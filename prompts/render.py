"""Fills in the templates. Book text is only ever a value here, never template source."""

from collections.abc import Mapping
from functools import lru_cache

from jinja2 import ChoiceLoader, DictLoader, PackageLoader, StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from config.errors import InputError
from config.recipe import Recipe

_BUNDLED = PackageLoader("prompts")


def bundled_names() -> list[str]:
    return _BUNDLED.list_templates()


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
    pair = recipe.pair
    book = {"source": pair.source, "target": pair.target, "brief": recipe.brief}
    return render_alone(
        template, recipe.templates, **book, transcription=recipe.transcription, **values
    )


def render_alone(template: str, overrides: Mapping[str, str], **values: object) -> str:
    """For a request that belongs to no book."""
    try:
        environment = _environment(tuple(overrides.items()))
        return environment.get_template(f"{template}.j2").render(**values).strip()
    except TemplateError as error:
        raise InputError(f"prompt template {template}.j2 or one it includes: {error}") from None
