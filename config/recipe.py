"""The frozen settings of a run: everything that decides what is asked of which model."""

from functools import lru_cache
from typing import Literal

from pydantic import BaseModel

from config.knobs import Knobs
from config.languages import Pair, language, transcriptions_into
from config.models import Model

Role = Literal["draft", "editor"]
# Each draw has this many sample numbers to itself, for its reruns.
SAMPLES_A_DRAW = 10**6


class Recipe(BaseModel, frozen=True):
    source: str
    target: str
    draft: Model
    editor: Model
    # Drafts what `draft` will not or cannot.
    fallback: Model | None = None
    brief: str = ""
    knobs: Knobs = Knobs()
    # The knobs that the user set. The others hold the defaults of the release that made the run.
    chosen: tuple[str, ...] = ()
    # The text of each overridden template, since workers share no disk.
    templates: dict[str, str] = {}
    # Runs of different draws share no reply. An experiment repeats its anchor in a second one.
    draw: int = 0
    # Imported chapters are read beside their translation. Other runs pay nothing for them.
    learning: bool = False

    @property
    def first_sample(self) -> int:
        return self.draw * SAMPLES_A_DRAW

    @property
    def pair(self) -> Pair:
        return Pair(language(self.source), language(self.target))

    @property
    def rehearsal(self) -> bool:
        return self.draft.profile.pretend

    @property
    def transcription(self) -> str | None:
        """The system that names are held to, or None for the user's own forms."""
        pair = self.pair
        usual = pair.source.transcriptions.get(pair.target.code)
        chosen = self.knobs.glossary.transcription or usual
        return chosen if chosen in transcriptions_into(pair.target.code) else None

    def model(self, role: Role) -> Model:
        return self.draft if role == "draft" else self.editor


@lru_cache(maxsize=256)
def parse_recipe(stored: str) -> Recipe:
    """A run's jobs then all have the same object, which caches know at a glance."""
    return Recipe.model_validate_json(stored)


class Redo(BaseModel, frozen=True):
    """What holds for this once, when a part of a book is translated again."""

    # A digest of which part it is.
    asked: str
    draft: Model
    editor: Model
    note: str
    # No reply was stored under this sample number before.
    sample: int

    def applied(self, recipe: Recipe) -> Recipe:
        brief = "\n\n".join(filter(None, (recipe.brief, self.note)))
        update = {"draft": self.draft, "editor": self.editor, "brief": brief}
        return recipe.model_copy(update=update)

    def repeats(self, other: "Redo") -> bool:
        return self == other.model_copy(update={"sample": self.sample})
