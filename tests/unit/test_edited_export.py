"""`book import` takes an edited export back, and stores only what the editor has changed."""

from functools import cache
from pathlib import Path

import pytest

from orchestrator.books.export import render
from orchestrator.cli import import_edits
from tests.support.desk import Desk
from tests.support.edited_book import STORY, Tracked, command, story_desk
from tests.support.formats import FILLER, body_of, epub, russian
from workers.store.db import open_store
from workers.store.runs import find_run

FORMATS = ["txt", "md", "docx", "epub", "fb2", "fb2.zip"]
OLD_MAN, RIVER = "Старик поставил чашку на стол.", "Вода в реке была ледяной."
RICH = epub(
    '<h1>第一章<br/>雨夜</h1><p>雨<i>下了</i>一整夜<a epub:type="noteref" href="#n">1</a>，'
    "很冷。</p>"
    '<p><img src="map.png" alt="山的地图"/></p><p>他输入<code>ls -l</code>，等着。</p><hr/>'
    "<ol><li>买一把好剑</li><li>找到师父</li></ol><p><i>他在心里想着往事。</i></p>"
    "<table><tr><td>力量</td><td>12</td></tr><tr><td>速度</td><td>很快</td></tr></table>"
    f'<p>床前明月光<br/>疑是地上霜</p>{FILLER}<aside epub:type="footnote" id="n"><p>秋天的雨。</p>'
    "<p>南方常见。</p></aside>",
    f"<h1>第二章 远行</h1><p>天亮了，他走出了门。</p>{FILLER.replace('山路', '河边')}",
)


@pytest.fixture
def desk(tmp_path):
    return story_desk(tmp_path)


@pytest.fixture
def rich(tmp_path):
    desk = Desk(tmp_path)
    desk.drafted, desk.path = russian, tmp_path / "book.epub"
    desk.path.write_bytes(RICH.data)
    desk.translate(None)
    return desk


@cache
def store_in(folder):
    """A new store compiles every query again, which would be most of these tests' time."""
    return open_store()


@pytest.fixture(autouse=True)
def _one_store(monkeypatch):
    monkeypatch.setattr(import_edits, "open_store", lambda: store_in(Path.cwd()))
    yield
    store_in.cache_clear()


def export(name="out.txt", bilingual=False):
    store = store_in(Path.cwd())
    with store.reading() as session:
        run = find_run(session, "book")
    Path(name).write_bytes(render(store, run, name, bilingual).data)
    return Path(name)


def edit(path, *pairs):
    text = path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")
    return path


def take(path, *options):
    return command("book", "import", "book", path, "--yes", *options)


def lines(path=None):
    return [line for line in (path or export("check.txt")).read_text("utf-8").splitlines() if line]


def assert_nothing_differs(path):
    result = take(path)
    assert (result.status, result.out) == (0, ""), path


@pytest.mark.parametrize("bilingual", [False, True])
@pytest.mark.parametrize("which", ["desk", "rich"])
def test_an_untouched_export_changes_nothing(request, which, bilingual):
    request.getfixturevalue(which)
    for kind in FORMATS:
        assert_nothing_differs(export(f"out.{kind}", bilingual))


@pytest.mark.parametrize("which", ["desk", "rich"])
def test_a_books_export_with_a_translators_note_comes_back_in_every_shape(request, which):
    request.getfixturevalue(which)
    note = "note", "一整夜", "То есть до зари.", "--since", 1
    assert command("sheet", "set", "book", *note).status == 0
    shapes = [
        ("all.epub",),
        ("all.fb2",),
        ("one.docx", "--numbers", "1"),
        ("two.md", "--numbers", "2"),
    ]
    shapes += [(kind, "--split", "--format", kind) for kind in ("html", "txt")]
    for shape in shapes:
        assert command("book", "export", "book", "-o", *shape).status == 0
        assert_nothing_differs(shape[0])
    noted = next(path for path in Path("txt").iterdir() if "до зари" in path.read_text("utf-8"))
    result = take(edit(noted, ("до зари", "до утра")).parent)
    assert (result.status, "То есть до утра." in result.out) == (3, True)


