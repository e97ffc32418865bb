"""What the text index adds to a store, and how long it takes to build.

    python -m benchmarks.search_index STORE

STORE is an SQLite store with a translated book. A copy of it is indexed afresh.
"""

import sys
import tempfile
import time
from pathlib import Path

from sqlmodel import func, select

from workers.store import backups, search_index, sqlite_file
from workers.store.db import Store
from workers.store.tables import Book, BookChapter, Call


def size(path):
    sqlite_file.compact(path)
    return path.stat().st_size


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = backups.back_up(Path(sys.argv[1]), Path(folder, "copy.db"))
        store = Store(f"sqlite:///{path}")
        with store.writing() as session:
            for book_id in session.exec(select(Book.id)).all():
                search_index.forget_book(session, book_id)
            counts = (select(func.count()).select_from(table) for table in (BookChapter, Call))
            chapters, calls = (session.exec(count).one() for count in counts)
        bare, began = size(path), time.process_time()
        with store.writing() as session:
            search_index.index_all(session)
        spent, added = (time.process_time() - began) * 1000, size(path) - bare
        print(f"{chapters} chapters, {calls} calls, {bare / 2**20:.1f} MiB without the index")
        print(f"size: {added / bare:.1%} more, {added / chapters / 1024:.1f} KiB a chapter")
        print(f"CPU: {spent / chapters:.1f} ms a chapter, {spent / calls:.2f} ms a call")


if __name__ == "__main__":
    main()
