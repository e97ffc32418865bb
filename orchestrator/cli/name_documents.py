"""Reads documents for the name grouper, and puts its pairs to a model if there is one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from pydantic import BaseModel, model_validator

from config.errors import WavebookError
from orchestrator.files.json_lines import read_rows
from prompts.prompt import Prompt
from waves.glossary.names import confirm
from waves.glossary.names.comparison import CERTAIN
from waves.glossary.names.links import standing
from waves.glossary.names.text_mentions import Document, Group
from workers.llm.reply import COMPLETE, CallError, Reply

_MOST_MENTION_CHARACTERS = 300
_REQUESTS_AT_ONCE = 8


class _Span(BaseModel):
    start: int
    end: int


class Record(BaseModel):
    text: str
    mentions: list[_Span]

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [(span.start, span.end) for span in self.mentions]

    @model_validator(mode="after")
    def _within_text(self) -> Self:
        for index, (start, end) in enumerate(self.spans):
            where = f"mention {index}, from {start} to {end},"
            if not 0 <= start < end <= len(self.text):
                raise ValueError(f"{where} is no part of a text of {len(self.text)} characters")
            if end - start > _MOST_MENTION_CHARACTERS:
                raise ValueError(f"{where} is over {_MOST_MENTION_CHARACTERS} characters")
        return self


def read_documents(path: Path) -> list[Record]:
    return [record for _, record in read_rows(path, Record)]


class PairSettler:
    """Settles the grouper's pairs, and counts those that were left to its rules."""

    def __init__(self, ask: Callable[[Prompt], Reply] | None = None) -> None:
        self._ask = ask
        self.unanswered = 0
        self.trouble = "the model left some open" if ask else "no --model was given"

    def groups(self, document: Document) -> list[Group]:
        links = document.candidates()
        repeats = [link for link in links if link.confidence == CERTAIN]
        doubtful = [link for link in links if link.confidence < CERTAIN]
        questions, size = list(map(document.question, doubtful)), confirm.QUESTIONS_PER_REQUEST
        batches = [questions[start : start + size] for start in range(0, len(questions), size)]
        with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as pool:
            answers = [answer for batch in pool.map(self._answers, batches) for answer in batch]
        self.unanswered += answers.count(None)
        return document.groups(repeats + standing(doubtful, answers))

    def _answers(self, questions: list[confirm.Question]) -> list[bool | None]:
        try:
            if (ask := self._ask) and (reply := ask(confirm.request(questions))).finish == COMPLETE:
                return confirm.judge(questions, reply.text)
        except WavebookError as error:
            self.trouble = f"the model did not answer ({error})"
            if not isinstance(error, CallError):
                self._ask = None
        return [None] * len(questions)
