"""The errors that Wavebook explains in one line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class WavebookError(Exception):
    """The root of every error that Wavebook raises on purpose."""


class InputError(WavebookError):
    """The user's file, option or environment is at fault. Nothing was spent."""


def first_problem(error: "ValidationError") -> tuple[str, str]:
    """The dotted name of the first invalid field, and what is wrong with it."""
    problem = error.errors()[0]
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        message = "not a known name"
    return ".".join(map(str, problem["loc"])), message[0].lower() + message[1:]


def among(what: str, value: str, choices: Sequence[str]) -> str:
    """The value, if it is one of the choices."""
    if value not in choices:
        raise InputError(f"{value!r} is not a {what}: use {', '.join(choices)}")
    return value
