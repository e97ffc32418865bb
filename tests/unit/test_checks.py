"""The flags on a translation. The examples are model-written."""

import json
from random import Random

import pytest

from config.languages import Pair, language
from config.words.everyday_meanings import vocabulary
from tests.support.books import shared
from waves.checks.doubling import doubled
from waves.checks.flags import check_chunk, check_pair
from waves.checks.gates import check_segment
from waves.checks.guard import harm
from waves.checks.lost_numbers import missing, numbers
from waves.glossary.bank import Term
from waves.language.sentences import sentences


def pair(codes):
    return Pair(*map(language, codes.split()))


ZH = pair("zh ru")
LIN = Term("林远舟", "Линь Юаньчжоу", "person", "male")
SOURCE = [
    "他推开门，走进了房间。",
    "桌上放着三封信和一把旧剑。",
    "窗外的雨下了一整夜，到早上才停。",
]
TEXT = [
    "Он толкнул дверь и вошёл в комнату.",
    "На столе лежали три письма и старый меч.",
    "Дождь за окном шёл всю ночь и стих только к утру.",
]


def names(flags):
    return [flag.name for flag in flags]


@pytest.mark.parametrize(
    ("code", "text", "values"),
    [
        ("zh", "一百二十三个，两千零五年，三万五千", [123, 2005, 35000]),
        ("zh", "一九八四年，3.5万，１２个，两亿三千万", [1984, 35000, 12, 230_000_000]),
        ("ja", "二十三人と1万2000円", [23, 12000]),
        (
            "en",
            "two hundred and five, twenty-one, 1,500 or 2.5 million",
            [205, 21, 1500, 2_500_000],
        ),
        ("ru", "двухсот пяти, сорок три тысячи, 12 000 и 1,5", [205, 43000, 12000, 1.5]),
        ("ru", "три, четыре; пять шесть; 11.05.648", [3, 4, 5, 6, 11, 5, 648]),
    ],
)
def test_numbers_are_read(code, text, values):
    assert [each.value for each in numbers(text, language(code))] == values


@pytest.mark.parametrize("text", ["十分高兴", "千万别去", "四周很静", "七八个人", "三里地", "两人"])
def test_figures_of_speech_and_measures_need_no_number(text):
    assert not any(each.firm for each in numbers(text, language("zh")))


@pytest.mark.parametrize(
    ("source", "text", "held"),
    [
        ("二十五岁", "двадцатипятилетний", True),
        ("三人", "втроём", True),
        ("三十分钟", "полчаса", True),
        ("两千五", "2500", True),
        ("三人", "тридцать", False),
        ("三百人", "три тысячи", False),
    ],
)
def test_a_number_may_take_another_form(source, text, held):
    assert (not missing(numbers(source, ZH.source), text, ZH.target)) == held


@pytest.mark.parametrize(
    ("codes", "source", "text", "flag"),
    [
        ("zh ru", "".join(SOURCE), " ".join(TEXT), None),
        ("zh ru", "".join(SOURCE), " ".join(TEXT[1:]), "omission"),
        ("zh ru", "".join(SOURCE), " ".join(TEXT).replace(". На", ", а на"), None),
        ("zh ru", "他买了三本书。", "Он купил пять книг.", "number"),
        ("zh ru", "他买了两本书。", "Он купил пять книг.", "number"),
        ("zh ru", "他买了一些书。", "Он купил 15 книг.", "number"),
        ("zh ru", "一共3.5万元，等了三个时辰。", "Всего 35 000 юаней, а ждали 6 часов.", None),
        ("zh ru", "<3>他</3>走了<14/>。", "<3>Он</3> ушёл<14/>.", None),
        ("zh ru", "他没有打开门。", "Он открыл дверь.", "negation"),
        ("ja ru", "彼はドアを開けなかった。", "Он открыл дверь.", "negation"),
        ("zh ru", "他没有回答。", "Он промолчал.", None),
        ("zh ru", "他不由得笑了。", "Он рассмеялся.", None),
        ("en ru", "Don't move!", "Стоять!", None),
        ("en ru", "He paid the money to Martin.", "Он заплатил все деньги.", "name"),
        ("en ru", "He paid the money to Martin.", "Он заплатил Мартину.", None),
        ("zh ru", SOURCE[0], "Он толкнул дверь и вошёл в 房间.", "script"),
        ("en ru", "He sat on the bed.", "Он сел на 床.", "script"),
        (
            "en ru",
            "He came in and sat on the bed.",
            "Он вошёл в комнату and sat on the bed.",
            "script",
        ),
        ("zh ru", SOURCE[0], f"Вот перевод: {TEXT[0]}", "remark"),
        ("zh ru", SOURCE[0], "Извините, но я не могу помочь с этим.", "remark"),
        ("zh ru", "抱歉，这件事我帮不了。", "Извините, но я не могу помочь с этим.", None),
        ("zh ru", SOURCE[0], "Он толкнул дверь" + ", и вошёл" * 6 + ".", "repetition"),
        ("zh ru", "哈哈哈哈哈哈哈哈！", "Ха" + "ха" * 15 + "!", None),
        ("zh ru", SOURCE[0], "", "empty"),
        ("zh ru", SOURCE[0], "Он толкнул дверь и вошёл в", "unfinished"),
        ("zh ru", "“" + "啊" * 40 + "！”", "— А-а-а-а-а!", None),
        (
            "en de",
            "He had three dogs and did not like cats.",
            "Er hatte drei Hunde, keine Katzen.",
            None,
        ),
        ("fr ru", "Il avait 12 chats.", "У него было пять кошек.", "number"),
    ],
)
def test_a_pair_is_flagged_for_what_is_wrong_with_it(codes, source, text, flag):
    assert names(check_pair(source, text, pair(codes))) == ([flag] if flag else [])


