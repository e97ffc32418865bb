"""Whether a message needs its zone resolved: a logistic regression over its words and parts."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from orchestrator.timezones.message import Message

WEIGHTS = Path(__file__).with_name("weights.json")

Weights = Mapping[str, Sequence[float]]

# Russian endings mostly start after this many letters.
_STEM = 5
# Groups of words that act alike, so that a few hundred rows can teach all of them.
_CUES = {
    "asks": r"\?|\b(?:ли|чтоль|разве|whether)\b|^(?:is|are|was|do|does|did)\b",
    "which": r"\b(?:как(?:ой|ая|ое|ом|ому|ую)|чь[еяи]\w*|чей|сколько|который"
    r"|what|which|whose|how)\b",
    "request": r"\b(?:уточн|подскаж|напомни|скажи|поясн|сообщ"
    r"|clarif|confirm|tell|remind|know|check)",
    "zone_word": r"time ?zone|\btz\b|\bтз\b|тайм ?зон|часов\w+ пояс|временн\w+ зон|\boffset",
    "zone_or_belt": r"\bпояс(?:[аеу]|ом|ов|ах)?\b|\bzones?\b",
    "time_word": r"\bврем[яе]|\btimes?\b|\bчас|\bhours?\b",
    "whose_time": r"по (?:какому|чьему|своему)(?: (?:\w+ )?(?:врем|пояс)|\W*$)|чье время"
    r"|время\S* чье|whose time",
    "time_there": r"(?:the|current|local) time (?:\w+ )?(?:in|there)\b|time is it (?:in|for|there)"
    r"|который час (?:в|у)\b|(?=сейчас|у тебя|у вас).{,20}времени\b(?! на)|сейчас врем",
    "gap": r"разниц\w+ (?:во врем|с\b)|часов.{,12}(?:впереди|отста|разниц)|time difference"
    r"|(?:hours|far) (?:ahead|behind)",
    "either": r"\b(?:или|or)\b",
    "that": r"\b(?:это|that|this|these)\b",
    "theirs": r"\b(?:yours|mine|ours|своему|(?:мо|наш|ваш|тво)ему)\b",
    "means": r"в виду|\bверно|правильно|\bmean\b|\bright\b",
    "denies": r"\b(?:не|нет|no|not|nope)\b|n.t\b",
    "but": r"\b(?:но|хотя|хоть|однако|вместо|but|though|although|while|instead|rather|however)\b"
    r"|\S а ",
    "mistake": r"перепут|ошиб|неверн|думал|оказал|не то[тй]|разны|друго|wrong|mix|meant|thought"
    r"|assumed|different|actually",
    "travels": r"гуля|прогул|броди|ката[етл]|экскурс|путешеств|\bтур|\bгид|скуча|достав|поездк|шага"
    r"|\bез[дж]|\bед[уе]|пробк|погод",
    "lives": r"\b(?:я|мы|живу|нахожусь) (?:\w+ )?в\b|\b(?:i.?m|i am|live|based) in\b",
}
_GROUPS = {
    "on_zones": {"zone", "zone_word", "zone_or_belt", "whose_time", "time_there", "gap"},
    "zone_or_by_place": {"zone", "by_place"},
    "wants": {"asks", "which", "request"},
    "objects": {"denied", "mistake", "but"},
}


class Trigger(StrEnum):
    NONE = "none"
    EXPLICIT = "explicit_tz"
    QUESTION = "clarification_question"
    CONFLICT = "conflict"


def features(message: Message, recent: Sequence[Message]) -> list[str]:
    tokens = ["^", *_tokens(message), "$"]
    facts = sorted(_facts(message))
    found = {*tokens, *map(" ".join, pairwise(tokens)), *facts}
    found.update(map("&".join, combinations(facts, 2)))
    # What came before matters only for what the message itself says of zones.
    if {"on_zones", "place"}.intersection(facts):
        if any(earlier.clocks for earlier in recent):
            found.update(f"after_clock&{fact}" for fact in facts)
        if recent and "?" in recent[-1].text:
            found.update(f"after_question&{fact}" for fact in facts)
    return sorted(found)


def _tokens(message: Message) -> list[str]:
    """Words, with every time, day and zone replaced by its kind."""
    text = message.folded
    parts = [
        *((span, "CLOCK") for span in message.clocks),
        *((span, "DAY") for span in (*message.days, *message.delays)),
        *((span, "PLACE" if span.kind == "place" else "ZONE") for span in message.mentions),
    ]
    for span, kind in sorted(parts, key=lambda part: -part[0].start):
        preposition = "по" * text.startswith("по ", span.start)
        text = f"{text[: span.start]} {preposition} {kind} {text[span.end :]}"
    return [token[:_STEM] for token in re.findall(r"[^\W\d]+|[?,]", text)]


def _facts(message: Message) -> set[str]:
    mentions, words = message.mentions, [token for token in _tokens(message) if token.islower()]
    zoned = any(mention.kind != "place" for mention in mentions)
    facts = {
        "clock": bool(message.clocks),
        "beside": bool(message.beside),
        "zone": zoned,
        "place": bool(mentions) and not zoned,
        "by_place": any(m.kind == "place" and m.said.lower().startswith("по ") for m in mentions),
        "several": len({mention.zones for mention in mentions}) > 1,
        "named_last": any(not re.search(r"\w", message.folded[m.end :]) for m in mentions),
        "denied": any(mention.denied for mention in mentions),
        "little_else": len(words) < 4,
        "nothing_named": not mentions,
        "only_named": bool(mentions) and not any(len(word) > 3 for word in words),
    }
    cues = {cue for cue, pattern in _CUES.items() if re.search(pattern, message.folded)}
    found = cues | {fact for fact, holds in facts.items() if holds}
    return found | {group for group, members in _GROUPS.items() if found & members}


def probabilities(present: Iterable[str], weights: Weights) -> list[float]:
    """One for each trigger, in their order."""
    rows = [weights[feature] for feature in present if feature in weights]
    scores = [sum(row[index] for row in rows) for index in range(len(Trigger))]
    powers = [math.exp(score - max(scores)) for score in scores]
    return [power / sum(powers) for power in powers]


@cache
def _shipped() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_bytes())
    return weights


def classify(
    message: Message, recent: Sequence[Message], weights: Weights | None = None
) -> tuple[Trigger, float]:
    chances = probabilities(features(message, recent), weights or _shipped())
    return max(zip(Trigger, chances, strict=True), key=lambda pair: pair[1])
