"""The review page without its script, against the real worker."""

import io
import shutil
import threading
from pathlib import Path

import pytest

from config.settings import Settings
from orchestrator.review.app import MOST_REQUEST_BYTES, create_app
from orchestrator.review.page_context import PageContext
from tests.support.commands import PATIENCE, SMALL_CHUNKS, paragraphs, until
from tests.support.page import TOKEN, Visitor
from tests.support.postgres import postgres
from tests.support.provider import PRICE_OPTION
from tests.support.stored_book import pages, store_book
from workers.store.db import Store
from workers.store.tables import Run

MINE = "Это я перевёл сам."


@pytest.fixture
def context(cluster, tmp_path):
    """It shares the workers' database and Redis, but not their folder."""
    store = Store(Settings(home=Path(cluster["WAVEBOOK_HOME"])).database)
    return PageContext(store, Settings(home=tmp_path, redis_url=cluster["WAVEBOOK_REDIS_URL"]))


@pytest.fixture
def visitor(context):
    return Visitor(context)


@pytest.fixture
def upload(visitor, book, provider):
    def send(data=None, **more):
        visitor.open("/new")
        files = {
            "path": (io.BytesIO(book.read_bytes() if data is None else data), book.name),
            "config": (io.BytesIO(SMALL_CHUNKS.encode()), "knobs.yaml"),
        }
        model = {"model": "custom:test", "base_url": provider.url, "price": PRICE_OPTION}
        return visitor.press("See the estimate", **{"to": "ru", **files, **model, **more})

    return send


def wait_for(visitor, words):
    until(lambda: visitor.open(visitor.address) and words in visitor.text)


def correct(visitor, run, index, text):
    visitor.open(f"/runs/{run}/chapters/0?edit={index}")
    return visitor.press("Save", text=text)


def shown(visitor, index):
    return visitor.part(f"p{index}").xpath("string(.//*[@data-text])")


def download(visitor, run):
    visitor.open(f"/runs/{run}")
    return visitor.press("TXT").text


def test_an_uploaded_book_needs_no_file_on_any_worker(visitor, context, upload, provider):
    upload()
    assert not provider.seen
    visitor.press("Start", budget="0.0001")
    assert "over the budget" in visitor.text
    visitor.press("Start anyway")
    shutil.rmtree(context.uploads)
    wait_for(visitor, "A cap is reached")
    visitor.press("Resume", budget="5")
    wait_for(visitor, "Sign off the names")
    assert {seen.kind for seen in provider.seen} == {"read", "settle"}
    visitor.follow("Review the glossary")
    assert visitor.page.find_class("term")
    visitor.press("go on")
    wait_for(visitor, "Ready to read")
    assert "UNFINISHED" not in visitor.press("TXT").text
    assert visitor.press("EPUB").data.startswith(b"PK")
    assert visitor.follow("Report").status_code == 200


@pytest.mark.parametrize(
    ("read", "side", "first", "waiting"),
    [
        (True, "before", "Reading the book When the book has been read", "The drafts wait"),
        (False, "after", "Drafting When the drafts are in", "The editing waits"),
    ],
)
def test_the_pages_say_where_the_one_stop_comes(
    visitor, upload, provider, read, side, first, waiting
):
    going = threading.Event()
    provider.intercept = lambda seen: not going.wait(PATIENCE)
    knobs = f"{SMALL_CHUNKS}passes: {{read: {read}}}"
    upload(config=(io.BytesIO(knobs.encode()), "knobs.yaml"))
    assert f"Stop {side} the drafts" in visitor.text
    assert bool(visitor.page.xpath("//tbody//th[starts-with(., 'Read')]")) == read
    try:
        visitor.press("Start")
        assert f"{first}, the run stops" in visitor.text
        going.set()
        wait_for(visitor, "Sign off the names")
        assert ("the story sheet as you leave" in visitor.text) == read
        visitor.follow("Review the glossary")
        assert f"{waiting} for you" in visitor.text
        going.clear()
        visitor.press("go on")
        assert "At work" in visitor.text
        assert "the run stops" not in visitor.text
    finally:
        going.set()
    wait_for(visitor, "Ready to read")


def test_the_estimate_lists_what_is_left_out_and_a_line_can_be_put_back(visitor, upload, book):
    upload(book.read_bytes() + "上一章 | 返回目录".encode())
    assert "上一章 | 返回目录 1 time" in visitor.text
    visitor.press("See the estimate", keep_line="返回目录")
    assert "Estimate" in visitor.text
    assert "Left out" not in visitor.text


def test_the_warning_about_a_budget_keeps_what_was_chosen(visitor, upload):
    upload()
    visitor.press("Start", budget="1,000")
    assert "not an amount" in visitor.text
    visitor.page.xpath("//input[@name='signoff']")[0].checked = False
    visitor.press("Start", budget="0,0001")
    assert "over the budget" in visitor.text
    assert visitor.page.xpath("//input[@name='budget']/@value") == ["0.0001"]
    assert not visitor.page.xpath("//input[@name='signoff']/@checked")


