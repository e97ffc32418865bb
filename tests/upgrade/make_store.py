"""Has a release write the store, and records what it exports and what resuming then costs it.

Run it with the Python of that release's checkout, whose test support must come first:

    PYTHONPATH=RELEASE:. RELEASE/.venv/bin/python -P -m tests.upgrade.make_store

The files that it wrote stand for what users have on disk. Never make them again to mend a test.
"""

import hashlib
import json
import os
import sqlite3
import tempfile
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

from tests.support.commands import Machine
from tests.upgrade import story
from tests.upgrade.product import correct, review_page, wavebook, worker
from tests.upgrade.released_store import RELEASE, pack, record

CORRECTION = "Той ночью маяк ослеп."
NOTE = "Смотритель маяка"


def leave_books(machine, provider):
    def translate(name, state, *more):
        story.write_book(machine.folder, name)
        result = wavebook(*story.command(name, provider.url), *more)
        assert result.json["state"] == state, result.err
        return result.json["run"]

    run = translate("finished", "done", "--budget", 5)
    caps = {kind: cap_within(provider, kind) for kind in ("draft", "style")}
    approval = wavebook("glossary", "set", run, "陈望海", "Чэнь Ванхай", "--note", NOTE, "--yes")
    assert approval.status == 0, approval.err
    with review_page(machine) as page:
        correct(page, run, 0, 2, CORRECTION)

    # A run that had a Redis and a worker of its own is stored as such.
    with patch.dict(os.environ, WAVEBOOK_REDIS_URL=""):
        translate("capped-drafts", "capped", "--budget", caps["draft"])
    translate("capped-edits", "capped", "--budget", caps["style"])
    translate("signoff", "signoff", "--budget", 5, "--signoff")
    provider.intercept = lambda seen: (
        (402, "Insufficient Balance") if seen.kind == "names" else None
    )
    translate("halted-names", "halted", "--budget", 5)
    provider.intercept = lambda seen: None


def cap_within(provider, kind):
    """By the first book's calls, a budget that has room for only some of that pass's."""
    first = [seen.kind for seen in provider.seen].index(kind)
    spent, needs = 0, []
    for seen, entry in zip(provider.seen[: first + 2], provider.entries, strict=False):
        needs.append(spent + len(seen.body))
        spent += entry["usage"]["prompt_tokens"]
    return f"{max(needs) * 1.01 / 10**6:.6f}"


def describe(provider, name, stage, since=0):
    export = wavebook("export", name, "-o", RELEASE / f"{name}.{stage}.txt")
    status = wavebook("status", name, "--json").json
    del status["output"]
    answered = [
        seen
        for seen in provider.seen[since:]
        if json.loads(seen.body)["model"] == name and not seen.refused
    ]
    return {
        "export_status": export.status,
        "status": status,
        "terms": wavebook("glossary", "list", name, "--json").json,
        "calls": Counter(seen.kind for seen in answered),
        "requests": sorted(hashlib.sha256(seen.body).hexdigest()[:16] for seen in answered),
    }


def main():
    for old in RELEASE.glob("*.txt"):
        old.unlink()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Machine(Path(folder).resolve())) as machine,
        story.scripted_provider() as provider,
        worker(machine.folder / "home") as settings,
        patch.dict(os.environ, settings),
        chdir(folder),
    ):
        leave_books(machine, provider)
        database = machine.folder / "home" / "wavebook.db"
        # Before any export, which would add its path to the store.
        pack(database, machine.folder, provider.url)
        show_jobs(database)
        books = {n: {"stored": describe(provider, n, "stored")} for n in story.ENDINGS}
        since = len(provider.seen)
        for name, book in books.items():
            result = wavebook("resume", name, "--budget", 5)
            assert result.status == 0, result.err
            book["resumed"] = describe(provider, name, "resumed", since)
        record("books", books)


def show_jobs(database):
    query = """
        SELECT book.name, run.state, drafting, voted, pass_name, job.state, count(*)
        FROM job JOIN run ON run.id = run_id JOIN translation ON translation.id = run.translation_id
        JOIN book ON book.id = book_id GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY min(job.id)
    """
    with closing(sqlite3.connect(database)) as connection:
        for row in connection.execute(query):
            print(*row, flush=True)


if __name__ == "__main__":
    main()
