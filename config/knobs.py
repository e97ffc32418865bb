"""The pipeline's knobs, as written in the --config file."""

from typing import Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from config.errors import InputError, first_problem


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Fertility(_Section):
    """Predicted output tokens per character of the source."""

    cjk_char: float = Field(gt=0, le=10)
    other_char: float = Field(gt=0, le=10)


class Chunker(_Section):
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


class Context(_Section):
    carryover_sentences: int = Field(default=3, ge=0, le=20)
    lookahead_sentences: int = Field(default=1, ge=0, le=20)


class Passes(_Section):
    fidelity: bool = True
    style: bool = True
    seam: bool = True


class Calls(_Section):
    """How calls are made. Nothing here changes a request, so a change resumes the run."""

    attempts: int = Field(default=3, ge=1, le=10)
    retry_seconds: float = Field(default=1.0, ge=0, le=60)
    # By default it comes from the provider's profile.
    deadline_seconds: float | None = Field(default=None, gt=0)


class Knobs(_Section):
    chunker: Chunker = Chunker()
    context: Context = Context()
    passes: Passes = Passes()
    calls: Calls = Calls()
    # A folder of templates that replace the bundled ones, relative to the config file.
    prompts: str | None = None

    def flat(self, only_chosen: bool = False) -> dict[str, object]:
        """The knobs that shape a request, by their dotted names."""
        sections = self.model_dump(include={"chunker", "context"}, exclude_unset=only_chosen)
        return {f"{part}.{k}": v for part, values in sections.items() for k, v in values.items()}

    @classmethod
    def parse(cls, text: str, file_name: str) -> Self:
        try:
            return cls.model_validate(yaml.safe_load(text) or {})
        except yaml.YAMLError as error:
            raise InputError(f"{file_name} is not YAML: {' '.join(str(error).split())}") from None
        except ValidationError as error:
            field, problem = first_problem(error)
            raise InputError(f"{file_name}: {field or 'the top level'}: {problem}") from None