def test_more_chapters_are_read_as_the_first_were(visitor, translate, provider):
    run = translate("--chapter-pattern", "^第2章", "--encoding", "utf-8").json["run"]
    visitor.open(f"/runs/{run}")
    visitor.follow("Translate again")
    fields = visitor.page.forms[0].fields
    assert (fields["chapter_pattern"], fields["encoding"]) == ("^第2章", "utf-8")
    assert "its own knobs" in visitor.text
    assert visitor.page.xpath("//details[@open]//input[@name='base_url']/@value") == [provider.url]


def test_a_scheduled_run_says_so_while_it_is_paused(visitor, context, upload):
    upload()
    visitor.press("Start", budget="0.0001")
    visitor.press("Start anyway")
    wait_for(visitor, "A cap is reached")
    with context.store.writing() as session:
        session.get_one(Run, visitor.address.rpartition("/")[2]).not_before = 4102444800
    visitor.open(visitor.address)
    assert "waits until 2100-01-01 00:00 UTC" in visitor.text


def test_a_run_is_paused_resumed_and_cancelled(visitor, upload, provider):
    held = threading.Event()
    provider.intercept = lambda seen: not held.wait(PATIENCE)
    upload()
    visitor.press("Start")
    try:
        for button, state in ("Pause", "paused"), ("Resume", "running"), ("Cancel", "cancelled"):
            visitor.press(button)
            assert visitor.page.xpath("//@data-state") == [state]
    finally:
        held.set()


def test_a_refused_upload_keeps_its_file_and_what_was_typed(visitor, context, upload):
    assert upload(to="Klingonese", brief="На «вы».").status_code == 422
    assert "Unknown language" in visitor.text
    assert visitor.page.forms[0].fields["brief"] == "На «вы»."
    assert visitor.press("See the estimate", to="ru").status_code == 200

    assert upload(b"").status_code == 422
    upload(path=(io.BytesIO(b"text"), "../../elsewhere.txt"))
    (kept,) = context.uploads.parent.rglob("elsewhere.txt")
    assert kept.parents[2] == context.uploads
    too_long = {"CONTENT_LENGTH": str(MOST_REQUEST_BYTES + 1)}
    refused = visitor.client.post("/new", data={"to": "ru"}, environ_overrides=too_long)
    assert (refused.status_code, "64 MiB" in refused.text) == (413, True)


def test_nothing_starts_without_a_worker(context, book):
    visitor = Visitor(PageContext(context.store, Settings()))
    visitor.open("/new")
    visitor.press("estimate", path=(io.BytesIO(book.read_bytes()), book.name), model="rehearsal")
    visitor.press("Start")
    assert "No worker is running" in visitor.text
    visitor.open("/")
    assert book.stem not in visitor.text


def test_the_page_wants_its_token_and_its_own_forms(context, visitor):
    stranger = create_app(context, TOKEN).test_client()
    for address in ("/", "/new", "/runs/a/book", "/?token=wrong", "/?token=ж", "/nowhere"):
        assert stranger.get(address).status_code == 401
    assert stranger.post("/runs/a/cancel").status_code == 401
    admitted = stranger.get(f"/new?token={TOKEN}")
    assert admitted.location == "/new"
    assert "HttpOnly" in admitted.headers["Set-Cookie"]
    assert "default-src 'none'" in admitted.headers["Content-Security-Policy"]

    visitor.open("/new")
    for csrf in ("", visitor.page.forms[0].fields["csrf"]):
        assert stranger.post("/runs/a/cancel", data={"csrf": csrf}).status_code == 403


def test_corrections_conflict_openly_and_survive_a_new_translation(
    visitor, context, translate, tmp_path, out
):
    run = translate().json["run"]
    other = Visitor(context)
    other.open(f"/runs/{run}/chapters/0?edit=2")
    correct(visitor, run, 2, f"  {MINE}\r\n\0")
    assert shown(visitor, 2) == MINE

    assert other.press("Save", text="А это я.").status_code == 409
    assert MINE in other.part("p2").xpath("string(.//*[@role='alert'])")
    assert other.part("p2").xpath("string(.//textarea)") == "А это я."
    assert MINE in download(visitor, run)
    other.press("Save mine instead")
    assert shown(other, 2) == "А это я."
    assert correct(visitor, run, 2, " ").status_code == 422

    (tmp_path / "brief.txt").write_text("Be formal.")
    assert translate("--brief", "brief.txt", "--redo", "changed").json["run"] != run
    assert "А это я." in out.read_text(encoding="utf-8")
    visitor.open(f"/runs/{run}")
    visitor.follow("Book")
    assert visitor.text.count("Chapters 1–2") == 2
    visitor.open(f"/runs/{run}/chapters/0")
    assert run not in visitor.address
    assert shown(visitor, 2) == "А это я."


