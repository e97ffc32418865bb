"""Makes names drift by taking each chunk from another real system, then enforces the bank.

    python -m benchmarks.drift wmt24_en-ru_literary.jsonl FOLDER

The drafts report no terms, so the whole bank is mined. Each request for a repair is written to
FOLDER/KEY.prompt.txt. Give it to a model that sees nothing else, save the answer unchanged as
KEY.reply.txt, and run this again.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from orchestrator.rehearsal.answers import conversation_key
from tests.support.books import recipe, work_on
from waves.glossary.bank import Bank
from waves.glossary.mining import mine
from waves.glossary.misses import misses
from waves.glossary.term_forms import occurrences
from waves.glossary.vote import settle
from waves.passes.common import mending
from waves.passes.common.editor import judge
from waves.passes.terms import PASS as TERMS

RECIPE = recipe("en", "ru")
PAIR = RECIPE.pair
PARAGRAPHS_IN_A_CHUNK = 5
# Every name that the source has in two or more paragraphs, model-labelled from the source alone.
# Counting these, and not the bank's entries, keeps in sight the names that mining missed.
NAMES = (
    "Aquilo, Boradin, Cerberus, Cohren, Craith, Daybreak, Eirwen, Exodus, Frostfell, Harris, "
    "Ianlos, Ice King, Itania, Ivory, Kari, Kronos, Nemic, North, Orson, Ravik, Sentinel, Shaw, "
    "Shock Troop, South, Stryker, Valturi"
)
MENTION = re.compile(rf"\b({NAMES.replace(', ', '|')})(?:er)?s?\b")


def drafted(rows, first):
    """The chunks, with the systems taking turns from the given one."""
    systems = list(rows[0]["systems"])
    documents = [list(each) for _, each in groupby(rows, lambda row: row["doc"])]
    size = PARAGRAPHS_IN_A_CHUNK
    chunks = [each[n : n + size] for each in documents for n in range(0, len(each), size)]
    names = [systems[(first + number) % len(systems)] for number in range(len(chunks))]
    works = [
        work_on([row["src"] for row in chunk], [row["systems"][name] for row in chunk], RECIPE)
        for chunk, name in zip(chunks, names, strict=True)
    ]
    assert sum(len(work.segments) for work in works) == len(rows), "a paragraph was split"
    sightings = mine((each for work in works for each in pairs(work)), (), PAIR)
    terms = settle(sightings, {}, PAIR, None)
    return [replace(work, bank=Bank(terms)) for work in works], terms, names


def pairs(work):
    return [(segment.text, work.texts[segment.key]) for segment in work.segments]


def respelt(work):
    return replace(work, texts={**work.texts, **mending.respelt(work)})


def repaired(work, folder, unanswered):
    """After the model's edits, and its second answer if some were rejected."""
    if (prompt := TERMS.request(work)) is None:
        return work
    messages, replies, texts = [("system", prompt.system), ("user", prompt.user)], [], {}
    while len(replies) < 2:
        key = conversation_key(messages)
        text = "".join(f"===== {role} =====\n{content}\n\n" for role, content in messages)
        (folder / f"{key}.prompt.txt").write_text(text, encoding="utf-8")
        if not (reply := folder / f"{key}.reply.txt").exists():
            unanswered.append(key)
            break
        replies.append(reply.read_text(encoding="utf-8").strip())
        verdict = judge(work, replies)
        texts = verdict.texts
        if not verdict.repair:
            break
        messages += [("assistant", replies[-1]), ("user", verdict.repair)]
    return replace(work, texts={**work.texts, **texts})


def account(work, terms):
    """For each name in each paragraph: its entry, its mentions, and those in the bank's form.

    A pronoun in place of a name counts against the translation, however well it reads.
    """
    entries = {match[1]: term for term in terms if (match := MENTION.fullmatch(term.source))}
    for source, text in pairs(work):
        for name, count in Counter(MENTION.findall(source)).items():
            term = entries.get(name)
            kept = len(occurrences(term, text, PAIR.target)) if term else 0
            yield name, term, count, min(kept, count), source, text


def totals(works, terms):
    counts = Counter()
    for _, term, count, kept, *_ in (row for work in works for row in account(work, terms)):
        counts.update(kept=kept, banked=count if term else 0, all=count)
    return counts


def show(stage, counts):
    shares = (
        f"{counts['kept']}/{counts[of]} = {counts['kept'] / counts[of]:.1%}"
        for of in ("banked", "all")
    )
    print("  {:14} of names in the bank {}; of all names {}".format(stage, *shares))


def show_misses(works, terms, systems):
    unmined = Counter()
    for work, system in zip(works, systems, strict=True):
        for name, term, count, kept, source, text in account(work, terms):
            if not term:
                unmined[name] += count
            elif kept < count:
                reported = misses(source, text, work.bank, PAIR, lenient=False)
                flagged = any(miss.term == term for miss in reported)
                state = "flagged" if flagged else "not flagged"
                print(f"  {name} = {term.target}, {kept} of {count}, {state}, {system}: {text}")
    print(f"  not in the bank: {dict(unmined)}")


def main(file, folder):
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    folder.mkdir(exist_ok=True)
    works, terms, systems = drafted(rows, 0)
    print(f"{len(works)} chunks. The bank:", "; ".join(f"{t.source} = {t.target}" for t in terms))
    show("drafts", totals(works, terms))
    works = [respelt(work) for work in works]
    show("after code", totals(works, terms))
    unanswered = []
    asked = sum(TERMS.request(work) is not None for work in works)
    works = [repaired(work, folder, unanswered) for work in works]
    show("after repairs", totals(works, terms))
    print(f"{asked} chunks needed a repair. Requests without a reply:", *unanswered or ["none"])
    print("What remains:")
    show_misses(works, terms, systems)

    before, after = Counter(), Counter()
    for first in range(len(rows[0]["systems"])):
        works, terms, _ = drafted(rows, first)
        before += totals(works, terms)
        after += totals(map(respelt, works), terms)
    print("With each system taking the first chunk in turn:")
    show("drafts", before)
    show("after code", after)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
