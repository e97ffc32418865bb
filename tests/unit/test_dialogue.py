"""Russian speech in quotes gets a paragraph and a dash. The examples are model-written."""

import re
from random import Random

import pytest

from tests.support.books import recipe
from tests.support.formats import story, translated
from waves.book import Chapter, Chunk, Kind, Segment
from waves.formats.any_format import Source, read_chapters, write_book
from waves.layout import blocks

PAIR = recipe().pair
ONE, TWO, OPENING = "他挪了挪：“走吧。”", "他说：“走吧。”她说：“不走。”", "“走吧。”他说，“天黑了。”"
# A paragraph's source, its translation, and the paragraphs that it becomes.
SPEECH = [
    (ONE, "Я положила книгу на стол: «Не пора ли?»", "Я положила книгу на стол:|— Не пора ли?"),
    (ONE, "Он выбил трубку: «Не повезу».", "Он выбил трубку:|— Не повезу."),
    (ONE, "Он встал. «Иди», — сказал он и ушёл.", "Он встал.|— Иди, — сказал он и ушёл."),
    (ONE, "Он встал. «Иди!» — крикнул он. Шёл снег.", "Он встал.|— Иди! — крикнул он.|Шёл снег."),
    (ONE, "Он встал: «Иди». Шёл снег.", "Он встал:|— Иди.|Шёл снег."),
    (ONE, "Он встал: «Иди…» Шёл снег.", "Он встал:|— Иди…|Шёл снег."),
    (ONE, "Он сказал: «Иди» — и отвернулся.", "Он сказал:|— Иди, — и отвернулся."),
    (ONE, "Он встал. «Иди, — сказал он. — Пора».", "Он встал.|— Иди, — сказал он. — Пора."),
    (ONE, "Он подумал и сказал: «Нет».", "Он подумал и сказал:|— Нет."),
    (ONE, "Он кивнул: «Это „Гром“».", "Он кивнул:|— Это «Гром»."),
    (ONE, "Он взял «Гром»: «Мой».", "Он взял «Гром»:|— Мой."),
    (ONE, "«Врёт», — подумал он и сказал: «Верю».", "«Врёт», — подумал он и сказал:|— Верю."),
    (TWO, "Он сказал: «Иди». Она ответила: «Нет!»", "Он сказал:|— Иди.|Она ответила:|— Нет!"),
    (TWO, "«Иди», — сказал он. «Нет», — ответила я.", "— Иди, — сказал он.|— Нет, — ответила я."),
    (OPENING, "«Иди», — сказала она, — «уже темно».", "— Иди, — сказала она, — уже темно."),
    (OPENING, "«Иди», — сказала она. «Уже темно».", "— Иди, — сказала она. — Уже темно."),
    (OPENING, "«Иди», — сказал он и добавил: «Ну!»", "— Иди, — сказал он и добавил: — Ну!"),
    (OPENING, "«Пора», — кивнул он.", "— Пора, — кивнул он."),
    (OPENING, "«Иди <1>туда</1>», — сказал он.", "— Иди <1>туда</1>, — сказал он."),
    ("He rose. “Go,” he said.", "Он встал. «Иди», — сказал он.", "Он встал.|— Иди, — сказал он."),
    ("彼は立って「行け」と言った。", "Он встал и сказал: «Иди».", "Он встал и сказал:|— Иди."),
]
NOT_SURELY_SPEECH = [
    ("他挪了挪，走吧。", "Он подвинулся: «Пора идти»."),
    ("系统说：【任务完成。】", "Система сказала: «Задание выполнено»."),
    (ONE, "Он подумал: «Пора идти»."),
    (ONE, "Он встал. «Пора», — решил он."),
    (ONE, "Он встал. «Пора, — подумал он, — темнеет»."),
    (ONE, "Я мысленно спросила: «Ты сломалась?»"),
    (ONE, "На двери было написано: «Не входить!»"),
    (ONE, "Он развернул записку. «Приходи в полночь»."),
    (ONE, "Отец говорил: «Долг платежом красен»."),
    (ONE, "Он посмотрел, словно говоря: «Ну и что?»"),
    (ONE, "Он сказал «иди» и отвернулся."),
    (ONE, "Он сказал: «Иди», а сам остался."),
    (ONE, "Он взял том. «Что делать?» — старый роман."),
    (ONE, "Он встал: «Иди». Она села: «Нет»."),
    (ONE, "Он встал (и сказал. «Иди», — так он сказал)."),
    (ONE, "[Внимание: «Долг растёт». Платите.]"),
    (ONE, "Он встал: «Иди. Уже темно."),
    (ONE, "Он <1>встал: «Иди</1> туда»."),
    (OPENING, "— Он так и сказал: «Иди»."),
    (OPENING, "«Что же делать?»"),
    (OPENING, "«Иди,» сказал он. «Уже темно»."),
    (OPENING, "«Вот оно что». Он нахмурился. «Надо бежать»."),
]


