"""Where this installation keeps its state, and the variables that the user has set."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from platformdirs import user_config_path, user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from config.errors import InputError

# A proxy for Wavebook alone. In the same source it outranks HTTPS_PROXY and its like.
PROXY_VARIABLE = "WAVEBOOK_PROXY"
# A key's variable with this ending names the only server that the key beside it may go to.
ONLY_FOR = "_ONLY_FOR"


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
    only_for: str | None = None

    def __str__(self) -> str:
        scope = f", for {self.only_for} only" if self.only_for else ""
        return f"{self.variable} in {self.file or 'the environment'}{scope}"


def saved_file() -> Path:
    """Where `wavebook setup` saves its answers."""
    return user_config_path("wavebook") / "settings.env"


def saved_values() -> dict[str, str]:
    with _reading(saved_file()):
        values = dotenv_values(saved_file(), encoding="utf-8-sig", interpolate=False)
    return {variable: value for variable, value in values.items() if value}


def save_values(values: Mapping[str, str]) -> None:
    """Replaces the file at once, with one that only its owner can read."""
    file = saved_file().resolve()
    lines = [f"{name}={json.dumps(value, ensure_ascii=False)}\n" for name, value in values.items()]
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            new = Path(folder) / file.name
            new.touch(mode=0o600)
            new.write_text("".join(lines), encoding="utf-8")
            new.replace(file)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot write {file}: {error}") from None


def sources() -> Iterator[tuple[Path | None, Mapping[str, str | None]]]:
    """The one that wins comes first."""
    yield None, os.environ
    file = Path(".env").absolute()
    with _reading(file):
        values = dotenv_values(file, encoding="utf-8-sig")
    yield file, values
    yield saved_file(), saved_values()


def look_up(*variables: str) -> Found | None:
    """The first of these that is set, in the first source that has any. Files are read anew."""
    for file, values in sources():
        for variable in variables:
            if value := values.get(variable):
                return Found(variable, value, file, values.get(variable + ONLY_FOR))
    return None


def secret(variable: str) -> str:
    """Keys are read when used, and never enter the store."""
    return found.value if (found := look_up(variable)) else ""
