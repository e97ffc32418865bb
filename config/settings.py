"""Where this installation keeps its state, read from the environment or ./.env."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from config.errors import InputError

# A proxy for Wavebook alone. In the same source it outranks HTTPS_PROXY and its like.
PROXY_VARIABLE = "WAVEBOOK_PROXY"


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise InputError(f"cannot read {file}: save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WAVEBOOK_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    home: Path = Field(default_factory=lambda: user_data_path("wavebook"))
    redis_url: str | None = None
    database_url: str | None = None
    flower_password: str | None = None

    def __init__(self, **values: Any) -> None:
        with _reading(Path(".env").absolute()):
            super().__init__(**values)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.home / 'wavebook.db'}"

    @property
    def serve_address_file(self) -> Path:
        """Holds the Redis URL of a running `wavebook serve`."""
        return self.home / "serve.url"

    def shared_redis(self) -> str | None:
        """The configured Redis, or else the one that `wavebook serve` last announced."""
        if self.redis_url:
            return self.redis_url
        try:
            return self.serve_address_file.read_text(encoding="utf-8")
        except OSError:
            return None


@dataclass(frozen=True)
class Found:
    """A variable that is set."""

    variable: str
    value: str = field(repr=False)
    # None for the environment.
    file: Path | None

    def __str__(self) -> str:
        return f"{self.variable} in {self.file or 'the environment'}"


def _sources() -> Iterator[tuple[Path | None, Mapping[str, str | None]]]:
    yield None, os.environ
    file = Path(".env").absolute()
    with _reading(file):
        values = dotenv_values(file, encoding="utf-8-sig")
    yield file, values


def look_up(*variables: str) -> Found | None:
    """The first of these that is set, in the first source that has any. Files are read anew."""
    for file, values in _sources():
        for variable in variables:
            if value := values.get(variable):
                return Found(variable, value, file)
    return None


def secret(variable: str) -> str:
    """Keys are read when used, and never stored."""
    return found.value if (found := look_up(variable)) else ""
