"""Translating again from the reader, against the real worker."""

import threading
from pathlib import Path

import pytest

from config.settings import Settings
from orchestrator.review.page_context import PageContext
from tests.support.books import chinese_book
from tests.support.commands import PATIENCE, until
from tests.support.page import Visitor
from tests.support.provider import PRICE_OPTION
from workers.store.db import Store

NOTE = "Пиши проще."


@pytest.mark.usefixtures("unread")
def test_a_paragraph_is_redone_at_the_price_that_was_shown(cluster, translate, provider, book):
    def shown():
        return visitor.page.xpath("//*[@data-text]/text()")

    book.write_text(chinese_book(book.stem, 1, 2), encoding="utf-8")
    chapter = f"/runs/{translate().json['run']}/chapters/0"
    home = Path(cluster["WAVEBOOK_HOME"])
    settings = Settings(home=home, redis_url=cluster["WAVEBOOK_REDIS_URL"])
    visitor, stale = (Visitor(PageContext(Store(settings.database), settings)) for _ in range(2))
    visitor.open(chapter)
    before, calls = shown(), len(provider.seen)
    stale.open(f"{chapter}?edit=1")
    visitor.open(f"{chapter}?edit=1")
    visitor.follow("Translate again")
    assert "1 paragraph: about $" in visitor.text

    # An address and a price stay with the model that they were given for.
    visitor.press("price", model="custom:free", base_url=provider.url, price="0,0,0")
    visitor.press("price", model="deepseek:deepseek-flash")
    quote = visitor.part("quote").text_content()
    assert provider.url not in quote
    assert "$0.00 in" not in quote

    visitor.press("Translate again", model="custom:other", price=PRICE_OPTION, note=NOTE)
    assert "Nothing has started" in visitor.text
    assert len(provider.seen) == calls

    held = threading.Event()
    provider.intercept = lambda seen: held.wait(PATIENCE) and None
    provider.rewrite = lambda answer, messages: answer.text.replace("а", "о")
    try:
        visitor.press("Translate again")
        assert ("Translating again" in visitor.text, shown()) == (True, before)
    finally:
        held.set()
    until(lambda: visitor.open(chapter) and "This is the new translation" in visitor.text)
    assert [new != old for new, old in zip(shown(), before, strict=True)] == [False, True, False]
    assert all(b'"other"' in seen.body for seen in provider.seen[calls:])
    assert NOTE in str(provider.seen[calls].messages)
    assert stale.press("Save", text="Поверх нового.").status_code == 409
