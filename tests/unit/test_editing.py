from dataclasses import replace
from random import Random

import pytest

from prompts import wire
from tests.support.books import chapter_of, chinese_chapter, recipe, work_on
from waves.glossary.bank import Bank, Term
from waves.passes import fidelity, seam, style
from waves.passes.common.editing_knobs import judge_rewrite
from waves.passes.common.editor import judge
from waves.passes.common.scopes import Covered
from waves.passes.common.work import Work

TEXT = "Он не пошёл домой — он ждал, и ждал долго, у «Белого журавля»."
WORK = work_on(["他没有回家，而是在白鹤楼等了很久很久。"], [TEXT])


def edit(find, replacement, number=1):
    return f"[{number}] a fault\nFIND: {find}\nREPLACE: {replacement}\n"


def result(*replies):
    return next(iter(judge(WORK, replies).texts.values()), TEXT)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("NO EDITS", TEXT),
        ("**No edits.**", TEXT),
        (edit("Он не пошёл", "Она не пошла"), TEXT.replace("Он не пошёл", "Она не пошла")),
        (edit("пошел домой - он", "ушёл: он"), TEXT.replace("пошёл домой — он", "ушёл: он")),
        (edit('"Белого журавля"', "трактира"), TEXT.replace("«Белого журавля»", "трактира")),
        (edit("домой—он  ждал", "домой: он ждал"), TEXT.replace(" — ", ": ")),
        (edit("долго", ""), TEXT.replace(" долго", "")),
        (
            edit("домой", "долго") + edit("долго", "час"),
            "Он не пошёл долго — он ждал, и ждал час, у «Белого журавля».",
        ),
    ],
)
def test_edits_that_apply(reply, expected):
    assert (result(reply), judge(WORK, [reply]).repair) == (expected, None)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (edit("Он пошёл домой", "Он ушёл"), "not found"),
        (edit("дом", "сад"), "not found"),
        (edit("ждал", "стоял"), "more than once"),
        (edit("домой", "прочь", number=2), "no such segment"),
        (edit(TEXT, ""), "empty"),
        (edit("и ждал долго", "\nи ждал целый час"), "one line"),
        (edit("и ждал долго", "и ждал\nцелый час"), "one line"),
        ("[1] cut\nFIND: домой", "one line"),
        (edit("домой", "**к себе** (так лучше)"), "Markdown"),
        (edit(TEXT, "Нет."), "too short"),
        (edit("домой", "回家"), "Chinese"),
    ],
)
def test_edits_that_are_rejected(reply, reason):
    verdict = judge(WORK, [reply])
    assert (verdict.texts, verdict.fault) == ({}, None)
    assert reason in verdict.repair


def test_a_repair_adds_to_the_edits_that_stood():
    first = edit("не пошёл", "не ушёл") + edit("пошёл домой", "пошёл к себе")
    assert "overlaps" in judge(WORK, [first]).repair
    assert result(first, edit("домой", "к себе")) == TEXT.replace("пошёл домой", "ушёл к себе")


def test_an_answer_that_is_no_list_is_not_taken_for_no_edits():
    assert judge(WORK, ["The text is rather good.", "Really."]).fault


def test_an_edit_that_drops_a_negation_is_undone_and_the_others_stand():
    verdict = judge(WORK, [edit("не пошёл", "пошёл") + edit("долго", "очень долго")])
    assert list(verdict.texts.values()) == [TEXT.replace("долго", "очень долго")]
    assert (verdict.repair, verdict.tally["undone"], verdict.tally["applied"]) == (None, 1, 1)
    assert "“не пошёл” undone" in verdict.notes[0]


def test_a_withdrawn_edit_is_noted():
    assert "“дом” rejected" in judge(WORK, [edit("дом", "сад"), "NO EDITS"]).notes[0]


def test_compliance_is_that_of_the_first_answer():
    assert judge(WORK, ["NO EDITS"]).tally["compliant"] == 1
    assert judge(WORK, [edit("дом", "сад"), edit("домой", "к себе")]).tally["compliant"] == 0


