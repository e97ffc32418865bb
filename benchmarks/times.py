"""Scores the time-zone resolver, with no model, on messages that it was not trained on.

    python -m benchmarks.times [FOLDER] [--misses]

FOLDER holds the public sets. They have no trigger labels, so each gets those that its own
labels imply.
"""

import json
import re
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from benchmarks.train_trigger import NOW, rows
from orchestrator.timezones.choose_zone import resolve
from orchestrator.timezones.zones import by_name, year_of_offsets

# No message names this zone, so the user's zone cannot pass for a right answer.
USER = ZoneInfo("Pacific/Chatham")
AMBIGUOUS = -10000
ZONED = {"explicit_tz", "conflict"}


def report(name, outcomes):
    """`outcomes` are (verdict, what to show if it is not right)."""
    counts = Counter(verdict for verdict, _ in outcomes)
    others = "".join(f", {n} {verdict}" for verdict, n in counts.items() if verdict != "right")
    share = counts["right"] / len(outcomes)
    print(f"{name}: {counts['right']} of {len(outcomes)} right ({share:.1%}){others}")
    if "--misses" in sys.argv:
        print(*(f"    {v}: {shown}\n" for v, shown in outcomes if v != "right"), sep="", end="")


def trigger_outcome(texts, expected, user=USER):
    trigger = resolve(texts[-1], NOW, user, texts[:-1]).trigger
    return "right" if trigger in expected else "wrong", f"{trigger}: {texts}"


def held_out():
    triggers, sources = [], []
    for texts, row in rows("held_out"):
        label, zone = row["trigger_type"], by_name(row["source_tz"])
        # A row does not say where the user is. One that is no conflict has them in its zone.
        user = zone if zone and label == "explicit_tz" else USER
        triggers.append(trigger_outcome(texts, {label}, user))
        if zone:
            source = resolve(texts[-1], NOW, USER, texts[:-1]).source
            answer = source and year_of_offsets(source, NOW)
            sources.append((verdict(answer, [year_of_offsets(zone, NOW)]), (str(source), texts)))
    report("Held out, trigger", triggers)
    report("Held out, source zone", sources)


def verdict(answer, expected):
    if answer is None:
        return "unknown" if expected else "right"
    return "right" if answer in expected else "wrong"


def offsets(row):
    """In minutes. None are expected of a text with no zone, or with an ambiguous one."""
    found = re.findall(r'"utcoffsetmins": "?(-?\d+)', json.dumps(row["results"]).lower())
    return [int(each) for each in found]


def offset_outcome(row):
    now = datetime.fromisoformat(row["reference"] or NOW.isoformat()).replace(tzinfo=UTC)
    result = resolve(row["text"], now, USER)
    expected = [each for each in offsets(row) if each != AMBIGUOUS]
    if result.source in (None, USER):
        return verdict(None, expected), (offsets(row), row["text"])
    moment = result.times[0] if result.times else now.astimezone(result.source)
    answer = moment.utcoffset() // timedelta(minutes=1)
    outcome = verdict(answer, expected)
    if outcome == "wrong" and not expected and offsets(row):
        outcome = "wrong (answered where the set says ambiguous)"
    elif outcome == "wrong" and moment.dst() and answer - 60 in expected:
        outcome = "wrong (summer time where the set has standard time)"
    return outcome, (answer, offsets(row), row["text"])


def public(folder):
    def load(name):
        text = (folder / f"{name}.jsonl").read_text(encoding="utf-8")
        return [json.loads(line) for line in text.splitlines()]

    # Every row of these two asks for a zone, for the time in one, or for a conversion.
    for name, expected in (
        ("en_clinc_timezone", {"clarification_question"}),
        ("en_slurp_datetime", {"clarification_question", *ZONED}),
    ):
        report(f"{name}, trigger", [trigger_outcome([r["text"]], expected) for r in load(name)])
    outcomes = []
    for row in load("ru_nerel_timezone_paragraphs"):
        timed = any(span["type"] == "TIME" for span in row["spans"])
        outcomes.append(trigger_outcome([row["text"]], ZONED if timed else {"none"}))
    report("ru_nerel_timezone_paragraphs, trigger", outcomes)
    found = load("en_recognizers_timezone")
    outcomes = [trigger_outcome([r["text"]], ZONED if offsets(r) else {"none"}) for r in found]
    report("en_recognizers_timezone, trigger", outcomes)
    report("en_recognizers_timezone, offset", [offset_outcome(row) for row in found])


if __name__ == "__main__":
    held_out()
    for argument in sys.argv[1:]:
        if argument != "--misses":
            public(Path(argument))
