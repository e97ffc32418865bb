"""Corrections, paid text and the sheet's facts follow their source text."""

from random import Random

import pytest
from sqlmodel import select

from orchestrator.books import glossary
from orchestrator.books.sheet import numbered_chapters
from orchestrator.planning.amendments import Amendments
from orchestrator.planning.coverage import covered
from tests.support.books import chinese_chapter
from tests.support.desk import Desk
from waves.sheet.facts import About, Fact, Spot
from workers.store.facts import load_facts, save_facts
from workers.store.run_jobs import Taken
from workers.store.tables import Job, JobState, Revision, Run

MINE, YES = "Это я перевёл сам.", "“嗯。”"
BY_PART = {"chapter_pattern": "^第.+[章节]"}
BY_CHAPTER = {"chapter_pattern": "^第.+章"}


def chapter(number):
    """Ten lines. The sixth can be taken for a heading, and three are in every chapter."""
    a, b, c, d, e = chinese_chapter(number, 5)
    return [f"第{number}章 远行", a, YES, b, YES, f"第{number}节 夜", c, d, e, YES]


BOOK = [line for number in (1, 2, 3) for line in chapter(number)]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def test_everything_follows_when_chapters_are_split_and_joined_again(desk):
    desk.translate(BOOK, **BY_CHAPTER)
    first = desk.run
    for options, chapters, line in [
        (BY_PART, 6, 29),
        ({"chapter_pattern": "^第1章"}, 1, 14),
        (BY_CHAPTER, 3, 24),
    ]:
        desk.correct(line, f"{MINE} {line}")
        before = desk.text()
        assert desk.translate(BOOK, **options) == []
        assert (len(desk.chapters()), desk.text(), desk.lost_corrections()) == (
            chapters,
            before,
            [],
        )
        with desk.store.reading() as session:
            story = [each.key for each in numbered_chapters(session, 1).values()]
            assert story == [each.key for _, each in desk.chapters()]
    desk.run = first
    assert desk.text() == before


@pytest.mark.parametrize(
    "order",
    [
        pytest.param([*range(9), 10, 9, *range(11, 30)], id="a repeated line crosses a heading"),
        pytest.param([0, 1, 2, *range(5, 23), 3, 4, *range(23, 30)], id="two lines go far"),
        pytest.param([*range(10), *range(20, 27), 16, *range(27, 30)], id="its chapter is gone"),
    ],
)
def test_a_moved_paragraph_keeps_its_own_text(desk, order):
    desk.translate(BOOK, **BY_CHAPTER)
    before = desk.text()
    assert desk.translate([BOOK[line] for line in order], **BY_CHAPTER) == []
    assert desk.text() == [before[line] for line in order]


def test_chapters_that_are_cut_at_random_cost_only_their_headings(desk):
    random, story = Random(1), [line for line in BOOK if "章" not in line]
    known = None
    for turn in range(6):
        lines = list(story)
        for number, at in enumerate(sorted(random.sample(range(1, 27, 2), 3), reverse=True)):
            lines.insert(at, f"第{10 * turn + 9 - number}章 远行")
        drafted = desk.translate(["第1章 远行", *lines], **BY_CHAPTER)
        now = [each for each in desk.text() if "章" not in each[0]]
        assert not known or (now == known and all("章" in line for line in drafted))
        known = now


def test_text_follows_into_a_chapter_that_is_translated_later(desk):
    desk.translate(BOOK, **BY_CHAPTER)
    desk.correct(7, MINE)
    before = desk.text()
    moved = [*BOOK[:6], BOOK[10], *BOOK[6:10], *BOOK[11:]]
    for chapters in ("1", "2", "1-3"):
        assert desk.translate(moved, chapters=chapters, **BY_CHAPTER) == []
    assert sorted(desk.text()) == sorted(before)


def test_a_gap_is_tried_again_wherever_it_has_moved(desk):
    desk.translate(BOOK, **BY_CHAPTER)
    desk.translate([*BOOK, "天黑了。"], **BY_CHAPTER)
    for options in (BY_PART, BY_CHAPTER):
        with desk.store.writing() as session:
            job = session.exec(select(Job).order_by(Job.id.desc())).first()
            job.state, job.missing = JobState.FAILED, job.segments
        assert desk.translate([*BOOK, "天黑了。"], **options) == ["天黑了。"]


