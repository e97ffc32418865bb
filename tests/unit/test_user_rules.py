"""What the user's own rules leave out. The lines are model-written."""

from random import Random

import pytest

from config.errors import InputError
from config.knobs import Knobs, LeaveOut
from config.languages import language
from orchestrator.books import left_out
from orchestrator.books.shelf import open_book, standings
from orchestrator.planning.coverage import covered
from tests.support.books import chinese_chapter, recipe
from tests.support.desk import Desk
from tests.support.formats import epub, markup_of, russian
from tests.unit.test_site_lines import CONTAINERS, tagged, written
from waves.book import Kind, SourceChapter
from waves.chapters.paratext import names_notice
from waves.chapters.user_rules import by_rules
from waves.chunking.packing import cut_chapter, thinned
from waves.formats.any_format import read_chapters
from waves.passes.seam import zones
from workers.store.run_jobs import Taken

STORY = chinese_chapter("rules", 20)
NOTE, PROMO = ["作者有话要说：", "明天加更。"], "加群一起聊剧情"
NOTICE = ["请假条", "今天发烧，停更一天。"]
BOOK = [
    ["第1章 远行", *STORY[:5], PROMO, *STORY[5:10], *NOTE],
    NOTICE,
    ["第2章 归来", *STORY[10:], "PS：求月票！"],
]
UNWANTED = [PROMO, *NOTE, *NOTICE, "PS：求月票！"]
LINES = [line for chapter in BOOK for line in chapter]
RULES = "leave_out: {notes: true, notices: true, lines: ['^加群']}"


def removed(paragraphs, code="zh", kinds=None, **rules):
    chapter = SourceChapter("第1章 求月票", "第1章 求月票", tuple(paragraphs), kinds=kinds or {})
    return list(by_rules(chapter, LeaveOut(**rules), language(code)).removed)


@pytest.mark.parametrize(
    ("code", "above", "below", "gone"),
    [
        ("zh", [], NOTE, NOTE),
        (
            "zh",
            ["PS：今天两更。"],
            ["——", "感谢书友的打赏！"],
            ["PS：今天两更。", "感谢书友的打赏！"],
        ),
        ("en", [], ["A/N: Sorry for the delay.", "See you!"], None),
        ("ja", [], ["お読みいただきありがとうございます。"], None),
        ("zh", ["天地不仁，以万物为刍狗。", "——《道德经》"], ["①一种古代的酒器。"], []),
        ("zh", [], ["他打开了www.example.com"], []),
    ],
)
def test_notes_go_and_epigraphs_and_footnotes_stay(code, above, below, gone):
    found = removed([*above, *STORY, *below], code, notes=True)
    assert found == (below if gone is None else gone)


def test_a_postscript_within_the_story_and_a_footnote_of_the_file_stay():
    assert removed([*STORY[:5], "PS：别来找我。", *STORY[5:]], notes=True) == []
    assert removed([*STORY, "作者注：酒器。"], kinds={20: Kind.FIXED}, notes=True) == []


def test_a_pattern_takes_whole_paragraphs_and_no_heading():
    assert removed([*STORY, "跪求月票！"], lines="求月票") == ["跪求月票！"]


@pytest.mark.parametrize(
    ("title", "is_one"),
    [
        *(
            (t, True)
            for t in ("上架感言", "12.请假条", "停更通知", "Announcement: a break", "お知らせ")
        ),
        *(
            (t, False)
            for t in ("第12章 请假", "第3章 通知", "Chapter 4: Notice", "Notice Me", "入学通知")
        ),
    ],
)
def test_a_notice_is_known_by_its_title(title, is_one):
    assert names_notice(title) is is_one


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [("(求", "not a regular expression"), ("求票|", "any line"), (".", "any")],
)
def test_a_bad_pattern_is_refused(pattern, problem):
    with pytest.raises(InputError, match=f"rules.yaml: leave_out.lines.*{problem}"):
        Knobs.parse(f"leave_out: {{lines: ['{pattern}']}}", "rules.yaml")


