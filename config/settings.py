"""Where this installation keeps its state, read from the environment or ./.env."""

import os
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="WAVEBOOK_", env_file=".env", env_ignore_empty=True, extra="ignore"
    )

    home: Path = Field(default_factory=lambda: user_data_path("wavebook"))
    redis_url: str | None = None
    database_url: str | None = None
    flower_password: str | None = None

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


def secret(variable: str) -> str:
    """A key from the environment or ./.env. Keys are read when used, and never stored."""
    value = os.environ.get(variable) or dotenv_values(".env", encoding="utf-8-sig").get(variable)
    return value or ""