def test_a_new_chapter_takes_nothing_from_those_that_still_have_it(desk):
    desk.translate(BOOK, **BY_CHAPTER)
    for number, lead in ((4, []), (5, BOOK)):
        new = [*chapter(number), BOOK[number * 5 + 1], YES]
        assert desk.translate([*lead, *new], **BY_CHAPTER) == new


@pytest.mark.parametrize("pattern", ["^第1章", "^第.+[章节]"])
def test_a_correction_whose_source_has_changed_too_is_flagged(desk, pattern):
    desk.translate(BOOK, **BY_CHAPTER)
    desk.correct(27, MINE)
    changed = [*BOOK[:27], BOOK[27] + "他笑了。", *BOOK[28:]]
    assert desk.translate(changed, chapter_pattern=pattern) == [changed[27]]
    assert [MINE in detail for detail in desk.lost_corrections()] == [True]


@pytest.mark.parametrize(
    ("between", "line", "added"),
    [
        pytest.param([*BOOK[:7], *BOOK[8:], BOOK[7]], 29, [], id="as it was"),
        pytest.param([*BOOK[:7], *BOOK[8:], BOOK[7]], 29, ["天黑了。"], id="changed"),
        pytest.param([*BOOK[20:], BOOK[7]], 10, [], id="never gone"),
    ],
)
def test_a_paragraph_that_comes_back_and_also_stays_is_two(desk, between, line, added):
    desk.translate(BOOK, **BY_CHAPTER)
    desk.translate(between, **BY_CHAPTER)
    desk.correct(line, MINE)
    both = [*BOOK[:9], *added, *BOOK[9:], BOOK[7]]
    desk.translate(both, **BY_CHAPTER)
    assert [at for at, (_, text) in enumerate(desk.text()) if text == MINE] == [len(both) - 1]
    assert desk.translate(both, **BY_CHAPTER) == desk.lost_corrections() == []


def test_redoing_a_chapter_spares_the_text_that_has_left_it(desk, tmp_path):
    brief = tmp_path / "brief.txt"
    brief.write_text("Суше.", encoding="utf-8")
    desk.translate(BOOK, **BY_CHAPTER)
    first, before = desk.run, desk.text()
    for drafted in (BOOK[:5], []):
        assert desk.translate(BOOK, chapters="1", redo="changed", brief=brief, **BY_PART) == drafted
    assert desk.translate(BOOK, redo="none", **BY_PART) == []
    assert desk.text()[5:] == before[5:]
    assert desk.translate(BOOK, redo="changed", **BY_PART) == BOOK[5:]
    desk.run = first
    assert desk.text() == before


def test_a_fact_holds_from_the_same_line(desk):
    def lines_of_facts():
        lines = {each.key: each.segments for _, each in desk.chapters()}
        with desk.store.reading() as session:
            return sorted(
                lines[key][at].text for key, at in (f.since for f in load_facts(session, 1))
            )

    desk.translate(BOOK, **BY_CHAPTER)
    key = desk.chapters()[2][1].key
    with desk.store.writing() as session:
        save_facts(
            session, 1, [Fact(About.GENDER, "苏晚晴", since=Spot(key, n)) for n in (0, 3, 7)]
        )
    before = lines_of_facts()
    longer = [*BOOK[:21], "天黑了。", *BOOK[21:]]
    for lines, options in [
        (BOOK, BY_PART),
        (BOOK, {"chapter_pattern": "^第1章"}),
        (BOOK, BY_CHAPTER),
        (longer, BY_CHAPTER),
    ]:
        desk.translate(lines, **options)
        assert lines_of_facts() == before


def test_a_rename_reopens_a_chapter_that_has_the_name_only_in_translation(desk):
    desk.translate(BOOK, **BY_CHAPTER)
    with desk.store.writing() as session:
        session.get_one(Revision, 13).text = "Так сказал Ли Фань."
        run = session.get_one(Run, desk.run.id)
        glossary.set_term(session, run, "李凡", "Ли Фань", gender="male")
        glossary.set_term(session, run, "李凡", "Илья")
        amendments = Amendments.load(session, 1)
    for number, (entry, each) in enumerate(desk.chapters(), 1):
        jobs = amendments.standing(each, [Taken(1, "terms", list(each.positions))])
        assert entry.done == bool(covered(jobs, "terms").own) == (number != 2)
