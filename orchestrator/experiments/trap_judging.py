"""Judges read two translations of a trap, in both orders, and mark each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import regex

from config.errors import InputError
from config.recipe import Recipe
from orchestrator.experiments.traps import Placed
from prompts import wire
from prompts.prompt import Prompt
from prompts.render import render
from waves.language.folding import fold

TRAP, TRANSLATIONS = "# TRAP", "# TRANSLATIONS"
RIGHT, WRONG, BROKEN = "right", "wrong", "broken"
# A round is one judge's two votes, one in each order.
ROUNDS, ROUNDS_ON_A_SPLIT = 3, 5
# An answer takes a tenth of this. The rest is for a model that explains itself first.
_OUTPUT_LIMIT = 800
# A judge who has given this many answers, and none that counts, only costs money.
_MOST_VOID = 24
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")

# Takes the request and the number of the repeat. Gives "" if there is no answer.
Judge = Callable[[Prompt, int], str]
# A mark and a quotation for each text, in the order shown.
Answer = list[tuple[str, str]]


@dataclass(frozen=True)
class Vote:
    judge: str
    # The anchor's, then the arm's.
    marks: tuple[str, ...]
    quotes: tuple[str, ...]


@dataclass(frozen=True)
class TrapVotes:
    placed: Placed
    votes: Sequence[Vote]

    def scores(self, mark: str = RIGHT, without: str | None = None) -> tuple[float, float] | None:
        """For the anchor and the arm: 1 if most votes give the mark, 0 if not, a half on a tie.

        Every judge weighs the same, however many rounds fell to it.
        """
        by_judge: dict[str, list[Vote]] = defaultdict(list)
        for vote in self.votes:
            if vote.judge != without:
                by_judge[vote.judge].append(vote)

        def majority(side: int) -> float:
            share = fmean(
                fmean(vote.marks[side] == mark for vote in own) for own in by_judge.values()
            )
            return 0.5 if abs(share - 0.5) < 1e-9 else round(share)

        return (majority(0), majority(1)) if by_judge else None


def excerpt(placed: Placed, paragraphs: Sequence[str]) -> str:
    shown = placed.shown
    return " ".join(
        "[…] " * (index != shown[0] and index - 1 not in shown) + paragraphs[index]
        for index in shown
    )


def request(placed: Placed, source: str, texts: Sequence[str], recipe: Recipe) -> Prompt:
    trap = placed.trap
    facts = {"Passage": trap.passage, "Clue": trap.clue, "Right": trap.right, "Wrong": trap.wrong}
    sections = [
        [wire.SOURCE, *wire.quoted(source)],
        [TRAP, *wire.listed(f"{name}: {text}" for name, text in facts.items() if text)],
        [TRANSLATIONS, *wire.numbered(texts)],
        [wire.TASK, render("judge", recipe)],
    ]
    user = "\n\n".join(map("\n".join, sections))
    return Prompt(render("judge_role", recipe), user, _OUTPUT_LIMIT)


def poll(
    judges: Sequence[str], turn: int, ask: Callable[[str, int, int], Answer | None]
) -> list[Vote]:
    """The votes on one trap. `turn` says which judge begins.

    `ask` takes the judge, the number of the repeat, and the order: -1 shows the arm's text first.
    """
    votes: list[Vote] = []
    for count in range(ROUNDS_ON_A_SPLIT):
        if count == ROUNDS and _clear(votes):
            break
        judge, repeat = judges[(turn + count) % len(judges)], count // len(judges)
        forth, back = ask(judge, repeat, 1), ask(judge, repeat, -1)
        # One order alone would let a taste for the first text through.
        if forth and back:
            votes += (Vote(judge, *zip(*each, strict=True)) for each in (forth, back[::-1]))
    return votes


class Judges:
    def __init__(self, judges: Mapping[str, Judge], recipe: Recipe) -> None:
        self._judges, self._recipe = judges, recipe
        self._void: Counter[str] = Counter()
        self._heard: set[str] = set()

    def vote_on(self, placed: Placed, source: str, texts: tuple[str, str], turn: int) -> TrapVotes:
        """`texts` are the anchor's and the arm's."""

        def ask(judge: str, repeat: int, order: int) -> Answer | None:
            prompt = request(placed, source, texts[::order], self._recipe)
            answer = _read(self._judges[judge](prompt, repeat), texts[::order])
            if answer:
                self._heard.add(judge)
            elif judge not in self._heard:
                self._void[judge] += 1
                if self._void[judge] >= _MOST_VOID:
                    raise InputError(
                        f"none of the first {_MOST_VOID} answers of {judge} quotes and marks both "
                        "texts: choose another --judge, and the translations will be reused"
                    )
            return answer

        return TrapVotes(placed, poll(list(self._judges), turn, ask))


def _clear(votes: Sequence[Vote]) -> bool:
    """Whether all votes count, and at most one dissents about either text."""
    ayes = [sum(vote.marks[side] == RIGHT for vote in votes) for side in (0, 1)]
    return len(votes) == 2 * ROUNDS and all(min(each, len(votes) - each) <= 1 for each in ayes)


def _read(reply: str, texts: Sequence[str]) -> Answer | None:
    """None if a mark is missing, or the quoted words are not in their text."""
    lines = dict(filter(None, map(wire.read_numbered, wire.reply_lines(reply))))
    found = []
    for number, text in enumerate(texts, 1):
        quote, _, mark = lines.get(number, "").rpartition("|")
        pieces = list(filter(None, map(_letters, regex.split(r"…|\.\.\.", quote))))
        quoted = pieces and all(piece in _letters(text) for piece in pieces)
        if not quoted or _letters(mark) not in (RIGHT, WRONG, BROKEN):
            return None
        found.append((_letters(mark), quote.strip()))
    return found


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", fold(text))
