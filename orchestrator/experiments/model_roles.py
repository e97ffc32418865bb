"""The models of an experiment. A model favours its own kin, so no judge may have any in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from config.errors import InputError
from config.models import Model
from config.resolve import resolve_models

_MOST_JUDGES = 5
# By the model's name, since one host serves many makers.
_FAMILIES = {
    "DeepSeek": "deepseek",
    "Anthropic": "claude",
    "OpenAI": r"gpt|openai|^o\d",
    "Google": "gemini|gemma",
    "Mistral": "stral|xtral",
    "Zhipu": "glm",
    "Qwen": "qwen|qwq",
    "Meta": r"llama",
    "xAI": "grok",
    "Moonshot": "kimi|moonshot",
    "Cohere": "command|aya",
}


@dataclass(frozen=True)
class ModelRoles:
    draft: Model
    editor: Model
    rival: Model
    miner: Model
    judges: Sequence[Model]

    @property
    def non_judges(self) -> list[Model]:
        return list(dict.fromkeys([self.draft, self.editor, self.rival, self.miner]))


def family(model: Model) -> str:
    """A name that is not known is a family of its own."""
    name = model.name.lower()
    return next((each for each, pattern in _FAMILIES.items() if re.search(pattern, name)), name)


def resolve_roles(names: list[str], base_url: str | None, price: str | None) -> ModelRoles:
    """`names` are in the order of the fields of `ModelRoles`."""
    draft, editor, rival, miner, *judges = models = resolve_models(names, base_url, price)
    roles = ModelRoles(draft, editor, rival, miner, judges)
    if len({model.profile.pretend for model in models}) > 1:
        raise InputError("a rehearsal cannot be mixed with a real model")
    if specialist := next((model for model in models if model.profile.specialist), None):
        raise InputError(f"{specialist} only translates, and an experiment needs more of a model")
    if len(judges) > _MOST_JUDGES:
        raise InputError(f"there are votes for {_MOST_JUDGES} judges at most")
    for index, judge in enumerate(judges):
        for other in (*roles.non_judges, *judges[:index]):
            if family(other) == family(judge):
                raise InputError(
                    f"the judge {judge} is of one family with {other}: each judge must be of "
                    "another than the translators, the trap miner and the other judges"
                )
    return roles
