"""The page shows a book as one, whichever runs made it."""

import io
import zipfile

import pytest

from config.settings import Settings
from orchestrator.review.page_context import PageContext
from tests.support.desk import Desk
from tests.support.edited_book import STORY, Tracked, story_desk
from tests.support.formats import russian
from tests.support.page import Visitor
from workers.store.tables import Flag, Run, RunChapter, Spending, Translation

WORDS = "雨雪风雷云雾霜露冰山"
PAGE = "/books/1"


def chapter(number, word=None):
    word = word or WORDS[number % 10]
    return [f"第{number}章 {word * 2}", f"{word * 5}落了{number}天。", f"他看着{word * 7}。"]


def visit(desk):
    return Visitor(PageContext(desk.store, Settings(redis_url=None)))


def links(visitor, path):
    return [" ".join(each.text_content().split()) for each in visitor.page.xpath(path)]


def flag(desk, run, position, name="term"):
    with desk.store.writing() as session:
        session.add(Flag(run_id=run, position=position, index=1, name=name, detail="look"))


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    desk.drafted = russian
    return desk


def add(desk, *chapters):
    desk.translate([line for each in chapters for line in each], anyway=True)
    return desk.run.id


@pytest.fixture
def runs(desk):
    """Chapter 302 comes late."""
    return [add(desk, *map(chapter, numbers)) for numbers in ([300, 301], [303], [302])]


def test_reading_goes_through_all_runs_in_the_order_of_the_numbers(desk, runs):
    visitor = visit(desk)
    visitor.open(f"/runs/{runs[1]}/chapters")
    assert links(visitor, "//*[@class='number']") == ["300", "301", "302", "303"]
    visitor.press("Go", go="301")
    for number in (301, 302):
        assert links(visitor, "//h1") == [f"Chapter {number}"]
        visitor.follow("Next chapter")
    visitor.follow("←")
    assert visitor.address.endswith(f"{runs[2]}/chapters/0")
    visitor.open(f"/runs/{runs[0]}/chapters?go=1")
    assert "The book has no chapter 1." in visitor.text

    flag(desk, runs[0], 0)
    flag(desk, runs[1], 0)
    for query, run in (("after=0", runs[1]), ("before=0", runs[0]), ("", runs[0])):
        found = visitor.client.get(f"/runs/{runs[2]}/flags?{query}")
        assert found.location == f"/runs/{run}/chapters/0#p1"


def test_the_addresses_of_the_release_lead_to_todays_text(desk, runs):
    key = desk.chapters()[0][1].segments[2].key
    desk.drafted = lambda source: "Исправленная строка."
    today = add(desk, chapter(301), [*chapter(302), "又添了一行。"])
    visitor, old = visit(desk), f"/runs/{runs[2]}"
    for address in ("chapters/0?changes=1", "chapters/0/1", "chapters?number=1", f"segments/{key}"):
        visitor.open(f"{old}/{address}")
        assert f"{today}/chapters/1" in visitor.address
        assert "Исправленная строка." in visitor.text
    # Paragraphs keep their places only in a chapter that is as it was.
    assert visitor.client.get(f"{old}/chapters/0?edit=1").location.endswith("/1")
    assert visitor.client.get(f"/runs/{runs[0]}/chapters/1?edit=1").location.endswith("/0?edit=1")
    visitor.open(f"{old}/chapters?first=0")
    assert links(visitor, "//*[@class='number']") == ["302", "303"]
    assert "302" in visitor.open(f"{old}/book?format=.txt").text
    assert visitor.open(f"{old}/chapters/7").status_code == 404


def test_the_contents_come_in_pages_and_volumes(desk, monkeypatch):
    monkeypatch.setattr("orchestrator.review.contents_page._CHAPTERS_A_PAGE", 2)
    run = add(desk, *map(chapter, (1, 2, 3, 1, 2), WORDS))
    visitor = visit(desk)
    visitor.open(f"/runs/{run}/chapters")
    visitor.follow("Later")
    shown = "//main//h2 | //*[@class='number']"
    assert links(visitor, shown) == ["Volume 1", "3", "Volume 2", "1"]
    visitor.follow("Earlier")
    visitor.follow("The last chapters")
    assert links(visitor, shown) == ["Volume 2", "1", "2"]
    visitor.press("Go", go="2")
    assert links(visitor, shown) == ["Volume 1", "2", "Volume 2", "2"]
    visitor.press("Go", go="2:1")
    assert links(visitor, "//h1") == ["Volume 2, chapter 1"]
    visitor.open(PAGE)
    assert "Chapter 1 – Volume 2, chapter 2" in visitor.text


def test_the_shelf_and_the_books_page_cover_every_run(desk, runs):
    visitor = visit(desk)
    visitor.follow("4 chapters")
    assert "Nothing needs attention" in visitor.text
    history = [line.partition(" 20")[0] for line in links(visitor, "//*[@id='history']/li")]
    assert history == ["Chapter 302", "Chapter 303", "Chapters 300–301"]

    flag(desk, runs[0], 1, "gap")
    with desk.store.writing() as session:
        for run in (session.get_one(Run, each) for each in runs):
            run.spent = 10**9
        session.get_one(Translation, 1).rehearsal = False
        session.add(Spending(account="2026-11-30", spent=5 * 10**9))
    visitor.open("/")
    assert "4 chapters · $3.00" in visitor.text
    assert "With gaps" in visitor.text
    assert "November 2026$5.00" in visitor.text

    with desk.store.writing() as session:
        session.get_one(RunChapter, (runs[1], 0)).done = False
    visitor.open(PAGE)
    assert "1 chapter is not finished" in visitor.text
    visitor.follow("Go to the first gap")
    assert links(visitor, "//h1") == ["Chapter 301"]

    # What an earlier run left is no fault of chapters that a later one has finished.
    with desk.store.writing() as session:
        session.get_one(Translation, 1).rehearsal = True
    add(desk, chapter(301), chapter(303))
    with desk.store.writing() as session:
        session.get_one(Run, desk.run.id).state = "capped"
    visitor.open(PAGE)
    assert links(visitor, "//*[@id='attention']//li") == [
        "The last run has reached a cap.Go to the run"
    ]


