"""The order of a request: from what every call shares to what only this one has."""

from collections.abc import Sequence
from dataclasses import dataclass

from prompts import wire


@dataclass(frozen=True)
class Prompt:
    # The role and the brief. This is the stable prefix that is warmed before a fan-out.
    system: str
    user: str
    output_limit: int


@dataclass(frozen=True)
class Passage:
    """The parts of a user message. The task is last, so passes over one chunk share the rest."""

    glossary: Sequence[str]
    scene: Sequence[str]
    before: str
    after: str
    source: Sequence[str | None]
    task: str
    before_translated: str = ""
    after_translated: str = ""
    translation: Sequence[str | None] = ()
    story: Sequence[str] = ()

    def render(self) -> str:
        sections = [
            (wire.STORY, wire.listed(self.story)),
            (wire.GLOSSARY, wire.listed(sorted(self.glossary))),
            (wire.SCENE, wire.listed(self.scene)),
            (wire.BEFORE, wire.quoted(self.before)),
            (wire.BEFORE_TRANSLATED, wire.quoted(self.before_translated)),
            (wire.AFTER, wire.quoted(self.after)),
            (wire.AFTER_TRANSLATED, wire.quoted(self.after_translated)),
            (wire.SOURCE, wire.numbered(self.source)),
            (wire.TRANSLATION, wire.numbered(self.translation)),
            (wire.TASK, [self.task]),
        ]
        return "\n\n".join("\n".join([title, *lines]) for title, lines in sections if lines)