def test_a_slow_pattern_is_refused(monkeypatch):
    monkeypatch.setattr("waves.chapters.user_rules._SECONDS_A_LINE", 0.02)
    with pytest.raises(InputError, match="simplify it"):
        removed(["啊" * 60 + "！"], lines=["^(啊|啊啊)+$"])


def listed_epub(book):
    items = (f'<li><a href="{n}.xhtml">{each[0]}</a></li>' for n, each in enumerate(book, 1))
    return epub(*(tagged(each, "<h1>{}</h1>") for each in book), contents="".join(items))


@pytest.mark.parametrize("container", [*CONTAINERS.values(), listed_epub])
def test_every_format_is_written_without_them(container):
    source, rules = container(BOOK), Knobs.parse(RULES, "").leave_out
    chapters = [by_rules(each, rules, language("zh")) for each in read_chapters(source)]
    gone = [line for chapter in chapters for line in chapter.removed]
    assert gone == UNWANTED
    for name in {source.name.replace(".zip", ".md"), "book.txt"}:
        markup = markup_of(written(source, chapters, name, gone))
        assert russian(STORY[-1]) in markup
        assert [
            t
            for t in ("PARTIAL", "<title/>", "<title></title>", *gone, *map(russian, gone))
            if t in markup
        ] == []


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def config(desk, text):
    (path := desk.path.with_name("rules.yaml")).write_text(text, encoding="utf-8")
    return path


def listed(desk):
    with desk.store.reading() as session:
        return [line.text for line in left_out.of_run(session, desk.run.id)]


def test_they_are_not_paid_for_are_listed_and_remembered_and_can_be_put_back(desk):
    drafted = desk.translate(LINES, config=config(desk, RULES))
    assert drafted == [line for line in LINES if line not in UNWANTED]
    assert listed(desk) == UNWANTED
    assert desk.export().whole

    more = [*LINES, "第3章 雨", "雨停了，他推门出去。", PROMO]
    assert desk.translate(more) == more[-3:-1]
    assert desk.translate(more, keep_line=["请假条", "加更"]) == [NOTE[1], *NOTICE]
    assert desk.translate(more, config=config(desk, "leave_out: {lines: []}")) == [PROMO] * 2
    assert listed(desk) == [NOTE[0], "PS：求月票！"]
    assert desk.translate(["上架感言", "感谢各位的支持。"]) == []
    with desk.store.reading() as session:
        titles = [each.title for each in standings(session, open_book(session, "book").translation)]
    assert titles == ["第1章 远行", "请假条", "第2章 归来", "第3章 雨"]


def test_a_later_rule_clears_finished_chapters_for_nothing_but_spares_a_person_s_text(desk):
    desk.translate(LINES)
    desk.correct(len(LINES) - 1, "Голосуйте!")
    before = desk.text()
    assert desk.translate(LINES, config=config(desk, RULES)) == []
    assert desk.text() == [pair for pair in before if pair[0] not in UNWANTED[:-1]]
    assert desk.translate(LINES, config=config(desk, RULES.replace("true", "false"))) == []
    assert desk.text() == [pair for pair in before if pair[0] != PROMO]


@pytest.mark.parametrize("seed", range(20))
def test_a_chapter_that_loses_lines_has_no_seam_to_read(seed):
    settings = recipe(knobs={"chunker": {"target_output_tokens": 60 + 5 * seed}})

    def cut(lines, earlier=None):
        source = SourceChapter(None, "", tuple(lines))
        return cut_chapter("key", source, settings.pair, settings.knobs.chunker, earlier)

    whole = cut(STORY)
    jobs = [Taken(n, "draft", [s.key for s in c.segments]) for n, c in enumerate(whole.chunks)]
    while unread := zones(whole, covered(jobs, "seam")):
        for zone in unread:
            jobs.append(Taken(len(jobs), "seam", list(whole.positions)[zone.start : zone.end]))
    lost = Random(seed).sample(STORY, 6)
    thin = thinned(whole, cut([line for line in STORY if line not in lost], whole))
    assert [s.text for s in thin.segments] == [line for line in STORY if line not in lost]
    assert zones(thin, covered(jobs, "seam")) == []