def test_an_edit_is_undone_and_flags_follow_the_text(visitor, translate):
    run = translate().json["run"]
    visitor.open(f"/runs/{run}/chapters/0")
    before = shown(visitor, 3)
    correct(visitor, run, 3, f"Итак, {before} 剑剑剑剑剑剑")
    visitor.follow("Show changes")
    visitor.press("↶", visitor.part("p3").xpath(".//*[@class='history']/p")[-1])
    assert shown(visitor, 3) == f"{before} 剑剑剑剑剑剑"

    def flagged(index):
        return "flagged" in visitor.part(f"p{index}").classes

    correct(visitor, run, 3, "Да.")
    assert flagged(3)
    visitor.press("Dismiss", visitor.part("p3"))
    correct(visitor, run, 4, "Нет.")
    assert (flagged(3), flagged(4)) == (False, True)
    visitor.open(f"/runs/{run}/flags?before=1")
    assert "/chapters/0" in visitor.address
    visitor.open(f"/runs/{run}/flags?after=1")
    assert "no more flags" in visitor.text


def test_filling_the_last_gap_by_hand_finishes_the_run(
    visitor, translate, wavebook, provider, book
):
    bad = paragraphs(book)[2], paragraphs(book)[9]
    provider.intercept = lambda seen: (
        any(b in seen.source for b in bad) and (400, "Content Exists Risk")
    )
    run = translate().json["run"]
    correct(visitor, run, 2, MINE)
    assert wavebook("status", run, "--json").json["state"] == "gaps"
    visitor.open(f"/runs/{run}")
    assert "marked as untranslated" in visitor.text
    visitor.follow("W1 draft")
    assert "No translation" in shown(visitor, 9)
    correct(visitor, run, 9, MINE)
    assert "gap" not in visitor.part("p9").text_content()
    assert wavebook("status", run, "--json").json["state"] == "done"
    assert "UNTRANSLATED" not in download(visitor, run)


def test_a_failed_draft_is_rerun(visitor, translate, provider, book):
    bad = paragraphs(book)[2]
    provider.intercept = lambda seen: bad in seen.source and (400, "Content Exists Risk")
    visitor.open(f"/runs/{translate().json['run']}")
    provider.intercept = lambda seen: None
    visitor.press("Try these again")
    wait_for(visitor, "Ready to read")


def test_terms_are_changed_merged_split_and_followed(visitor, context, translate, wavebook):
    run = translate().json["run"]
    desk = f"/runs/{run}/glossary"

    def term(source):
        listed = wavebook("glossary", "list", run, "--json").json
        return next((each for each in listed if each["source"] == source), None)

    visitor.open(desk)
    visitor.press("Add", source="木门", target="Дверь", kind="object")
    visitor.press("Add", source="袖子", target="Рукав", kind="object")
    visitor.press("Add", source="袖子", target="Обшлаг")
    assert "now has 袖子 as Рукав" in visitor.text

    visitor.open(f"{desk}?q=рукав")
    visitor.press("Merge", into="Дверь")
    assert "Also called 木门" in visitor.text
    visitor.press("Save", gender="female")
    assert term("木门")["gender"] == "female"
    visitor.press("Split off")
    assert "Also called" not in visitor.text
    assert "袖子" in visitor.follow("CSV").text
    visitor.press("Not a term")
    assert term("袖子") is None
    visitor.press("Import", file=(io.BytesIO("source,target\n袖子,Обшлаг\n".encode()), "a.csv"))
    assert term("袖子")["target"] == "Обшлаг"

    visitor.follow("Update the text")
    visitor.press("Update the text")
    wait_for(visitor, "Ready to read")


def test_text_is_found_and_stays_text(visitor, translate, book):
    markup = "<img src=x onerror=alert(1)> {{ 7*7 }}"
    book.write_text(book.read_text("utf-8").replace("远行\n", f"{markup}\n"), encoding="utf-8")
    run = translate().json["run"]
    correct(visitor, run, 2, "Прежний текст.")
    correct(visitor, run, 2, f"Ёлка [100%] </textarea>{markup}")

    def hits(phrase):
        visitor.open(f"/runs/{run}/search")
        visitor.press("Search", q=phrase)
        return [mark.text for mark in visitor.page.iter("mark")]

    assert hits("елка [100%]") == ["Ёлка [100%]"]
    assert hits("прежний") == hits("ё%а") == []
    assert hits("第1章") == ["第1章"]
    for address in ("chapters", "chapters/0?changes=1&edit=2", "search?q=onerror"):
        visitor.open(f"/runs/{run}/{address}")
        assert markup in visitor.text
        assert not visitor.page.xpath("//*[@onerror]")
    for address in ("chapters/9", "chapters/0?edit=999", f"chapters/{10**20}", "segments/x"):
        assert visitor.open(f"/runs/{run}/{address}").status_code == 404


def test_every_page_reads_the_same_from_postgresql(tmp_path):
    with postgres() as url:
        visitors = []
        for store in (Store(url), Store(f"sqlite:///{tmp_path}/book.db")):
            store_book(store, 4)
            visitors.append(Visitor(PageContext(store, Settings())))
        for address in [*pages(4).values(), "/runs/run/search?q=ДОЛГО СТОЯЛ"]:
            assert [visitor.open(address).status_code for visitor in visitors] == [200, 200]
            assert visitors[0].text == visitors[1].text
        visitors[0].follow("More")
        assert "Chapter 1" in visitors[0].text
