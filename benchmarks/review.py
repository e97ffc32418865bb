"""What each review page costs for a long book, against a short one.

    python -m benchmarks.review

The books have 20 and 2,000 chapters of 60 paragraphs, and ten terms a chapter, in SQLite. A cost is
the median CPU time of a request, and the two books take turns.
"""

import statistics
import tempfile
import time
from pathlib import Path

from config.settings import Settings
from orchestrator.review.page_context import PageContext
from tests.support.page import Visitor
from tests.support.stored_book import pages, store_book
from workers.store.db import Store

SHORT, LONG, ROUNDS = 20, 2000, 21


def visitor_of(folder, chapters):
    store = Store(f"sqlite:///{folder}/{chapters}.db")
    store_book(store, chapters)
    return Visitor(PageContext(store, Settings(home=Path(folder), redis_url=None)))


def cost(visitor, address):
    began = time.process_time()
    assert visitor.client.get(address, follow_redirects=True).status_code == 200, address
    return time.process_time() - began


def main():
    with tempfile.TemporaryDirectory() as folder:
        books = [(visitor_of(folder, size), pages(size)) for size in (SHORT, LONG)]
        print(f"{'page':26}{SHORT:>7} ch.{LONG:>7} ch.  ratio")
        for name in pages(SHORT):
            rounds = [[cost(visitor, its[name]) for visitor, its in books] for _ in range(ROUNDS)]
            short, long = map(statistics.median, zip(*rounds, strict=True))
            print(f"{name:26}{short * 1000:8.1f} ms{long * 1000:8.1f} ms{long / short:7.2f}")


if __name__ == "__main__":
    main()
