"""A model, with its server and its price."""

from pydantic import BaseModel

from config.errors import InputError
from config.money import Price
from config.providers import Profile, profile
from config.settings import secret

LOCAL = "local"
REHEARSAL = "rehearsal"
CUSTOM = "custom"


class Model(BaseModel, frozen=True):
    provider: str
    # Empty for `rehearsal` and for the default `local` model.
    name: str
    # The address and the price may change while a run lives; they are not the model's identity.
    base_url: str | None = None
    price: Price = Price()

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}" if self.name else self.provider

    @property
    def profile(self) -> Profile:
        return profile(self.provider, self.name)

    def key(self) -> str | None:
        variable = self.profile.key_variable
        key = secret(variable) if variable else None
        if key is None and self.profile.key_required:
            raise InputError(f"{self} needs a key: set {variable} in the environment or in .env")
        if key is not None and not (key.isascii() and key.isprintable()):
            raise InputError(f"{variable} holds characters that no key has; copy it again")
        return key
