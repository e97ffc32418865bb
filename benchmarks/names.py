"""Pairwise precision and recall of the name grouper with no model, against labelled documents.

    python -m benchmarks.names DOCUMENTS.jsonl [--errors]

A mention has `entity`, and may have `normalized`. The rules were written with only the odd-numbered
lines of the factRuEval devset in view, so the two halves are scored apart.

The grouper is scored twice: as `wavebook names` calls it, and as a translation's bank does. A bank
has each name once, in the nominative, and does not know where it stands in the text.
"""

import json
import sys
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path
from statistics import harmonic_mean

from config.languages import Pair, language
from waves.glossary import entities
from waves.glossary.bank import Term
from waves.glossary.names.links import standing
from waves.glossary.names.text_mentions import Document, Group
from waves.language.folding import fold

PAIR = Pair(language("ru"), language("en"))


def in_a_text(record):
    document = Document(record["text"], [(m["start"], m["end"]) for m in record["mentions"]])
    links = document.candidates()
    return document.groups(standing(links, [None] * len(links)))


def in_a_bank(record):
    """Code stands in for the drafts, which would report each name's nominative."""
    text, places = record["text"], defaultdict(list)
    for item, mention in enumerate(record["mentions"]):
        [alone] = Document(text, [(mention["start"], mention["end"])]).groups([])
        places[alone.name].append(item)
    terms = [Term(name, name, "person") for name in places]
    links = entities.candidates(terms, PAIR)
    members = defaultdict(list)
    for name, entity in entities.link(terms, standing(links, [None] * len(links)), PAIR).items():
        members[entity] += places[name]
    return [Group(entity, sorted(items)) for entity, items in members.items()]


def score(record, grouped, show_errors):
    mentions = record["mentions"]
    groups = grouped(record)
    found = {pair for group in groups for pair in combinations(group.mentions, 2)}
    pairs = combinations(range(len(mentions)), 2)
    right = {(a, b) for a, b in pairs if mentions[a]["entity"] == mentions[b]["entity"]}
    counts = Counter(found=len(found), right=len(right), both=len(found & right))
    errors = Counter(
        ("joined" if (a, b) in found else "split", *sorted(mentions[i]["text"] for i in (a, b)))
        for a, b in found ^ right
    )
    for group in groups:
        if labels := {_plain(mentions[i].get("normalized") or "") for i in group.mentions} - {""}:
            counts.update(labelled=1, named=_plain(group.name) in labels)
            if _plain(group.name) not in labels:
                errors["named", group.name, *sorted(labels)] += 1
    for error, count in errors.items() if show_errors else ():
        print(count, *error, sep=" | ")
    return counts


def _plain(name):
    return " ".join(sorted(fold(name).replace(".", " ").split()))


def main():
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    records = [json.loads(line) for line in lines if line]
    for title, grouped in {"In a text": in_a_text, "In a bank": in_a_bank}.items():
        print(title)
        report(records, grouped)


def report(records, grouped):
    seen = sum((score(each, grouped, "--errors" in sys.argv) for each in records[::2]), Counter())
    held_out = sum((score(each, grouped, False) for each in records[1::2]), Counter())
    for title, c in {"odd lines": seen, "even lines": held_out, "all": seen + held_out}.items():
        precision, recall = c["both"] / c["found"], c["both"] / c["right"]
        print(
            f"{title:10}  pairs {c['right']:5}  precision {precision:.3f}  recall {recall:.3f}  "
            f"F1 {harmonic_mean([precision, recall]):.3f}  names {c['named']} of {c['labelled']}"
        )


if __name__ == "__main__":
    main()
