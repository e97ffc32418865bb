"""Trains the time-zone trigger, and writes the weights that Wavebook ships.

    python -m benchmarks.train_trigger [--cross-validate]

The same rows give the same file. Features and settings are chosen by cross-validation on the
training rows, never on the held-out ones.
"""

import csv
import json
import sys
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from orchestrator.timezones.message import read
from orchestrator.timezones.zone_classifier import WEIGHTS, Trigger, features, probabilities

NOW = datetime(2026, 1, 14, 9, tzinfo=UTC)
EPOCHS, RATE, DECAY, FOLDS = 20, 0.1, 0.01, 5


def rows(name):
    """Each row with its messages. In a phrase, ` || ` parts earlier messages from the last."""
    path = Path(__file__).with_name("time_messages") / f"{name}.csv"
    with path.open(encoding="utf-8", newline="") as file:
        return [(row["phrase"].split(" || "), row) for row in csv.DictReader(file)]


def examples():
    found = []
    for texts, row in rows("train"):
        *recent, message = (read(text, NOW) for text in texts)
        found.append((features(message, recent), list(Trigger).index(row["trigger_type"])))
    return found


def train(examples):
    """Stochastic gradient descent on the log loss. A feature of only one row is left out."""
    counts = Counter(feature for present, _ in examples for feature in present)
    weights = {feature: [0.0] * len(Trigger) for feature in sorted(counts) if counts[feature] > 1}
    order, random = list(examples), Random(0)
    for epoch in range(EPOCHS):
        rate = RATE * (1 - epoch / EPOCHS)
        random.shuffle(order)
        for present, label in order:
            chances = probabilities(present, weights)
            for row in filter(None, map(weights.get, present)):
                for index, chance in enumerate(chances):
                    row[index] -= rate * (chance - (index == label) + DECAY * row[index])
    return {feature: [round(each, 2) + 0.0 for each in row] for feature, row in weights.items()}


def cross_validate(examples):
    right = 0
    for fold in range(FOLDS):
        weights = train([each for index, each in enumerate(examples) if index % FOLDS != fold])
        for present, label in examples[fold::FOLDS]:
            chances = probabilities(present, weights)
            right += chances[label] == max(chances)
    return right


def main():
    found = examples()
    if "--cross-validate" in sys.argv:
        print(f"{cross_validate(found)} of {len(found)} right")
        return
    lines = (
        f"{json.dumps(feature, ensure_ascii=False)}: {row}" for feature, row in train(found).items()
    )
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
