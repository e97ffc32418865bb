"""What the user knows of a server, where its provider's profile does not."""

from typing import Literal, get_args

from pydantic import Field, JsonValue, field_validator

from config.knobs.section import Section

LimitField = Literal["max_tokens", "max_completion_tokens", "max_output_tokens", "max_new_tokens"]
LIMIT_FIELDS = get_args(LimitField)
# The instructions alone would nearly fill a smaller context window.
SMALLEST_CONTEXT = 2048
# Replies are read, and their worst case is reserved, by what these say.
_OWN_FIELDS = {"model", "messages", "system", "stream", "n", "best_of", *LIMIT_FIELDS}


class Server(Section):
    """It describes the same models as --base-url. A change resumes the run."""

    # Fields added to every request. A null takes out one that the profile would send.
    body: dict[str, JsonValue] = Field(default_factory=dict)
    limit_field: LimitField | None = None
    # Without these two, they are learnt from the server's answers.
    thinking_tokens: int | None = Field(default=None, ge=0, le=100_000)
    context_tokens: int | None = Field(default=None, ge=SMALLEST_CONTEXT)

    @field_validator("body")
    @classmethod
    def _only_extras(cls, body: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if own := sorted(body.keys() & _OWN_FIELDS):
            raise ValueError(f"Wavebook sets {own[0]} itself")
        return body

    def __hash__(self) -> int:
        return hash((len(self.body), self.limit_field, self.thinking_tokens, self.context_tokens))
