"""Decides which zone a message's times are in, and what instants they are."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from orchestrator.timezones.message import Message, read
from orchestrator.timezones.moments import Moment, moment_of, out_of_season, zone_doubt
from orchestrator.timezones.zone_classifier import Trigger, classify
from orchestrator.timezones.zone_mentions import Mention
from orchestrator.timezones.zones import distinct, year_of_offsets

RECENT_MESSAGES = 5
# Ceilings on the confidence. They rank the kinds of answer, and are not measured frequencies.
_BY_RULES, _DOUBTFUL, _UNKNOWN = 0.6, 0.6, 0.3
_CORRECTS = re.compile(r"\b(?:нет|ой|точнее|ошиб\w+|перепутал\w?|в виду|no|oops|meant|actually)\b")
_WHEREABOUTS = re.compile(r"\b(?:во?|из|in|from|i.?m on|у меня) $")

# Given the conversation and the times under discussion: a zone and a confidence, or nothing.
Adviser = Callable[[Sequence[str], Sequence[str]], tuple[tzinfo, float] | None]


@dataclass(frozen=True)
class Resolution:
    trigger: Trigger
    source: tzinfo | None
    confidence: float
    times: list[datetime]
    # What was assumed, and the choices wherever a time was left out.
    notes: list[str]


def resolve(
    text: str,
    now: datetime,
    user_zone: tzinfo,
    recent: Sequence[str] = (),
    adviser: Adviser | None = None,
) -> Resolution:
    """`recent` is the messages before this one, oldest first."""
    now = now.astimezone(user_zone)
    message = read(text, now)
    earlier = [read(each, now) for each in recent[-RECENT_MESSAGES:]]
    trigger, confidence = _trigger(message, earlier, now, user_zone)
    timed = _timed(message, earlier, trigger)

    if trigger is Trigger.NONE:
        source: Mention | None = Mention(0, 0, "own", (user_zone,))
    elif trigger is not Trigger.QUESTION:
        source = _stated(message, now, disputed=trigger is Trigger.CONFLICT)
    elif advice := adviser and adviser(
        [each.text for each in (*earlier, message)], list(map(timed.quote, timed.clocks))
    ):
        source, confidence = Mention(0, 0, "zone", (advice[0],)), advice[1]
    else:
        source = _answer(message, earlier, timed, now)
        confidence = min(confidence, _BY_RULES)

    source = source or Mention(0, 0, "unknown")
    # A correction, or an answer to a question, replaces the zones written beside the times.
    overrides = (
        bool(source.zones)
        and (timed is not message or trigger is Trigger.QUESTION)
        and len(timed.beside) < 2
    )
    moments = _moments(timed, source, overrides, now)
    times = [moment.choices[0] for moment in moments if moment.usable]
    times += [(now.astimezone(UTC) + delay.length).astimezone(user_zone) for delay in timed.delays]
    notes = list(dict.fromkeys(moment.explain() for moment in moments if moment.doubt))
    if trigger is Trigger.NONE and message.clocks:
        notes += _other_zones(message, earlier, now, user_zone)
    if len(source.zones) != 1:
        listed = " or ".join(map(str, source.zones))
        notes = notes or [f"{zone_doubt(source)}: {listed}".removesuffix(": ")]
        return Resolution(trigger, None, min(confidence, _UNKNOWN), times, notes)
    confidence = min(confidence, _DOUBTFUL) if notes else confidence
    # "PDT" in January is an offset that the zone does not have then.
    zone = source.zones[0]
    seasonal = out_of_season((times[0] if times else now).astimezone(zone), source)
    return Resolution(trigger, seasonal[0].tzinfo if seasonal else zone, confidence, times, notes)


def _trigger(
    message: Message, earlier: Sequence[Message], now: datetime, user_zone: tzinfo
) -> tuple[Trigger, float]:
    trigger, confidence = classify(message, earlier)
    source = _stated(message, now)
    if trigger is Trigger.NONE and message.clocks and source and source.kind != "place":
        # A zone in plain sight is never replaced by the user's.
        return Trigger.EXPLICIT, _BY_RULES
    # The classifier does not know where the user is. «Московское время», said in Tbilisi of no
    # time in particular, sets one zone against the other.
    if (
        trigger is Trigger.EXPLICIT
        and source
        and not message.clocks
        and re.search(r"врем|time\b", source.said.lower())
        and len(distinct([*source.zones, user_zone], now)) > len(source.zones) > 0
    ):
        return Trigger.CONFLICT, confidence
    return trigger, confidence


def _timed(message: Message, earlier: Sequence[Message], trigger: Trigger) -> Message:
    """The message whose times are meant. «Это по Москве?» is about the last one that had any."""
    if trigger is Trigger.NONE or message.clocks or message.delays:
        return message
    last = next((each for each in reversed(earlier) if each.clocks), message)
    # After «15:00 мск», «у меня UTC+4» does not move the meeting.
    revisits = trigger is Trigger.QUESTION or _CORRECTS.search(message.folded)
    return last if revisits or not last.beside else message


def _stated(message: Message, now: datetime, disputed: bool = False) -> Mention | None:
    """The zone that a message gives for its times, if it settles on one."""
    beside = list(message.beside.values())
    if beside and not disputed:
        return next((mention for mention in beside if mention.zones), beside[0])
    named = [mention for mention in message.mentions if not mention.denied]
    # In «я в Тбилиси, но давай по Москве» the first place is only where somebody is.
    telling = [m for m in named if not _WHEREABOUTS.search(message.folded[: m.start][-24:])]
    if disputed:
        telling += beside
    else:
        telling = [mention for mention in named if mention.kind != "place"] or telling or named
    return _agreed(telling, now)


def _agreed(mentions: Sequence[Mention], now: datetime) -> Mention | None:
    clocks = {tuple(year_of_offsets(zone, now) for zone in each.zones) for each in mentions}
    return mentions[0] if len(clocks) == 1 else None


def _answer(
    question: Message, earlier: Sequence[Message], timed: Message, now: datetime
) -> Mention | None:
    """Without a model: the zone given with the time, else the one asked about, else the last."""
    if timed is not question and timed.beside:
        return _stated(timed, now)
    # «А по Москве это сколько?» names the zone to convert to, not the one that was meant.
    converts = timed.clocks and re.search(r"\b(?:сколько|what)\b", question.folded)
    if converts and question.beside:
        return _stated(question, now)
    if question.mentions and not converts:
        return _agreed(
            [mention for mention in question.mentions if not mention.denied] or question.mentions,
            now,
        )
    stated = (_stated(each, now) for each in reversed(earlier) if "?" not in each.text)
    return next((mention for mention in stated if mention and mention.kind == "zone"), None)


def _other_zones(
    message: Message, earlier: Sequence[Message], now: datetime, user_zone: tzinfo
) -> list[str]:
    """A warning, when a time without a zone follows times that had another."""
    named = [*(m for each in earlier for m in each.beside.values()), *message.mentions]
    others = [m for m in named if len(distinct([user_zone, *m.zones], now)) > 1]
    return [f"your zone was assumed, although «{m.said}» was mentioned" for m in others[-1:]]


def _moments(message: Message, source: Mention, overrides: bool, now: datetime) -> list[Moment]:
    moments: list[Moment] = []
    for index, clock in enumerate(message.clocks):
        # In «с 15 до 17 мск» the zone comes after the times that it covers.
        following = (message.beside[c] for c in message.clocks[index:] if c in message.beside)
        mention = source if overrides else next(following, source)
        began = moments[-1] if clock.ends_range and moments else None
        after = began.choices[0] if began and began.usable else None
        moments.append(moment_of(message, clock, mention, now, after))
    return moments