def test_a_liang_of_silver_is_no_two():
    found = numbers("三十两，三百两，五两银子，两百人，一千两百两，两个", language("zh"))
    assert [each.value for each in found] == [30, 300, 5, 200, 1200, 2]
    assert check_pair("他给了三十两银子。", "Он дал тридцать лянов серебра.", ZH) == []


def test_an_omission_quotes_the_sentence_and_names_its_segment():
    flags = check_chunk(["他走了。", "".join(SOURCE)], ["Он ушёл.", " ".join(TEXT[:2])], ZH)
    assert [(f.index, SOURCE[2] in f.detail) for f in flags if f.name == "omission"] == [(1, True)]


def test_a_term_may_be_declined_but_not_lost():
    source = "她看着林远舟。"
    assert not check_pair(source, "Она смотрела на Линь Юаньчжоу.", ZH, [LIN])
    assert names(check_pair(source, "Она смотрела на него.", ZH, [LIN])) == ["term"]


def test_reflow_neither_raises_a_flag_nor_hides_one():
    assert not check_chunk(SOURCE, [" ".join(TEXT)], ZH)
    assert not check_chunk([SOURCE[0] + SOURCE[1], SOURCE[2]], [TEXT[0], " ".join(TEXT[1:])], ZH)
    flags = check_chunk(SOURCE, [f"{TEXT[0]} {TEXT[2]}"], ZH)
    assert {(flag.name, flag.index) for flag in flags} == {("omission", 1), ("number", 1)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("<2/><1>Он</1> ушёл.", None),
        ("Он ушёл<2/>.", "has lost the markup <1> </1>"),
        ("<1>Он</1> ушёл<2/><2/>.", "has markup that its source lacks: <2/>"),
        ("</1>Он<1> ушёл<2/>.", "has its markup opened and closed in the wrong order"),
    ],
)
def test_damaged_placeholders_are_a_mild_fault(text, reason):
    fault = check_segment("<1>他</1>走了<2/>。", text, ZH)
    assert (fault and (fault.reason, fault.mild)) == (reason and (reason, True))


def test_placeholders_have_no_length():
    pictures = "".join(f"<{number}/>" for number in range(1, 40))
    assert check_segment(SOURCE[2] * 3 + pictures, "Да." + pictures, ZH).name == "short"


