"""The frozen settings of a run: everything that decides what is asked of which model."""

from typing import Literal

from pydantic import BaseModel

from config.knobs import Knobs
from config.languages import Pair, language
from config.models import REHEARSAL, Model

Role = Literal["draft", "editor"]


class Recipe(BaseModel, frozen=True):
    source: str
    target: str
    draft: Model
    editor: Model
    brief: str = ""
    knobs: Knobs = Knobs()
    # The knobs that the user set. The others hold the defaults of the release that made the run.
    chosen: tuple[str, ...] = ()
    # The text of each overridden template, since workers share no disk.
    templates: dict[str, str] = {}

    @property
    def pair(self) -> Pair:
        return Pair(language(self.source), language(self.target))

    @property
    def rehearsal(self) -> bool:
        return self.draft.provider == REHEARSAL

    def model(self, role: Role) -> Model:
        return self.draft if role == "draft" else self.editor