def test_a_range_is_downloaded_in_one_file_or_in_a_zip(desk, runs):
    visitor = visit(desk)
    visitor.open(PAGE)
    texts = {n: russian(chapter(n)[2]) for n in range(300, 304)}
    for numbers, wanted in (("", [300, 301, 302, 303]), ("301-302", [301, 302])):
        file = visitor.press("TXT", numbers=numbers)
        assert [n for n, text in texts.items() if text in file.text] == wanted
    assert "book.ru.rehearsal.301-302.txt" in file.headers["Content-Disposition"]
    with zipfile.ZipFile(io.BytesIO(visitor.press("HTML", numbers="302-").data)) as archive:
        assert archive.namelist() == ["0302.ru.rehearsal.html", "0303.ru.rehearsal.html"]
        assert f"<p>{texts[303]}</p>" in archive.read("0303.ru.rehearsal.html").decode()
    assert visitor.press("TXT", numbers="7").status_code == 422
    assert "300-303" in visitor.text
    assert visitor.open(f"{PAGE}/download?split=.epub").status_code == 404


def test_a_chapter_is_copied_without_scripts_and_stays_text(desk):
    desk.drafted = lambda source: None if "看着" in source else "Он <script>ушёл</script> & всё."
    run = add(desk, chapter(5))
    flag(desk, run, 0, "gap")
    visitor = visit(desk)
    visitor.open(f"/runs/{run}/chapters/0")
    visitor.follow("Copy the chapter")
    for name in ("as-text", "as-shown"):
        assert "Он <script>ушёл</script> & всё." in visitor.part(name).text_content()
    assert "<p>Он &lt;script&gt;" in visitor.part("as-html").text_content()
    assert "gaps" in visitor.part("not-ready").text_content()


@pytest.fixture
def edited(tmp_path):
    """The editor has changed three paragraphs and left a comment. One was corrected meanwhile."""
    desk = story_desk(tmp_path)
    visitor = visit(desk)
    visitor.open(PAGE)
    (path := tmp_path / "edited.docx").write_bytes(visitor.press("DOCX").data)
    file = Tracked(path)
    for old, new in (("чашку", "пиалу"), ("ледяной", "студёной"), ("на север", "к северу")):
        file.replace(old, new)
    file.document.add_comment(file.paragraph("Подожди").runs, "Кто кричит?", "Anna")
    file.save()
    desk.correct(len(STORY) - 1, "Вода обжигала холодом.")
    visitor.follow("Import an editor's file")
    visitor.press("Show what differs", files=(io.BytesIO(path.read_bytes()), path.name))
    return desk, visitor


def store(visitor, *parts):
    ticks = [box.get("value") for part in parts for box in part.xpath(".//input[@name='change']")]
    return visitor.press("Store the ticked changes", change=ticks)


def book_text(desk):
    return " ".join(text for _, text in desk.text())


def test_an_editors_file_is_shown_first_and_only_what_is_ticked_is_stored(edited):
    desk, visitor = edited
    assert links(visitor, "//*[@id='changes']//ins") == ["пиалу", "к северу"]
    assert "Вода в реке была ледянойстудёной" in visitor.part("conflicts").text_content()
    assert "Кто кричит?" in visitor.part("leftovers").text_content()
    assert [box.checked for box in visitor.page.xpath("//*[@name='change']")] == [False, True, True]
    assert "пиалу" not in book_text(desk)
    store(visitor, visitor.part("conflicts"), visitor.part("changes").xpath("div")[0])
    assert "2 changes are stored" in visitor.text
    assert [w in book_text(desk) for w in ("пиалу", "студёной", "к северу")] == [True, True, False]


def test_nothing_is_stored_if_the_text_or_the_source_has_changed_since_the_preview(edited):
    desk, visitor = edited
    preview, (first, second) = visitor.page, visitor.part("changes").xpath("div")
    desk.correct(4, "Старик отставил чашку.")
    desk.translate([*STORY, "又添了一行。"])
    before = book_text(desk)
    for ticked in (first, second):
        visitor.page = preview
        store(visitor, ticked)
        assert "changed since the preview" in visitor.text
    assert book_text(desk) == before
    visitor.press("Show what differs", files=(io.BytesIO("Чужой текст.".encode()), "other.txt"))
    assert "is not an export" in visitor.text


def test_a_book_is_deleted_after_a_question_and_not_while_a_run_is_at_work(desk):
    run = add(desk, chapter(1))
    visitor = visit(desk)
    for state, name in (("running", "book"), ("done", "an earlier book"), ("done", "book")):
        with desk.store.writing() as session:
            session.get_one(Run, run).state = state
        visitor.open(PAGE)
        visitor.follow("Delete the book")
        assert ("A run is at work" in visitor.text) == (state == "running")
        visitor.press("Delete it for good", name=name)
    assert "“book” is deleted. No books yet" in visitor.text
    assert visitor.open(PAGE).status_code == 404
