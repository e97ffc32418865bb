"""The pipeline's knobs, as written in the --config file."""

from typing import Literal, Self

import yaml
from pydantic import Field, ValidationError

from config.errors import InputError, first_problem
from config.knobs.calls import Calls
from config.knobs.chunker import Chunker, Fertility
from config.knobs.leave_out import LeaveOut
from config.knobs.section import Section
from config.knobs.server import Server

__all__ = ["Calls", "Chunker", "Fertility", "Knobs", "LeaveOut"]


class Context(Section):
    # What the editor sees of a neighbour's translation. `final` takes a chapter's chunks in order.
    carryover: Literal["source", "draft", "final"] = "draft"
    carryover_sentences: int = Field(default=3, ge=0, le=20)
    lookahead_sentences: int = Field(default=1, ge=0, le=20)
    scene_state: bool = True


class Editing(Section):
    mode: Literal["diff", "rewrite"] = "diff"
    # What one request may change, and how much it reads around that.
    unit: Literal["chunk", "chapter"] = "chunk"
    window: Literal["neighbours", "scene", "chapter"] = "neighbours"


class Glossary(Section):
    # By default, the usual system of the language pair.
    transcription: (
        Literal["palladius", "polivanov", "kontsevich", "pinyin", "hepburn", "revised", "own"]
        | None
    ) = None


class Passes(Section):
    # `all` also reads the chapters that were translated unread.
    read: bool | Literal["all"] = True
    names: bool = True
    fidelity: bool = True
    style: bool = True
    terms: bool = True
    seam: bool = True
    # By default, in the chapters whose source has a line a sentence.
    reflow: bool | None = None
    typography: bool = True
    # In Russian, speech in quotes gets its own paragraph and a dash. It takes no call.
    dialogue: bool = True
    # Translator's notes.
    footnotes: bool = False


class Knobs(Section):
    chunker: Chunker = Chunker()
    context: Context = Context()
    editing: Editing = Editing()
    glossary: Glossary = Glossary()
    passes: Passes = Passes()
    leave_out: LeaveOut = LeaveOut()
    calls: Calls = Calls()
    server: Server = Server()
    # A folder of templates that replace the bundled ones, relative to the config file.
    prompts: str | None = None

    def flat(self, only_chosen: bool = False) -> dict[str, object]:
        """The knobs that shape a request, by their dotted names."""
        shaping = {"chunker", "context", "editing", "glossary", "passes"}
        sections = self.model_dump(include=shaping, exclude_unset=only_chosen)
        return {f"{part}.{k}": v for part, values in sections.items() for k, v in values.items()}

    @classmethod
    def parse(cls, text: str, file_name: str) -> Self:
        try:
            return cls.model_validate(yaml.safe_load(text) or {})
        except ValidationError as error:
            field, problem = first_problem(error)
            raise InputError(f"{file_name}: {field or 'the top level'}: {problem}") from None
        # A date such as 2026-13-45 raises a ValueError.
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            raise InputError(f"{file_name} is not YAML: {' '.join(str(error).split())}") from None
