"""Money and starting, daily chapters and a takeover, from the page. Its workers are real only where
a provider has to answer."""

import io
import threading
from pathlib import Path

import pytest

from config.money import DOLLAR
from config.settings import Settings
from orchestrator.books.deleting import delete_book
from orchestrator.review.page_context import PageContext
from tests.integration.test_takeover import EARLIER, NEXT, SOURCE
from tests.support.commands import PATIENCE, until
from tests.support.desk import Desk
from tests.support.page import Idle, Visitor
from tests.support.provider import PRICE_OPTION, Provider
from workers.store.db import Store, open_store
from workers.store.jobs import count_held
from workers.store.runs import newest_run
from workers.store.tables import Run

HOSTED = "deepseek:deepseek-flash"
OWN = {"model": "custom:own", "base_url": "http://127.0.0.1:9/v1", "price": "0,0,0"}
CHAPTERS = [f"第{n}章 山路\n林风第{n}次走上山路，看见远处有{n}盏灯。\n" for n in range(1, 9)]
BOOK = "".join(CHAPTERS)


@pytest.fixture
def store():
    return open_store()


@pytest.fixture
def visitor(store):
    return Visitor(Idle(store, Settings()))


@pytest.fixture
def live(cluster, tmp_path):
    store = Store(Settings(home=Path(cluster["WAVEBOOK_HOME"])).database)
    settings = Settings(home=tmp_path, redis_url=cluster["WAVEBOOK_REDIS_URL"])
    return Visitor(PageContext(store, settings))


def file(text, name="book.txt", encoding="utf-8"):
    return io.BytesIO(text.encode(encoding)), name


def estimate(visitor, address="/new", **typed):
    visitor.open(address)
    return visitor.press("See the estimate", **typed)


def field(visitor, name):
    return visitor.page.xpath(f"//*[@name='{name}']")[0]


def newest(store):
    with store.reading() as session:
        return newest_run(session)


def start(visitor, store, stop=None, **typed):
    estimate(visitor, **{"path": file(BOOK), **OWN, **typed})
    visitor.press("Start", budget="5")
    with store.writing() as session:
        session.get_one(Run, newest_run(session).id).sqlmodel_update(stop or {})
    return newest(store)


def held_jobs(visitor):
    with visitor.client.application.extensions["wavebook"].store.reading() as session:
        return count_held(session, visitor.address.rpartition("/")[2])


def wait_for(visitor, words):
    until(lambda: visitor.open(visitor.address) and words in visitor.text)


@pytest.mark.parametrize(
    "form", ["/new", "/take-over", "/new?like={}", "/books/1/add", "/runs/{}/models", "estimate"]
)
def test_a_hosted_model_inherits_no_address_and_no_price(visitor, store, form):
    run = start(visitor, store, {"state": "halted"})
    if form == "estimate":
        estimate(visitor, path=file(BOOK))
    else:
        visitor.open(form.format(run.id))
    assert field(visitor, "base_url").value == OWN["base_url"]
    files = {} if "models" in form else {"path": file(BOOK)}
    if form == "/take-over":
        files = {"path": file(SOURCE), "earlier": file(EARLIER), "book": "other"}
    visitor.press("See the estimate", model=HOSTED, **files)
    assert "Address: https://api.deepseek.com Price per million tokens: $0." in visitor.text
    assert OWN["base_url"] not in visitor.text
    visitor.press("Import and learn" if form == "/take-over" else "Start")
    model = newest(store).recipe["draft"]
    assert (model["provider"], model["base_url"]) == ("deepseek", None)
    assert model["price"]["output"]


def test_the_estimate_says_where_a_key_goes_and_what_is_free(visitor):
    estimate(visitor, path=file(BOOK), **OWN | {"model": HOSTED})
    assert f"Address: {OWN['base_url']} Price: free" in visitor.text
    assert "The key in DEEPSEEK_API_KEY will be sent to this address" in visitor.text