def test_volumes_and_a_chapter_that_came_twice_are_no_changes(tmp_path):
    desk = Desk(tmp_path)
    known = STORY | {"第一卷 山 第1章 雨": "Том 1. Гора. Глава 1. Дождь"}
    desk.drafted = lambda source: known.get(source) or russian(source)
    first, second = list(STORY)[1:7], list(STORY)[8:]
    desk.translate(
        [
            "第一卷 山 第1章 雨",
            *first,
            "第2章 河",
            *second,
            "第二卷 海 第1章 船",
            "船开了。",
            "第2章 河",
            *second,
        ]
    )
    for name in ("all.docx", "all.txt"):
        command("book", "export", "book", "-o", name)
        assert_nothing_differs(name)


@pytest.mark.parametrize(
    "pair",
    [
        ("не было ни души", "было пусто"),
        ("всю ночь. На", "всю ночь.\n\nНа"),
        ("дверь.\n\n— Ты пришёл.", "дверь и сказал: «Ты пришёл»."),
        ("пришёл.\n\nСтарик", "пришёл. Старик"),
        (f"{OLD_MAN}\n", ""),
        (OLD_MAN, "Совсем другие слова."),
        (OLD_MAN, f"{OLD_MAN}\nНовый абзац."),
        ("В путь\n", "В дорогу\n\nПервый абзац.\n"),
        ("на стол.", "на стол!"),
        (RIVER, f"* * *\n{RIVER}\nКонец."),
        (RIVER, ""),
    ],
)
def test_the_next_export_is_the_edited_file(desk, pair):
    before, path = desk.text(), edit(export(), pair)
    assert "add --yes" in command("book", "import", "book", path).err
    assert desk.text() == before
    assert take(path).status == 0
    assert lines() == lines(path)
    assert sum(old != new for old, new in zip(before, desk.text(), strict=True)) <= 2
    assert_nothing_differs(path)


def test_tracked_changes_are_accepted_and_comments_listed(desk):
    file = Tracked(path := export("out.docx"))
    file.document.add_comment(file.paragraph("Глава 2").runs, "Точно «в путь»?", author="Anna")
    file.paragraph("Когда рассвело").add_run(" Навсегда.").italic = True
    file.replace("поставил", "опустил")
    file.delete("Подожди")
    file.move("Вода в реке", after="Глава 2")
    file.join_with_next("Ли Мин")
    file.save()
    result = take(path)
    assert result.status == 3
    assert "on: Глава 2. В путь\n  > Anna: Точно «в путь»?" in result.out
    assert "formatting not taken\n  >  Навсегда." in result.out
    assert "Старик опустил чашку на стол." in lines()
    assert lines()[-2:] == [
        RIVER,
        "Ли Мин шёл вдоль реки на север. Он не обернулся на крик д’Арка.",
    ]


@pytest.mark.parametrize("exported_again", [False, True])
def test_later_work_stays_and_a_conflict_is_listed(desk, exported_again):
    path = edit(export(), ("чашку", "пиалу"), ("на север", "на юг"))
    desk.correct(4, "Старик поставил чашку на пол.")
    desk.correct(11, "Вода в реке была ледяной!")
    command("book", "replace", "book", "Дождь", "Ливень", "--yes")
    for _ in range(2):
        if exported_again:
            export("other.txt")
        result = take(path)
        assert result.status == 3
        assert result.out.count("conflict") == 1
        assert "edited:   Старик поставил пиалу на стол." in result.out
    text = "\n".join(lines())
    assert all(words in text for words in ("чашку на пол", "ледяной!", "Ливень", "на юг"))
    assert take(path, "--overwrite").status == 0
    assert {"Старик поставил пиалу на стол.", "Вода в реке была ледяной!"} <= set(lines())


def test_a_correction_made_before_the_export_is_no_conflict(desk):
    export("first.docx")
    desk.correct(4, "Старец отставил пиалу.")
    assert take(edit(export(), ("Старец отставил пиалу.", "Всё иначе."))).status == 0
    assert take(edit(export("third.txt"), ("Всё иначе.", "Всё иначе, чем вчера."))).status == 0
    assert "Всё иначе, чем вчера." in lines()


def test_an_editor_may_go_on_in_the_same_file_and_a_second_editor_is_heard(desk):
    first, second = export("first.txt"), export("second.txt")
    take(edit(first, ("чашку", "пиалу"), ("на север", "на юг"), ("кто-то", "гость")))
    assert take(edit(first, ("пиалу", "миску"))).status == 0
    assert (
        take(edit(second, ("кто-то", "гость"), ("север", "запад"), ("ледяной", "тёплой"))).status
        == 3
    )
    assert all(words in "\n".join(lines()) for words in ("миску", "на юг", "тёплой"))


