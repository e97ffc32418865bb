"""One reader gives a number the same value in a heading, in a file's name and in prose."""

import pytest

from config.languages import language
from waves.chapters.heading_wording import read_heading
from waves.checks.lost_numbers import numbers
from waves.formats.folder.order import natural_order
from waves.language.numerals import number_value

CHINESE = {
    "十": 10,
    "廿一": 21,
    "卅五": 35,
    "卌": 40,
    "一百零五": 105,
    "一百十": 110,
    "叁佰贰拾壹": 321,
    "貳拾陸": 26,
    "一千两百": 1200,
    "一九八四": 1984,
    "十二万": 120_000,
    "3万5千": 35_000,
    "一百二十万三千": 1_203_000,
    "一亿二千万": 120_000_000,
    "１２０": 120,
}


@pytest.mark.parametrize(("text", "value"), CHINESE.items())
def test_a_chinese_number_has_one_value_everywhere(text, value):
    assert read_heading(f"第{text}章 雨夜").number == value
    assert [each.value for each in numbers(f"来了{text}个人", language("zh"))] == [value]
    names = [f"第{value - 1}章.txt", f"第{text}章.txt", f"第{value + 1}章.txt"]
    assert natural_order(reversed(names)) == names


def test_every_chinese_number_to_ten_thousand_reads_back():
    def spelt(value):
        signs = [
            "零一二三四五六七八九"[int(digit)] + (unit if digit != "0" else "")
            for digit, unit in zip(f"{value:04}", ("千", "百", "十", ""), strict=True)
        ]
        return "".join(signs).strip("零").replace("零零", "零")

    assert [number_value(spelt(value)) for value in range(1, 10_000)] == [*range(1, 10_000)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("IX", 9),
        ("Ⅻ", 12),
        ("ХIV", 14),
        ("MCMXC", 1990),
        ("一二", 12),
        ("二○○八", 2008),
        ("一 百 二", 102),
        ("Twenty-First", 21),
        ("two hundred and five", 205),
        ("Четвёртая", 4),
        ("сто сорок третья", 143),
        ("MILD", None),
        ("two one", None),
        ("一起", None),
        ("-", None),
        ("", None),
    ],
)
def test_a_whole_text_as_a_number(text, value):
    assert number_value(text) == value


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("Chapter Thirteen", 13),
        ("CHAPTER THE FIRST", 1),
        ("Chapter One Hundred and Twenty-Two: Rain", 122),
        ("Глава двадцать первая", 21),
        ("Глава двадцатая Три товарища", 20),
        ("Глава последняя", None),
    ],
)
def test_a_heading_is_numbered_in_words(line, value):
    heading = read_heading(line)
    assert (heading.number, heading.doubtful) == (value, False)


def test_a_number_word_in_another_case_makes_no_heading():
    assert read_heading("Книга Трех") is None


def test_a_financial_sign_alone_in_prose_is_a_word():
    assert numbers("小陆收拾好，跟上队伍，不敢放肆。", language("zh")) == []


@pytest.mark.parametrize(
    "names",
    [
        "第二十章|第廿一章|第三十章|第卅一章",
        "壹|贰|叁|肆",
        "第壹章|第贰章|第叁章|第肆章|第拾章",
        "西游记二|西游记三|西游记十",
        "V|IX",
        "I|II|IV|V|IX|X|XL|L|C|notes",
        "Ⅴ|Ⅸ|Ⅹ",
        "chapter_v|chapter_ix|chapter_x",
        "Глава V. Бал|Глава IX. Дуэль",
        "Book V/V|Book V/IX|Book IX/I",
        "Chapter Two|Chapter Three|Chapter Twenty-One",
        # Words and letters stay in the order of the alphabet.
        "Appendix B|Appendix C|Appendix D|Appendix I",
        "di|li|mix",
        "Civil|Dim|I Am Legend|Mild|X Marks",
        "Autumn|Four Winds|Spring|Summer|Two Towers",
    ],
)
def test_files_are_ordered_by_their_numbers(names):
    names = [f"{name}.txt" for name in names.split("|")]
    assert natural_order(reversed(names)) == names
