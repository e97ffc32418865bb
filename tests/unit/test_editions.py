"""A file that has grown takes only the room of what is new, and every file comes back exactly."""

from random import Random

import pytest
from sqlmodel import func, select

from tests.support.books import chinese_book
from workers.store.db import open_store
from workers.store.editions import cut_whole_editions, edition_file, save_edition
from workers.store.tables import Book, Edition, Piece

TEXT = chinese_book("grows", chapters=150)


@pytest.mark.parametrize(
    "data",
    [TEXT.encode(), TEXT.encode("utf-16"), Random(0).randbytes(400_000)],
    ids=["utf-8", "utf-16", "compressed"],
)
def test_insertions_are_all_that_is_stored(data):
    def room():
        return session.exec(select(func.sum(func.length(Piece.data)))).one()

    files = [data, data + b"more", data[:9000] + b"a late chapter" + data[9000:], data * 2, b""]
    with open_store().writing() as session:
        session.add(book := Book(id=1, name="book"))
        session.flush()
        # As the first release stored it.
        session.add(Edition(book_id=1, digest="", file_name="0", size=len(data), whole=data))
        cut_whole_editions(session)
        save_edition(session, book, "1", files[1])
        first = room()
        for number, file in enumerate(files[2:], 2):
            save_edition(session, book, str(number), file)
        assert room() < 1.35 * first
        for number, file in enumerate(files):
            assert edition_file(session, number + 1) == (str(number), file)
