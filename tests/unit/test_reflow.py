from dataclasses import replace
from random import Random

import pytest

from tests.support.books import chapter_of, chinese_chapter, recipe
from waves.book import Chapter, Chunk, Kind, Segment
from waves.layout import blocks
from waves.passes import reflow
from waves.passes.common.scopes import Covered
from waves.passes.common.work import Work
from waves.passes.order import passes

LONG = " ".join(f"Путник миновал {n}-ю версту, и дорога пошла круче прежнего." for n in range(9))
LINES = ["Шёл дождь.", "Он ждал.", "Стемнело.", "— Кто там?", "Никто не ответил.", "Он вошёл."]
CHOPPY = [*LINES[:3], *LINES[4:], "Пахло дымом."]


def work_of(texts, sources=None, **by_index):
    sources = sources or [f"源{n}。" for n in range(len(texts))]
    segments = tuple(
        Segment(f"k{n}", source, **by_index.get(f"at{n}", {})) for n, source in enumerate(sources)
    )
    chapter = Chapter("key", "", False, (Chunk("chunk", segments, 100, "B0"),))
    return Work(recipe(), chapter, 0, len(texts), texts={f"k{n}": t for n, t in enumerate(texts)})


def set_by(work, plan, texts=None):
    layout = reflow.PASS.judge(work, [plan]).result
    laid = blocks(work.chapter, texts or work.texts, work.recipe.pair, layout, dialogue=True)
    return [text for block in laid for text in block.target]


def test_a_plan_merges_lines_and_keeps_their_sources_together():
    work = work_of([*LINES, "Пахло дымом."])
    layout = reflow.PASS.judge(work, ["1-3, 4, 5–7."]).result
    first, speech, last = blocks(work.chapter, work.texts, work.recipe.pair, layout, dialogue=True)
    assert (first.source, first.target) == (("源0。", "源1。", "源2。"), (" ".join(LINES[:3]),))
    assert (speech.target, last.target) == ((LINES[3],), (" ".join(CHOPPY[3:]),))


def test_a_long_paragraph_is_split_at_a_sentence_end():
    first, second = set_by(work_of([LONG]), "1-4, 5-9")
    assert (f"{first} {second}", second.count(".")) == (LONG, 5)


def test_a_quotation_is_one_piece_however_many_sentences_it_has():
    assert reflow.PASS.request(work_of([f"«{LONG}»"])) is None


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("— Иди.", {}),
        ("Глава вторая", {"kind": Kind.HEADING}),
        ("Луна над рекой", {"kind": Kind.VERSE}),
        ("* * *", {}),
        ("Он <1>ждал</1>.", {}),
        ("[Получен навык]", {}),
    ],
)
def test_what_is_not_plain_prose_stays_as_it_is(text, facts):
    work = work_of([*CHOPPY[:3], text, *CHOPPY[3:]], at3=facts)
    assert set_by(work, "1-7") == [" ".join(CHOPPY[:3]), text, " ".join(CHOPPY[3:])]


def test_no_paragraph_runs_across_the_start_of_a_scene():
    assert len(set_by(work_of(CHOPPY, at3={"scene": True}), "1-6")) == 2


EVEN = "他沿着河边往北走。"


@pytest.mark.parametrize(
    ("sources", "lines_in_each"),
    [
        ([EVEN] * 6, [6]),
        # A punchline takes nothing after it either, even lines as short as itself.
        ([EVEN] * 3 + ["没有。"] * 3, [3, 1, 1, 1]),
        (["天亮了。", "鸡叫了。", EVEN * 2, EVEN, EVEN, EVEN], [1, 1, 1, 3]),
        # A set-up and its answer are no run.
        ([EVEN, EVEN, "他说：“往北走吧。”", EVEN, EVEN, EVEN], [1, 1, 1, 3]),
        # The author made these paragraphs.
        ([EVEN * 2] * 6, [1] * 6),
    ],
)
def test_only_a_run_of_even_lines_of_narration_is_joined(sources, lines_in_each):
    assert [text.count(".") for text in set_by(work_of(CHOPPY, sources), "1-6")] == lines_in_each


def test_a_join_lapses_when_a_correction_makes_a_line_speech():
    work = work_of(CHOPPY[:3])
    assert set_by(work, "1-3", {**work.texts, "k1": "— Жду."}) == [LINES[0], "— Жду.", LINES[2]]


@pytest.mark.parametrize("plan", ["1-2, 4-6", "1-3, 3-6", "4-6, 1-3", "1-7", "1-5", "Done!", "3-1"])
def test_a_plan_that_skips_doubles_or_moves_a_piece_is_sent_back(plan):
    verdict = reflow.PASS.judge(work_of(LINES), [plan])
    assert verdict.result is None
    assert "from 1 to 6" in verdict.repair


def test_a_split_lapses_when_a_later_edit_changes_the_sentences():
    assert set_by(work_of([LONG]), "1-4, 5-9", {"k0": "Совсем иначе."}) == ["Совсем иначе."]


@pytest.mark.parametrize("seed", range(200))
def test_no_plan_however_wrong_loses_or_doubles_a_word(seed):
    random = Random(seed)
    texts = random.choices(
        [*LINES, LONG, f"«{LONG}", "* * *", "<1>Так.</1>"], k=random.randint(1, 9)
    )
    facts = {
        f"at{n}": {"scene": random.random() < 0.1, "continues": n > 0 and random.random() < 0.1}
        for n in range(len(texts))
    }
    work = work_of(texts, **facts)
    request = reflow.PASS.request(work)
    count = request.user.count("\n[") if request else len(texts)
    starts = sorted({1, *random.choices(range(1, count + 1), k=random.randint(0, count))})
    ranges = [f"{a}-{b - 1}" for a, b in zip(starts, [*starts[1:], count + 1], strict=True)]
    if seed % 2:
        ranges = random.choices([*ranges, str(random.randint(0, 30))], k=len(ranges))
    else:
        assert reflow.PASS.judge(work, [", ".join(ranges)]).fault is None or not request
    assert " ".join(set_by(work, ", ".join(ranges))).split() == " ".join(texts).split()


def test_requests_cover_a_long_chapter_once_and_end_where_scenes_do():
    chapter = chapter_of(
        [f"{'次日，' * (n % 40 == 0)}{t}" for n, t in enumerate(chinese_chapter(1, 400))]
    )
    covered = Covered({}, dict.fromkeys(chapter.positions, 1))
    scopes = reflow.PASS.scopes(recipe(knobs={"passes": {"reflow": True}}), chapter, covered)
    assert len(scopes) > 1
    assert [n for scope in scopes for n in range(scope.start, scope.end)] == list(range(400))
    assert all(chapter.segments[scope.start].scene for scope in scopes)


@pytest.mark.parametrize(
    ("knob", "choppy", "runs"),
    [(None, True, True), (None, False, False), (True, False, True), (False, True, False)],
)
def test_it_is_on_by_default_where_the_source_has_a_line_a_sentence(knob, choppy, runs):
    chapter = replace(work_of(LINES).chapter, line_per_sentence=choppy)
    covered = Covered({}, dict.fromkeys(chapter.positions, 1))
    settings = recipe(knobs={"passes": {"reflow": knob}})
    assert (
        reflow.PASS in passes(settings) and bool(reflow.PASS.scopes(settings, chapter, covered))
    ) == runs
