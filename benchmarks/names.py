"""Pairwise precision and recall of the name grouper with no model, against labelled documents.

    python -m benchmarks.names DOCUMENTS.jsonl [--errors]

A mention has `entity`, and may have `normalized`. The rules were written with only the odd-numbered
lines of the factRuEval devset in view, so the two halves are scored apart.
"""

import json
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import harmonic_mean

from waves.glossary.names.links import standing
from waves.glossary.names.text_mentions import Document


def score(record, show_errors):
    mentions = record["mentions"]
    document = Document(record["text"], [(m["start"], m["end"]) for m in mentions])
    links = document.candidates()
    groups = document.groups(standing(links, [None] * len(links)))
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
    return " ".join(sorted(name.lower().replace("ё", "е").replace(".", " ").split()))


def main():
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    records = [json.loads(line) for line in lines if line]
    seen = sum((score(record, "--errors" in sys.argv) for record in records[::2]), Counter())
    held_out = sum((score(record, False) for record in records[1::2]), Counter())
    for title, c in {"odd lines": seen, "even lines": held_out, "all": seen + held_out}.items():
        precision, recall = c["both"] / c["found"], c["both"] / c["right"]
        print(
            f"{title:10}  pairs {c['right']:5}  precision {precision:.3f}  recall {recall:.3f}  "
            f"F1 {harmonic_mean([precision, recall]):.3f}  names {c['named']} of {c['labelled']}"
        )


if __name__ == "__main__":
    main()