def chapter_of(*segments):
    return Chapter("key", "", False, (Chunk("chunk", segments, 100, "B0"),))


def laid(segments, translations, layout=None, pair=PAIR, dialogue=True):
    found = {s.key: text for s, text in zip(segments, translations, strict=True) if text}
    result = blocks(chapter_of(*segments), found, pair, layout, dialogue=dialogue)
    return [text for block in result for text in block.target]


@pytest.mark.parametrize(("source", "text", "wanted"), SPEECH)
def test_speech_gets_a_paragraph_and_a_dash(source, text, wanted):
    assert laid([Segment("a", source)], [text]) == wanted.split("|")


@pytest.mark.parametrize(("source", "text"), NOT_SURELY_SPEECH)
def test_what_may_be_something_else_stays(source, text):
    assert laid([Segment("a", source)], [text]) == [text]


def test_it_is_for_russian_prose_and_can_be_turned_off():
    text, prose = "Он встал: «Иди».", [Segment("a", ONE)]
    assert laid(prose, [text], dialogue=False) == [text]
    assert laid(prose, [text], pair=recipe(target="en").pair) == [text]
    for kind in set(Kind) - {Kind.PROSE}:
        assert laid([Segment("a", ONE, kind)], [text]) == [text]


def test_a_paragraph_of_several_segments_is_read_whole_unless_it_has_a_gap():
    parts = [Segment("a", "他说：“走吧。"), Segment("b", "天黑了。”", continues=True)]
    assert laid(parts, ["Он сказал: «Иди.", "Темно»."]) == ["Он сказал:", "— Иди. Темно."]
    assert len(laid(parts, ["Он сказал: «Иди».", None])) == 1


def test_reflow_keeps_its_splits_and_joins_nothing_onto_speech():
    segments = [Segment("a", "下雨了。"), Segment("b", ONE), Segment("c", "天黑了。")]
    layout = {
        "b": {"joins": "a", "splits": [1], "sentences": 2},
        "c": {"joins": "b", "splits": [], "sentences": 1},
    }
    result = laid(segments, ["Шёл дождь.", "Гремело. Он встал: «Иди».", "Стемнело."], layout)
    assert result == ["Шёл дождь. Гремело.", "Он встал:", "— Иди.", "Стемнело."]


@pytest.mark.parametrize("bilingual", [False, True])
@pytest.mark.parametrize("name", ["b.epub", "b.fb2", "b.docx", "b.md", "b.txt"])
def test_every_format_written_in_place_gets_the_paragraphs(name, bilingual):
    plain_text = Source("b.txt", f"第一章 雨\n{ONE}\n天黑了。\n".encode())
    source = Source(name, translated(plain_text, name, translate=str))
    russian = {ONE: "Он встал: «Иди». Шёл снег.", "天黑了。": "Стемнело."}
    chapters = []
    for chapter in read_chapters(source):
        lines = [*filter(None, [chapter.heading]), *chapter.paragraphs]
        cut = chapter_of(*(Segment(line, line) for line in lines))
        chapters.append(blocks(cut, {t: russian.get(t, t) for t in lines}, PAIR, dialogue=True))
    [written] = story(Source(name, write_book(source, chapters, PAIR, name, bilingual)))
    wanted = [ONE, "Он встал:", "— Иди.", "Шёл снег.", "天黑了。", "Стемнело."]
    assert list(written.paragraphs) == [t for t in wanted if bilingual or t not in russian]


@pytest.mark.parametrize("seed", range(20))
def test_the_words_come_out_the_same_and_in_order(seed):
    random = Random(seed)
    whole = [case[1] for case in SPEECH * 3 + NOT_SURELY_SPEECH]
    scraps = [*"«»„“—,.:!?…", "«»", "<2/>", "т. е.", "сказал он", "«Да»", "Он"]
    divided = 0
    for _ in range(100):
        segments = [Segment(key, TWO * 3, continues=random.random() < 0.2) for key in "abc"]
        given = [
            " ".join(random.choice(random.choice([whole, whole, scraps])) for _ in range(3))
            for _ in segments
        ]
        layout = {"b": {"joins": "a", "splits": [1], "sentences": random.randint(2, 5)}}
        result = laid(segments, given, layout if "<" not in "".join(given) else None)
        words = re.compile(r"<[^>]*>|\w+").findall
        assert words(" ".join(result)) == words(" ".join(given))
        assert all(text.strip() and text.count("<1>") == text.count("</1>") for text in result)
        divided += len(result) > 4
    assert divided
