"""A model, with its server and its price."""

from functools import lru_cache
from urllib.parse import urlsplit

from pydantic import BaseModel

from config.errors import InputError
from config.knobs.server import Server
from config.money import Price
from config.network import is_loopback
from config.providers import Profile, profile
from config.settings import Found, look_up

CUSTOM = "custom"
# A server on the user's own machine takes few calls at once, and is slow over each.
_LOCAL_LIMITS = {"concurrency", "most_concurrency", "silence_seconds", "deadline_seconds"}


class Model(BaseModel, frozen=True):
    provider: str
    # Empty for `rehearsal` and for the default `local` model.
    name: str
    # These may change while a run lives; they are not the model's identity.
    base_url: str | None = None
    price: Price = Price()
    server: Server = Server()

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}" if self.name else self.provider

    @property
    def profile(self) -> Profile:
        return _profile(self)

    def price_between(self, start: float, end: float) -> Price:
        """A call that touches the peak is counted at the peak's price."""
        peak = self.profile.peak
        if peak and not peak.end(start, end):
            return self.price.scaled(self.price.off_peak_percent)
        return self.price

    @property
    def batch_price(self) -> Price:
        return self.price.scaled(self.profile.batch_percent or 100)

    @property
    def host(self) -> str:
        return urlsplit(self.base_url or "").netloc.lower()

    def find_key(self) -> Found | None:
        found = look_up(variable) if (variable := self.profile.key_variable) else None
        return found if found and found.only_for in (None, self.host) else None

    def api_keys(self) -> list[str]:
        """The variable may hold several, with commas between."""
        variable, found = self.profile.key_variable, self.find_key()
        keys = found.value.replace(",", " ").split() if found else []
        if not keys and self.profile.key_required:
            raise InputError(
                f"{self} needs a key: run `wavebook setup`, or set {variable} in the environment "
                "or in .env"
            )
        if not all(key.isascii() and key.isprintable() for key in keys):
            raise InputError(f"{variable} holds characters that no key has; copy it again")
        return list(dict.fromkeys(keys))


@lru_cache(maxsize=64)
def _profile(model: Model) -> Profile:
    """The provider's, with what the user has said of the server."""
    usual, server = profile(model.provider, model.name), model.server
    changes = server.model_dump(include={"limit_field", "thinking_tokens"}, exclude_none=True)
    changes["body"] = usual.body | server.body
    if model.provider == CUSTOM and model.price.free and is_loopback(model.base_url or ""):
        changes |= profile("ollama", "").model_dump(include=_LOCAL_LIMITS)
    return usual.model_copy(update=changes)