@pytest.mark.parametrize(
    ("source", "before", "after", "reason"),
    [
        ("他不慌不忙地走了。", "Он не спеша ушёл.", "Он медленно ушёл.", None),
        ("他没有回答。", "Он не ответил.", "Он промолчал.", None),
        ("他没有回答。", "Он не ответил.", "Он ответил.", "drops the negation"),
        ("他回答了。", "Он не ответил.", "Он ответил.", None),
        ("他回答了。", "Он ответил.", "Он не ответил.", "adds a negation"),
        ("他没有回答。", "Он ответил.", "Он не ответил.", None),
        ("他不吃也不睡。", "Он не ел и не спал.", "Он не ел и спал.", "drops the negation"),
        ("他买了三本书。", "Он купил пять книг.", "Он купил три книги.", None),
        ("他买了三本书。", "Он купил три книги.", "Он купил пять книг.", "drops the number"),
        ("三人走了。", "Три человека ушли.", "Троица ушла.", None),
        ("林远舟走了。", "Линь Юаньчжоу ушёл.", "Он ушёл.", "drops the term"),
        ("他走了。", "Линь Юаньчжоу ушёл.", "Он ушёл.", None),
        ("<1>他</1>走了。", "<1>Он</1> ушёл.", "Он ушёл.", "drops the markup"),
        ("".join(SOURCE), " ".join(TEXT), " ".join(TEXT[:2]), "leaves nothing for"),
        (SOURCE[0], f"{TEXT[0]} {TEXT[2]}", TEXT[0], None),
        ("过了两个时辰。", "Прошло два часа.", "Прошло четыре часа.", None),
        ("过了两个小时。", "Прошло два часа.", "Прошло четыре часа.", "drops the number"),
        ("有七成把握。", "Шансов семь процентов.", "Шансов 70 процентов.", None),
        ("他十分高兴。", "Он рад на десять частей.", "Он очень рад.", None),
        ("等了十分钟。", "Ждал десять минут.", "Ждал долго.", "drops the number"),
        ("二人对视一眼。", "Два человека переглянулись.", "Они переглянулись.", None),
        ("他岂敢反抗？", "Он смел спорить.", "Он не смел спорить.", None),
        (
            "他推开门，没有犹豫，走进了大殿。",
            "Он толкнул дверь и сразу вошёл в зал. Внутри не было видно гостей и слуг.",
            "Он толкнул дверь и сразу вошёл в зал.",
            None,
        ),
        (
            "他握紧长剑，走向大殿。",
            "Он пошёл к залу, крепко сжимая длинный меч.",
            "Крепко сжимая длинный меч, он пошёл к залу, крепко сжимая длинный меч.",
            "says again",
        ),
        (
            "我再也不回来了！我再也不回来了！",
            "Я больше сюда ни ногой!",
            "Я больше сюда ни ногой! Я больше сюда ни ногой!",
            None,
        ),
    ],
)
def test_the_guard_undoes_what_the_source_does_not_support(source, before, after, reason):
    found = harm(source, before, after, [LIN], ZH)
    assert found.startswith(reason) if reason else found is None


def test_a_sentence_on_both_sides_of_a_join_is_doubled():
    again = "На столе лежало три письма и ветхий меч."
    left, right = SOURCE[:1], SOURCE[1:]
    assert doubled(left, TEXT[:1], right, TEXT[1:], ZH) is None
    assert "ветхий меч" in doubled(left, [f"{TEXT[0]} {again}"], right, TEXT[1:], ZH)
    assert doubled(SOURCE[:2], TEXT[:2], SOURCE[2:], [f"{again} {TEXT[2]}"], ZH)
    # Here the author repeats it.
    assert doubled(SOURCE[:2], [TEXT[0], again], right, TEXT[1:], ZH) is None


def test_every_language_has_every_meaning():
    tables = [vocabulary(code) for code in ("en", "ru", "zh", "ja", "ko")]
    assert all(len(table) == len(tables[0]) > 200 and all(table) for table in tables)


def test_no_text_breaks_the_checks():
    random = Random(5)
    bits = [
        *"他不三十万零。，“”！ 0９².,-«»—…\nアヷー",
        "не ",
        "сто ",
        "two ",
        "Ab",
        "<1>",
        "</1>",
        "İ",
        "9" * 30,
    ]
    for _ in range(400):
        a, b, c = ("".join(random.choices(bits, k=random.randrange(40))) for _ in range(3))
        languages = pair(random.choice(["zh ru", "en ru", "ru ja", "ko th"]))
        flags = check_chunk([a, c], [b, c][: random.randrange(3)], languages, [LIN])
        assert all(flag.index in (0, 1) and flag.detail for flag in flags)
        assert harm(a, b, b, [LIN], languages) is None
        harm(a, b, c, [LIN], languages)
        doubled([a], [b], [c], [b], languages)


@pytest.mark.parametrize("code", ["en", "zh", "ja"])
def test_human_translations_pass_until_a_sentence_is_deleted(code):
    lines = shared("parallel/wmt24_zh-ja-ru_via_en.jsonl").read_text("utf-8").splitlines()
    rows, languages = [json.loads(line) for line in lines], pair(f"{code} ru")
    # The Russian translator did leave out a sentence, two numbers and a full stop.
    assert sum(bool(check_pair(row[code], row["ru"], languages)) for row in rows) <= 4
    caught = [
        bool(check_pair(row[code], row["ru"].replace(sentence, ""), languages))
        for row in rows
        for sentence in sentences(row["ru"], languages.target)
        if len(row["ru"]) / 5 <= len(sentence) < len(row["ru"])
    ]
    assert sum(caught) >= 0.88 * len(caught)
