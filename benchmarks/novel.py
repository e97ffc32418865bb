"""Takes a whole book through the real system, and reports what the server saw.

    python -m benchmarks.novel BOOK.txt

Three translations against the rehearsal server, each with 64 calls at once: a clean one, one
under a third of its price, and one in which every fiftieth chunk fails until it is rerun.
"""

import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from benchmarks.scene import begun_cold, grouped, scene
from tests.support.commands import paragraphs
from tests.support.provider import Provider
from waves.language.scripts import has_words


@contextmanager
def translating(book):
    with scene() as machine, Provider(latency=1) as provider:

        def translate(*more):
            return machine.command("translate", book, provider.url, 64, "-o", "out.txt", *more)

        yield machine, provider, translate


def repeated(provider):
    answered = [seen.body for seen in provider.seen if not seen.refused]
    return len(answered) - len(set(answered))


def clean(book, chunks):
    with translating(book) as (machine, provider, translate):
        result = translate("--yes")
        out = machine.folder / "out.txt"
        written, calls = out.read_bytes(), list(provider.entries)
        source = sum(chunk["text"].count("\n") + 1 for chunk in chunks)
        print(f"clean: exit {result.status}, {len(chunks)} chunks, {len(calls)} calls")
        print(f"  its calls: {dict(Counter(call['pass'] for call in calls))}")
        # Reflow merges lines, so the two are equal only where it made no call.
        print(f"  paragraphs out / in: {len(paragraphs(out))} / {source}")
        print(f"  ledger / server's tally: {result.json['spent_usd'] / provider.tally():.4f}")
        followers = len(calls) - len(grouped(calls, "prefix"))
        print(f"  begun before their prefix was warm: {begun_cold(calls)} of {followers}")
        last_edit = max(call["end"] for call in calls if call["pass"] in ("fidelity", "style"))
        seams = [call["start"] < last_edit for call in calls if call["pass"] == "seam"]
        print(f"  seams begun while edits were running: {sum(seams)} of {len(seams)}")
        again = translate("--yes")
        new = len(provider.seen) - len(calls)
        print(
            f"  again: exit {again.status}, {new} calls, same bytes: {out.read_bytes() == written}"
        )
        return provider.tally(), written


def capped(book, price, written):
    with translating(book) as (machine, provider, translate):
        result = translate("--budget", price / 3)
        print(f"a third of the price: exit {result.status}")
        print(f"  server's tally / cap: {provider.tally() / (price / 3):.4f}")
        result = translate("--budget", 2 * price)
        same = (machine.folder / "out.txt").read_bytes() == written
        print(f"  raised: exit {result.status}, {repeated(provider)} repeated, same bytes: {same}")


def failing(book, chunks):
    bad = chunks[10::50]
    texts = [line for chunk in bad for line in chunk["text"].split("\n") if has_words(line)]
    with translating(book) as (machine, provider, translate):
        provider.intercept = lambda seen: (
            any(line.partition("] ")[2] in texts for line in seen.source.split("\n"))
            and (400, "Content Exists Risk")
        )
        result = translate("--yes")
        out = machine.folder / "out.txt"
        marks = out.read_text(encoding="utf-8").count("[UNTRANSLATED: ")
        print(f"{len(bad)} chunks refused: exit {result.status}, {marks} of {len(texts)} marked")
        before = provider.bodies()
        provider.intercept = lambda seen: None
        result = machine.run("rerun", result.json["run"])
        new = provider.seen[len(before) :]
        same = sum(seen.body in before for seen in new if seen.kind == "draft")
        marks = out.read_text(encoding="utf-8").count("[UNTRANSLATED: ")
        print(f"  rerun: exit {result.status}, {marks} marked, {same} drafts byte-identical")
        print(f"  its calls: {dict(Counter(seen.kind for seen in new))}")


def main(book):
    with scene() as machine:
        chapters = machine.run("chunk", book, "--json").json["chapters"]
    chunks = [chunk for chapter in chapters for chunk in chapter["chunks"]]
    capped(book, *clean(book, chunks))
    failing(book, chunks)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
