"""Tells which pass a request belongs to. As with a real model, the request is all there is."""

from collections.abc import Mapping

from prompts import wire
from prompts.render import fixed_wording
from waves.passes.order import PASSES, AnyPass

Sections = Mapping[str, list[str]]


def read_sections(request: str) -> Sections:
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in filter(None, request.split("\n")):
        if line.startswith("# "):
            lines = sections[line] = []
        else:
            lines.append(line)
    return {title: lines for title, lines in sections.items() if lines}


def pass_of(sections: Sections) -> AnyPass | None:
    """Of the passes that ask about its last section, the one whose template best fits its task.

    So a task that the user has reworded is still answered in the right form.
    """
    task = "\n".join(sections.get(wire.TASK, []))

    def fit(each: AnyPass) -> int:
        return sum(len(words) for words in fixed_wording(each.name) if words in task)

    for title in reversed(list(sections)):
        if askers := [each for each in PASSES.values() if each.reply_form.section == title]:
            return max(askers, key=fit)
    return None
