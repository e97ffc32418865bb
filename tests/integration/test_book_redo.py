"""`book redo`, and a rename after it, from the command line and with shared workers."""

import pytest

from tests.support.books import chinese_book


@pytest.mark.usefixtures("unread")
def test_the_price_is_shown_and_an_older_run_can_be_named_for_a_rename(
    wavebook, translate, provider, book
):
    book.write_text(chinese_book(book.stem, 1, 2), encoding="utf-8")
    first, redo = translate().json["run"], ("book", "redo", book.stem, "--numbers", "1")
    calls, unasked = len(provider.seen), wavebook(*redo)
    assert (unasked.status, len(provider.seen)) == (2, calls)
    assert "To redo: 3 paragraphs in 1 chapter" in unasked.err
    assert wavebook(*redo, "--budget", "0.0001").status == 4
    assert wavebook("resume", book.stem, "--budget", "1").status == 0
    assert provider.seen[calls].kind == "draft"

    renamed = wavebook("glossary", "set", first, "远行", "Странствие")
    assert (renamed.status, "1 chapter must follow" in renamed.err) == (4, True)
    assert wavebook("resume", book.stem).status == 0
