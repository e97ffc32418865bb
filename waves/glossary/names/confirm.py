"""The model's part: it is shown pairs of names in context, and says which are one person."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

import regex

from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render_alone

QUESTIONS_PER_REQUEST = 30
_QUOTED = 120
_ANSWER = regex.compile(r"(?i)\W*(?:(yes|same|да)|(no|different|нет))\b")


class Question(TypedDict):
    a: str
    a_quote: str
    b: str
    b_quote: str


def quotation(text: str, start: int, end: int) -> str:
    """The name at text[start:end], marked, with what stands around it."""
    before, after = text[max(start - _QUOTED, 0) : start], text[end : end + _QUOTED]
    return f"{before}⟦{text[start:end]}⟧{after}"


def request(questions: Sequence[Question], templates: Mapping[str, str] | None = None) -> Prompt:
    """`templates` are a run's overrides."""
    lines = ["# PAIRS"]
    for number, question in enumerate(questions, 1):
        lines.append(wire.one_line(f"[{number}] {question['a']} | {question['b']}"))
        lines += wire.quoted(question["a_quote"]) + wire.quoted(question["b_quote"])
    task = render_alone("names", templates or {}, count=len(questions))
    return Prompt(
        system=render_alone("names_role", templates or {}),
        user="\n".join([*lines, "", wire.TASK, task]),
        output_limit=200 + 12 * len(questions),
    )


def judge(questions: Sequence[Question], reply: str) -> list[bool | None]:
    """None for a pair that the reply skips, is unsure of, or answers in both ways."""
    answers: list[set[bool]] = [set() for _ in questions]
    for number, text in filter(None, map(wire.read_numbered, wire.reply_lines(reply))):
        if 1 <= number <= len(questions) and (answer := _ANSWER.match(text)):
            answers[number - 1].add(answer[1] is not None)
    return [said.pop() if len(said) == 1 else None for said in answers]
