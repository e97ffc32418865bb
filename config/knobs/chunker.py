"""How chapters are cut."""

from typing import Self

from pydantic import Field, model_validator

from config.knobs.section import Section


class Fertility(Section):
    """Predicted output tokens per character of the source."""

    cjk_char: float = Field(gt=0, le=10)
    other_char: float = Field(gt=0, le=10)


class Chunker(Section):
    target_output_tokens: int = Field(default=2200, ge=20)
    min_output_tokens: int = Field(default=700, ge=0)
    hard_max_output_tokens: int = Field(default=3500, ge=20, le=16000)
    # By default it follows from the language data of the pair.
    fertility: Fertility | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.target_output_tokens > self.hard_max_output_tokens:
            raise ValueError("target_output_tokens is above hard_max_output_tokens")
        return self
