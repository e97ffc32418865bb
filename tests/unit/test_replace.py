"""`book replace`, its undoing and its rules; and joining and splitting paragraphs."""

import pytest

from config.errors import InputError
from orchestrator.books import paragraph_breaks
from orchestrator.books.corrections import correct_many
from orchestrator.books.export import render
from orchestrator.books.standing_rules import apply_rules
from tests.support.edited_book import STORY, command, story_desk
from waves.replacing import Rule
from waves.sheet.facts import Sheet
from workers.store.chapters import revisions
from workers.store.tables import PERSON


@pytest.fixture
def desk(tmp_path):
    return story_desk(tmp_path)


def replace(*args):
    return command("book", "replace", "book", *args)


def exported(desk):
    return render(desk.store, desk.run, "out.txt", False).data.decode()


def finish_chapters(desk):
    chapters = desk.chapters()
    with desk.store.writing() as session:
        for _, chapter in chapters:
            apply_rules(session, desk.run, chapter)


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        (Rule("a.c", r"\1$"), "abc a.c", r"abc \1$"),
        (Rule("д'Арк", "Жанна"), "д’Арк и д'Арк", "Жанна и Жанна"),
        (Rule("'", "’"), "д'Арк и д’Арк", "д’Арк и д’Арк"),
        (Rule("и он", "и она"), "и\xa0он", "и она"),
        (Rule("старый меч", "древний меч"), "<1>старый</1> меч", "<1>древний</1> меч"),
        (Rule("меч и щит", "доспех"), "<1>его меч</1><2/> и щит", "<1>его доспех</1><2/>"),
        (Rule("1", "2"), "<1>1</1>", "<1>2</1>"),
        (Rule("Ли", "Ли Мин"), "Ли и Ли Мина", "Ли Мин и Ли Мина"),
        (Rule("Мин", "Ли Мин"), "Мин и <1>Ли</1> Мин", "Ли Мин и <1>Ли</1> Мин"),
        (Rule("Ли Мин", "Ли"), "Ли Мин", "Ли"),
        (Rule("Ли", "Лю", whole_words=True), "Ли, Лиза", "Лю, Лиза"),
        (Rule("李", "王", whole_words=True), "老李来了", "老王来了"),
    ],
)
def test_what_a_rule_makes_of_a_text(rule, text, expected):
    assert rule.applied(text) == expected


def test_the_preview_has_the_matches_under_their_chapters_and_changes_nothing(desk):
    before, result = desk.text(), replace("ли", "ЛИ")
    assert result.out.startswith("Chapter 1\n    1  Глава 1. Дожд[ли → ЛИ]вая ночь\n")
    assert "Inside longer words: 3" in result.err
    assert (result.status, desk.text()) == (0, before)


def test_a_machines_paragraph_stays_a_machines_and_keeps_its_layout(desk):
    desk.correct(8, "Ли ушёл.")
    replace("Ли", "Лю", "--yes")
    replace("всю ночь", "до утра", "--yes")
    assert "до утра. На горной" in exported(desk)
    assert "Лю толкнул тяжёлую дверь.\n\n— Ты пришёл." in exported(desk)
    assert "Лю ушёл." in exported(desk)
    with desk.store.reading() as session:
        history = revisions(session, desk.run, desk.chapters()[0][1].key)
    assert PERSON not in {author for _, author, _ in history}


def test_undo_goes_back_step_by_step_and_spares_a_later_correction(desk):
    before = exported(desk)
    replace("Ли", "Ли Мин", "--yes")
    replace("Мин", "Вэй", "--yes")
    replace("Дождь лил всю ночь.", "", "--yes")
    assert "ночь\n\nНа горной" in exported(desk)
    assert [replace("--undo", "--yes").status for _ in range(4)] == [0, 0, 0, 2]
    assert exported(desk) == before

    replace("Ли", "Лю", "--yes")
    desk.correct(8, "Лю ушёл.")
    result = replace("--undo", "--yes")
    assert (result.status, desk.text()[8][1]) == (3, "Лю ушёл.")
    assert "Chapter 2, paragraph 2: changed since" in result.out
    assert "Ли толкнул" in exported(desk)


def test_a_rule_reaches_later_chapters_once_until_it_is_removed(desk):
    replace("Ли", "Ли Мин", "--always", "--yes")
    replace("Ли", "Ли Мин", "--always", "--yes")
    replace("Ли Мин толкнул", "Ли Вэй толкнул", "--yes")
    assert replace("--rules").out == "1  “Ли” → “Ли Мин”\n"
    desk.drafted = lambda source: "Ли и Ли Мин."
    desk.translate([*STORY, "第3章 客人", "他来了。"])
    desk.correct(12, "Глава 3. Ли")
    finish_chapters(desk)
    finish_chapters(desk)
    assert [text for _, text in desk.text()[-2:]] == ["Глава 3. Ли", "Ли Мин и Ли Мин."]
    assert "Ли Вэй толкнул" in exported(desk)

    assert [replace("--remove-rule", 1).status for _ in range(2)] == [0, 2]
    desk.translate([*STORY, "第3章 客人", "他来了。", "第4章 刀", "刀很快。"])
    finish_chapters(desk)
    assert desk.text()[-1][1] == "Ли и Ли Мин."


@pytest.mark.parametrize(
    "args", [(), ("Ли",), (" ", "а"), ("а", "а"), ("а", "б\nв"), ("а", "б", "--undo")]
)
def test_a_request_that_makes_no_sense_is_refused(desk, args):
    assert replace(*args, "--yes").status == 2


def test_paragraphs_are_joined_and_split_as_the_book_shows_them(desk):
    cut_id = desk.chapters()[0][0].cut_id

    def do(action, *place):
        with desk.store.reading() as session:
            corrections = action(session, desk.run, cut_id, *place)
        correct_many(desk.store, desk.run, corrections, Sheet())

    do(paragraph_breaks.join, 3)
    assert "дверь.\n\n— Ты пришёл. Старик поставил чашку на стол.\n\n* * *" in exported(desk)
    do(paragraph_breaks.split, 2, len("Дождь лил всю ночь."))
    assert "всю ночь.\n\nНа горной дороге не было ни души.\n\nЛи" in exported(desk)
    for refused in [
        (paragraph_breaks.join, 0),
        (paragraph_breaks.join, 6),
        (paragraph_breaks.split, 6, 0),
    ]:
        with pytest.raises(InputError):
            do(*refused)
