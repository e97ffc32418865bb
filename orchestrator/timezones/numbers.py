"""The numbers of a clock, in Russian and English words."""

import re

_WORDS = {
    1: "one один одну одного",
    2: "two два две двух двум",
    3: "three три трех трем",
    4: "four четыре четырех четырем",
    5: "five пять пяти",
    6: "six шесть шести",
    7: "seven семь семи",
    8: "eight восемь восьми",
    9: "nine девять девяти",
    10: "ten десять десяти",
    11: "eleven одиннадцать одиннадцати",
    12: "twelve двенадцать двенадцати",
    13: "thirteen тринадцать тринадцати",
    14: "fourteen четырнадцать четырнадцати",
    15: "fifteen пятнадцать пятнадцати",
    16: "sixteen шестнадцать шестнадцати",
    17: "seventeen семнадцать семнадцати",
    18: "eighteen восемнадцать восемнадцати",
    19: "nineteen девятнадцать девятнадцати",
    20: "twenty двадцать двадцати",
    30: "thirty тридцать тридцати",
    40: "forty сорок сорока",
    50: "fifty пятьдесят пятидесяти",
}
_VALUES = {word: value for value, words in _WORDS.items() for word in words.split()}


def _between(low: int, high: int) -> str:
    return (
        "(?:" + "|".join(word for word, value in _VALUES.items() if low <= value <= high) + r")\b"
    )


SPELLED = rf"(?:{_between(20, 50)}(?:[ -]{_between(1, 9)})?|{_between(1, 19)})"
NUMBER = rf"(?:\d{{1,2}}(?!\d)|{SPELLED})"


def number(text: str) -> int:
    return int(text) if text.isdecimal() else sum(_VALUES[word] for word in re.split("[ -]", text))