@pytest.mark.parametrize("seed", range(100))
def test_no_edit_list_touches_text_outside_its_anchors(seed):
    random = Random(seed)
    words = [f"сл{'абвгдежз'[n % 8]}во{'клмнп'[n // 8]}" for n in range(40)]
    texts = [" ".join(words[:20]), " ".join(words[20:])]
    work = work_on(["他" * 50, "她" * 50], texts)
    reply, anchored = "", set()
    for _ in range(random.randint(1, 8)):
        start = random.randrange(40)
        span = words[start : start + random.randint(1, 3)]
        anchor = random.choice([" ", "  ", "\u00a0"]).join(span)
        spoilt = random.choice([anchor, anchor, anchor[1:], anchor[:-1], f"{anchor} нет"])
        number = random.choice([1 + start // 20] * 3 + [1, 2, 3])
        reply += edit(spoilt, random.choice(["", "иное", "совсем иное"]), number)
        anchored |= set(span) if spoilt == anchor and number == 1 + start // 20 else set()
    edited = {**work.texts, **judge(work, [reply]).texts}
    for before, after in zip(texts, edited.values(), strict=True):
        kept = [word for word in after.split() if word not in {*anchored, "иное", "совсем"}]
        assert kept == [word for word in before.split() if word not in anchored]


def test_a_rewrite_replaces_only_the_segments_that_lost_nothing():
    sources = [
        "他没有回家，在门口等了很久。",
        "她付了300两银子，转身就走。",
        "雨下了一整夜，天亮才停。",
    ]
    texts = [
        "Он не пошёл домой и долго ждал у ворот.",
        "Она заплатила 300 лянов и сразу ушла.",
        "Дождь шёл всю ночь и стих к утру.",
    ]
    work = work_on(sources, texts)
    lines = [texts[0], "Она отдала все свои ляны и сразу ушла.", texts[2].replace("шёл", "лил")]
    reply = "\n".join(wire.numbered(lines))
    verdict = judge_rewrite(work, [reply])
    assert list(verdict.texts.values()) == ["Дождь лил всю ночь и стих к утру."]
    assert verdict.tally == {"applied": 1, "rejected": 0, "undone": 1}
    assert "[3]" in judge_rewrite(work, [reply.rpartition("\n")[0]]).repair


def test_the_editor_is_told_what_code_suspects():
    work = work_on(["她付了300两银子，转身就走。"], ["Она заплатила серебром и сразу ушла."])
    assert "300" in fidelity.PASS.request(work).user.partition("# TASK")[2]


def test_a_wide_window_shows_the_scene_or_the_chapter():
    lines = chinese_chapter("window", 6)
    chapter = chapter_of([*lines[:2], "***", *lines[2:]])
    shown = {
        window: [
            line in Work(recipe(), chapter, 5, 6, window=window).passage("").before
            for line in lines[:4]
        ]
        for window in ("scene", "chapter")
    }
    assert shown == {"scene": [False, False, True, True], "chapter": [True] * 4}


def test_passes_over_a_chunk_differ_only_in_the_task():
    first, second = fidelity.PASS.request(WORK), style.PASS.request(WORK)
    assert first.system == second.system
    assert first.user.partition("# TASK")[0] == second.user.partition("# TASK")[0]


def test_the_editor_is_told_who_is_on_the_scene_and_sees_the_neighbours_drafts():
    chapter = chapter_of(["苏晴走了进来。天黑了。", "坐下，倒了一杯茶。", "雨停了。风也停了。"])
    keys = [segment.key for segment in chapter.segments]
    bank = Bank([Term("苏晴", "Су Цин", "person", "female"), Term("林远", "Линь Юань", "person")])
    drafts = {keys[0]: "Вошла Су Цин. Стемнело.", keys[2]: "Дождь перестал. Ветер тоже."}
    work = Work(recipe(), chapter, 1, 2, bank, {keys[1]: "Сел и налил чаю."}, drafts)
    request = fidelity.PASS.request(work).user
    assert "Named just before: Су Цин (female)" in request
    assert "Линь Юань" not in request
    assert "# BEFORE, TRANSLATED\n> Вошла Су Цин. Стемнело.\n" in request
    assert "# AFTER\n> 雨停了。\n\n# AFTER, TRANSLATED\n> Дождь перестал.\n" in request
    assert "TRANSLATED" not in fidelity.PASS.request(replace(work, neighbours={})).user


@pytest.mark.parametrize("seed", range(20))
def test_seam_zones_never_share_a_segment_and_every_whole_join_is_read_once(seed):
    random = Random(seed)
    settings = recipe(knobs={"chunker": {"target_output_tokens": random.randint(20, 200)}})
    chapter = chapter_of(chinese_chapter(seed, 30), settings)
    drafted = {
        segment.key: index
        for index, chunk in enumerate(chapter.chunks)
        for segment in chunk.segments
        if random.random() < 0.9
    }
    own, read = {}, []
    while scopes := seam.zones(chapter, Covered(own, drafted)):
        keys = [s.key for scope in scopes for s in chapter.segments[scope.start : scope.end]]
        assert len(keys) == len(set(keys))
        assert set(keys) <= set(drafted)
        for scope in scopes:
            read.append(scope.chunk)
            for segment in chapter.segments[scope.start : scope.end]:
                own.setdefault(segment.key, set()).add(scope.chunk)
    assert sorted(read) == [
        index
        for index, chunk in enumerate(chapter.chunks[:-1])
        if {chunk.segments[-1].key, chapter.chunks[index + 1].segments[0].key} <= set(drafted)
    ]
