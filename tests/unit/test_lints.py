"""The Russian lints. The examples are model-written."""

import re
from random import Random

import pytest

from tests.support.books import shared
from waves.checks.file_linting import Manuscript
from waves.checks.lints import DEFAULT, lint
from waves.language.marks import marks
from waves.language.russian.typography import fix

GENDERS = {"Су Цин": "female", "Линь Фэн": "male"}


def rules(*paragraphs, **options):
    return {finding.rule for finding in lint(paragraphs, GENDERS, **options)}


@pytest.mark.parametrize(
    ("wrong", "right", "rule"),
    [
        ("- Привет.", "— Привет.", "dialogue_dash"),
        ("—Привет.", "— Привет.", "dialogue_dash"),
        ("<1>-Да</1>.", "<1>— Да</1>.", "dialogue_dash"),
        ("— Да,- он кивнул, - иду.", "— Да, — он кивнул, — иду.", "dash"),
        ("— Иду. — ответил он.", "— Иду, — ответил он.", "attribution"),
        ("— Иду — ответил он.", "— Иду, — ответил он.", "attribution"),
        ("«Иду,» — ответил он.", "«Иду», — ответил он.", "attribution"),
        ("«Идёшь?», — спросил он.", "«Идёшь?» — спросил он.", "attribution"),
        ("Как!?", "Как?!", "mark_order"),
        ("Как?... Нет!… Что...?", "Как?.. Нет!.. Что?..", "ellipsis"),
        ("— Ну…, — сказал он.", "— Ну… — сказал он.", "ellipsis"),
        ('Он сказал: "Это "<1>Меч</1>"".', "Он сказал: «Это „<1>Меч</1>“».", "quotes"),
        ("“Иди.” Он ушёл.", "«Иди». Он ушёл.", "quotes"),
        ("Да ,конечно , иду,брат .", "Да ,конечно, иду, брат.", "spacing"),
        ("Он ушёл，и всё……Конец。", "Он ушёл, и всё… Конец.", "wide_punctuation"),
    ],
)
def test_what_is_mechanical_is_found_and_fixed(wrong, right, rule):
    assert rules(wrong) == {rule}
    assert fix(wrong) == right
    assert not rules(right)


@pytest.mark.parametrize(
    "text",
    [
        "— Кто-то идёт?! — крикнул он. — Стой!..",
        "«Где я?» — спросила она.",
        "-5 градусов, счёт 3 - 2, в 1941–1945 годах.",
        'Экран в 5" и адрес http://a.ru/x?y,z',
        "Он прочёл «Сказку о „Золотой рыбке“» и т. д.",
        "Княжна Х……я умерла.",
        "- - -",
        'print("hello") - a line of code',
    ],
)
def test_what_is_right_is_left_alone(text):
    assert (fix(text), rules(text)) == (text, set())


@pytest.mark.parametrize(
    "text", ["— Стой! — Крикнул Линь.", "— Привет, сказал он.", "Он сказал: «Иди и жди."]
)
def test_what_needs_a_person_is_only_reported(text):
    assert [finding.fixable for finding in lint([text])] == [False]
    assert fix(text) == text


def test_figures_keep_their_shape():
    assert fix("Срок：23：59：59，цена：10，000") == "Срок: 23:59:59, цена: 10,000"
    assert fix("Здоровье: - 50") == "Здоровье: - 50"


def test_a_quotation_may_run_over_paragraphs():
    assert not rules("«Сын мой!", "Пишу тебе снова.", "Твой отец».")
    assert not rules("«Сын мой!", "«Пишу тебе снова.", "«Твой отец».")


def test_fixing_is_idempotent_and_changes_no_word_or_line():
    random = Random(7)
    bits = [
        *'-—–.,!?…"«»“”„，。： \n',
        " ",
        " - ",
        "...",
        "да",
        " сказал он",
        "Иду",
        "5",
        "<1>",
        "<2/>",
    ]
    for _ in range(4000):
        text = "".join(random.choices(bits, k=random.randrange(1, 14)))
        fixed = fix(text)
        assert fix(fixed) == fixed, text
        assert re.findall(r"\w+|\n", fixed) == re.findall(r"\w+|\n", text)
        assert marks(fixed) == marks(text)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Су Цин медленно поднял голову.", True),
        ("— Да, — тихо сказал <1>Су Цин</1>.", True),
        ("Но Линь Фэн не могла уйти.", True),
        ("Потом она вышел.", True),
        ("Су Цин подняла голову, и Линь Фэн ушёл.", False),
        ("Су Цин охватил страх.", False),
        ("Взгляд Су Цин упал на стол.", False),
        ("К Су Цин подошёл старик.", False),
        ("Он скала, а она ангел.", False),
    ],
)
def test_a_verb_agrees_with_its_subject(text, wrong):
    assert rules(text) == ({"gender"} if wrong else set())


def test_a_tense_flip_is_found_only_when_asked_for():
    scene = ["Он вошёл. Она встала.", "— Он знает всё, — сказала она.", "Он кивнул. Она садится."]
    assert not rules(*scene)
    assert [(f.index, f.rule) for f in lint(scene, rules={"tense"})] == [(2, "tense")]


def test_a_wrapped_file_keeps_its_lines():
    lines = ["Он вошёл и сказал: «Я жду тебя с самого", "утра», - и сел у окна.", "", "- Иду!?", ""]
    manuscript = Manuscript("\r\n".join(lines))
    found = [(line, finding.rule) for line, finding in manuscript.findings(DEFAULT)]
    assert found == [(2, "dash"), (4, "dialogue_dash"), (4, "mark_order")]
    right = [lines[0], "утра», — и сел у окна.", "", "— Иду?!", ""]
    assert manuscript.fixed(DEFAULT) == "\r\n".join(right)


def test_a_file_shows_the_genders_of_its_own_characters():
    text = "Су Цин встала.\n" * 5 + "Су Цин вышел.\nАнна пришёл домой.\n"
    assert [line for line, _ in Manuscript(text).findings(DEFAULT)] == [6, 7]


def test_well_set_prose_is_left_nearly_alone():
    manuscript = Manuscript(shared("books/ru_pushkin_kapitanskaya_dochka.txt").read_text("utf-8"))
    assert len(manuscript.findings(DEFAULT)) <= len(manuscript.paragraphs) / 200