def test_an_old_wording_that_comes_back_is_not_taken_unseen(desk):
    export("first.docx")
    desk.correct(4, "Старец отставил пиалу.")
    result = take(edit(export(), ("Старец отставил пиалу.", OLD_MAN)))
    assert (result.status, desk.text()[4][1]) == (3, "Старец отставил пиалу.")
    assert OLD_MAN in result.out


def test_half_of_a_move_is_not_stored(desk):
    path = edit(export(), (f"{OLD_MAN}\n", ""), (RIVER, f"{RIVER}\n{OLD_MAN}"))
    desk.correct(11, "Вода была как лёд.")
    assert take(path).out.count("conflict") == 2
    assert OLD_MAN in lines()


def test_a_paragraph_whose_source_has_changed_does_not_come_back(desk):
    path = export()
    desk.translate([line.replace("茶碗", "酒杯") for line in STORY])
    assert_nothing_differs(path)
    result = take(edit(path, ("чашку", "пиалу")))
    assert "Старик поставил пиалу на стол." in result.out
    assert result.status == 3
    assert "Старик" not in "".join(lines())


def test_what_has_no_place_is_listed_in_full(desk):
    before, extra = desk.text(), "Глава 3. Чужая\nЭтого текста в книге нет."
    result = take(
        edit(export(), ("Глава 1", "Привет! Вот правки.\nГлава 1"), (RIVER, f"{RIVER}\n{extra}"))
    )
    assert (result.status, desk.text()) == (3, before)
    assert all(f"> {line}\n" in result.out for line in ["Привет! Вот правки.", *extra.split("\n")])


def test_a_footnote_that_the_editor_adds_is_listed_and_leaves_no_mark(desk):
    before = desk.text()
    result = take(edit(export(), ("чашку", "чашку[1]"), (RIVER, f"{RIVER}\n[1] Без ручки.")))
    assert (result.status, desk.text()) == (3, before)
    assert "> [1] Без ручки." in result.out


def test_a_file_that_is_cut_short_deletes_nothing(desk):
    before, path = desk.text(), export()
    path.write_text(path.read_text("utf-8").partition("Ли толкнул")[0], "utf-8")
    result = take(path)
    assert (result.status, desk.text()) == (3, before)
    assert OLD_MAN in result.out


@pytest.mark.parametrize("text", ["\n".join(STORY), "Глава 2. В путь\n" + "Иное.\n" * 9, "\n"])
def test_a_file_of_another_book_is_refused(desk, text):
    Path("other.txt").write_text(text, "utf-8")
    result = take("other.txt")
    assert (result.status, result.out) == (2, "")
    assert "is not an export of 'book'" in result.err


def test_a_gap_can_be_filled_and_its_mark_is_never_stored(tmp_path):
    desk = Desk(tmp_path)
    desk.drafted = lambda source: (
        None if source in ("河水很冷。", "他没有回头。") else STORY[source]
    )
    desk.translate(STORY)
    assert_nothing_differs(path := export())
    assert take(edit(path, ("[UNTRANSLATED: 河水很冷。]", RIVER))).status == 0
    assert take(edit(path, ("他没有回头。]", "他没有回头。] Что это?"))).status == 3
    assert [text for _, text in desk.text()[-2:]] == [None, RIVER]


@pytest.mark.parametrize("kind", ["txt", "md"])
def test_markup_stays_with_its_words(rich, kind):
    changes = [
        (russian(a), b) for a, b in [("很冷", "холодно"), ("等着", "ждёт"), ("秋天", "осень")]
    ]
    changes += [(russian("找到师父"), f"{russian('找到师父')} скорее"), (russian("很快"), "быстро")]
    assert take(edit(export(f"out.{kind}"), *changes)).status == 0
    body = body_of(export("out.epub").read_bytes())
    assert f"<i>{russian('下了')}</i>{russian('一整夜')}<a " in body
    assert "</a>，холодно。</p>" in body
    assert f"{russian('他输入')}<code>ls -l</code>，ждёт。" in body
    assert f"<li>{russian('找到师父')} скорее</li>" in body
    assert "<td>быстро</td>" in body
    assert f"<p>осень{russian('的雨。')}" in body