def test_typed_values_outlast_back_and_other_settings(visitor, store):
    estimate(visitor, path=file(BOOK), model="rehearsal")
    first, suggested = visitor.address, field(visitor, "budget").value
    visitor.press("See the estimate", model=HOSTED, price="90,90,90")
    assert float(field(visitor, "budget").value) > float(suggested)

    field(visitor, "signoff").checked = False
    visitor.press("See the estimate", budget="0,02", price="80,80,80")
    for address in (visitor.address, first):
        visitor.open(address)
        assert (field(visitor, "budget").value, field(visitor, "signoff").checked) == (
            "0.02",
            False,
        )

    visitor.press("Start", model=HOSTED)
    assert newest(store) is None, "settings that were not estimated do not start"
    visitor.press("Start")
    assert (newest(store).budget, newest(store).signoff) == (DOLLAR // 50, False)


def test_the_price_is_shown_without_a_key(store):
    visitor = Visitor(Idle(store, Settings(), own_keys=True))
    assert estimate(visitor, path=file(BOOK), model=HOSTED).status_code == 200
    assert "needs a key" in visitor.text
    assert "$0.0" in visitor.page.xpath("string(//tfoot)")
    visitor.press("Start")
    assert newest(store) is None


def test_a_capped_run_says_what_it_needs_and_takes_no_cap_below_its_spending(visitor, store):
    reason = "the next call could cost $0.7000, more than the --budget of $5.00 leaves"
    stop = {"state": "capped", "spent": 49 * DOLLAR // 10, "reason": reason}
    run = start(visitor, store, stop, price="90,90,90")
    visitor.open(f"/runs/{run.id}")
    needed = float(visitor.text.partition("It needs about $")[2].split()[0])
    assert float(field(visitor, "budget").value) > 4.9 + needed >= 5.6
    visitor.press("Resume", budget="1")
    assert "has spent $4.90 already" in visitor.text
    estimate(visitor, path=file(BOOK))
    visitor.press("Go on", budget="1")
    assert "has spent $4.90 already" in visitor.text
    assert (newest(store).state, newest(store).budget) == ("capped", 5 * DOLLAR)


def test_a_halted_run_is_corrected_and_waits_out_a_rate_limit_and_keeps_its_gap(
    live, provider, book
):
    text = "".join(CHAPTERS[:2]) + book.stem
    going, knobs = threading.Event(), file("calls: {retry_seconds: 0.05}", "knobs.yaml")
    with Provider() as wrong:
        wrong.intercept = lambda seen: (404, "no such model")
        server = {"model": "custom:test", "base_url": wrong.url, "price": PRICE_OPTION}
        estimate(live, path=file(text, book.name), config=knobs, **server)
        field(live, "signoff").checked = False
        live.press("Start", budget="3")
        wait_for(live, "Something went wrong")
        # A job that is still held would ask the old server, and halt the run again.
        until(lambda: not held_jobs(live))
    assert "Check the model's name" in live.text
    halted = live.address

    def answer(seen):
        if seen.number == 1:
            return 429, "Slow down"
        going.wait(PATIENCE)
        return "有2盏灯" in seen.source and (400, "Content Exists Risk")

    provider.intercept = answer
    live.follow("Change the server or the model")
    live.press("See the estimate", base_url=provider.url)
    assert field(live, "budget").value == "3.00"
    try:
        live.press("Go on")
        wait_for(live, "slow down: HTTP 429")
    finally:
        going.set()
    wait_for(live, "Some paragraphs have no translation")
    assert live.address == halted

    live.follow("Add chapters")
    live.press("See the estimate", path=file(text, book.name))
    assert "1 paragraph has no translation" in live.text
    assert "translated already" not in live.text


def test_another_model_takes_only_the_chapters_of_the_stopped_run(visitor, store):
    run = start(visitor, store, {"state": "halted"}, chapters="2-3")
    estimate(visitor, f"/runs/{run.id}/models", model=HOSTED)
    assert "· 2 chapters" in visitor.text
    assert visitor.press("See the estimate", model="rehearsal").status_code == 422


@pytest.fixture
def serial(tmp_path):
    desk = Desk(tmp_path)
    desk.path.write_text("".join(CHAPTERS[:2]), encoding="gbk")
    (tmp_path / "knobs.yaml").write_text("passes: {read: false}")
    (tmp_path / "brief.txt").write_text("Be\nformal.")
    desk.translate(None, encoding="gbk", config="knobs.yaml", brief="brief.txt")
    return desk.run


@pytest.mark.parametrize("pasted", [0, 2])
def test_chapters_are_added_with_the_books_own_settings(visitor, store, serial, pasted):
    new = CHAPTERS[2:4]
    files = [file(text, "chapter.txt", "gbk") for text in new[pasted:]]
    visitor.open(f"/runs/{serial.id}")
    assert len(visitor.part("chapters").xpath(".//li/a")) == 2
    visitor.follow("Go to the book")
    visitor.follow("Add chapters")
    assert visitor.address.endswith("/books/1/add")
    visitor.press("See the estimate", path=files, text="".join(new[:pasted]))
    assert "New chapters: 3-4." in visitor.text
    visitor.press("Start")
    run = newest(store)
    assert (run.number, run.chunks, run.signoff) == (2, 2, False)
    assert run.recipe == serial.recipe

    visitor.press("Cancel the run")
    delete_book(store, "book", uploads := Settings().home / "uploads")
    assert not list(uploads.iterdir())


def test_a_doubtful_chapter_needs_a_clear_yes(visitor, store, serial):
    text = "Глава 3\n" + "Он долго шёл по горной дороге и видел вдали огни. " * 9
    estimate(visitor, "/books/1/add", text=text)
    assert visitor.text.count("it looks like a translation") == 1
    visitor.press("Start")
    assert newest(store).id == serial.id
    visitor.press("Start", anyway="on")
    assert newest(store).id != serial.id


def test_a_pasted_book_needs_a_name_and_keeps_its_text(visitor, store):
    assert estimate(visitor).status_code == 422
    assert "Choose a file, or paste" in visitor.text
    visitor.press("See the estimate", text=BOOK, path=file(BOOK))
    assert "not both" in visitor.text
    visitor.press("See the estimate")
    assert "Give the book a name" in visitor.text
    visitor.press("See the estimate", book="Меч")
    visitor.press("Start")
    assert visitor.page.xpath("string(//h1)") == "Меч"
    assert newest(store).signoff


def test_a_serial_is_taken_over_and_learnt_from_later(visitor, store):
    files = {"earlier": file(EARLIER), "path": file(SOURCE + NEXT)}
    estimate(visitor, "/take-over", book="pawn", **files)
    assert "Chapters aligned: 3." in visitor.text
    assert "left out: 1." in visitor.text
    assert "does not cover: 1." in visitor.text
    visitor.press("See the estimate", model=HOSTED)
    price = visitor.page.xpath("string(//tfoot//td[3])")
    assert f"For about {price}" in visitor.text
    assert newest(store) is None
    visitor.press("Only import")
    assert (newest(store).state, newest(store).spent) == ("done", 0)

    visitor.follow("Learn from it")
    visitor.press("See the estimate")
    assert visitor.page.xpath("string(//tfoot//td[3])") == price
    visitor.press("Start")
    assert "Learning from the translation" in visitor.text


def test_an_import_that_replaces_text_needs_a_yes(visitor, store):
    for earlier in (EARLIER, EARLIER.replace("Чинхэ", "Цинхэ")):
        estimate(visitor, "/take-over", book="pawn", earlier=file(earlier), path=file(SOURCE))
        visitor.press("Only import")
        assert newest(store).number == 1
    visitor.press("Only import", anyway="on")
    assert newest(store).number == 2
