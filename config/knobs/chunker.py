"""How chapters are cut."""

from typing import Literal, Self

from pydantic import Field, model_validator

from config.knobs.section import Section


class Fertility(Section):
    """Predicted output tokens per character of the source."""

    cjk_char: float = Field(gt=0, le=10)
    other_char: float = Field(gt=0, le=10)


class Weights(Section):
    """How much the logical strategy minds each fault, in percent of the usual."""

    size: int = Field(default=100, ge=1, le=1000)
    boundary: int = Field(default=100, ge=0, le=1000)
    dialogue: int = Field(default=100, ge=0, le=1000)


class Chunker(Section):
    strategy: Literal["logical", "greedy"] = "logical"
    target_output_tokens: int = Field(default=2200, ge=20)
    min_output_tokens: int = Field(default=700, ge=0)
    hard_max_output_tokens: int = Field(default=3500, ge=20, le=16000)
    # By default it follows from the language data of the pair.
    fertility: Fertility | None = None
    weights: Weights = Weights()

    @property
    def least(self) -> int:
        """The size under which a chunk is undersized. A small target brings it down too."""
        return min(self.min_output_tokens, self.target_output_tokens // 2)

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.target_output_tokens > self.hard_max_output_tokens:
            raise ValueError("target_output_tokens is above hard_max_output_tokens")
        return self
