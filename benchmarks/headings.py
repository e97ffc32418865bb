"""How many styles of heading give a book its chapters.

    python -m benchmarks.headings BOOKS

The chapters of four novels in the folder BOOKS, and of the Korean story, get new headings in each
style of heading_styles.txt. A line there has the half that the style is in, a language's code, and
a template for `fields`.
"""

import sys
from collections import Counter
from pathlib import Path

from waves.formats.any_format import Source, read_chapters

HERE = Path(__file__).parent
NOVELS = {
    "zh": "zh_xiyouji.gbk.txt",
    "ja": "ja_soseki_botchan.sjis.txt",
    "en": "en_austen_pride.txt",
    "ru": "ru_turgenev_ottsy_i_deti.txt",
}
CHAPTERS = 24
ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
LAYOUTS = ("plain", "contents", "slips", "restart", "lists", "two chapters", "one chapter")
TITLES = {
    "zh": "雨夜|渡口|三个客人|旧信|一剑西来|归来|晚钟|白塔|十年之约|风起|故人",
    "ja": "雨の夜|渡し場|三人の客|古い手紙|宿に着きました|帰り道|鐘|白い塔|十年の約束|風|友",
    "ko": "비 오는 밤|나루터|세 명의 손님|낡은 편지|귀환|저녁 종|흰 탑|10년의 약속|바람|옛 친구|검",
    "en": "The Quay|A Wet Night|Three Guests|An Old Letter|What I Saw|Home|The Bell|"
    "One More River|The White Tower|Wind|Friends",
    "ru": "Пристань|Дождливая ночь|Три гостя|Старое письмо|Что я видел|Дома|Колокол|"
    "Ещё одна река|Белая башня|Ветер|Друзья",
}
LISTS = {
    "zh": ["1、练剑", "2、吃饭", "3、睡觉"],
    "ja": ["１．剣", "２．飯", "３．寝る"],
    "ko": ["1. 검", "2. 밥", "3. 잠"],
    "en": ["1. Bread", "2. Salt", "3. Candles"],
    "ru": ["1. Хлеб", "2. Соль", "3. Свечи"],
}
DATES = {"zh": "3月{}日", "ja": "三月{}日", "ko": "3월 {}일", "en": "March {}", "ru": "{} марта"}
# The words for 1 to 20, and what stands before the first of them in 21.
WORDS = {
    "cardinal": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty twenty-",
    "ordinal": "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty-",
    "russian": "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая "
    "одиннадцатая двенадцатая тринадцатая четырнадцатая пятнадцатая шестнадцатая семнадцатая "
    "восемнадцатая девятнадцатая двадцатая двадцать_",
    "native": "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두 열세 열네 열다섯 열여섯 열일곱 "
    "열여덟 열아홉 스무 스물",
}


def spelled(number, kind):
    *words, twenty = WORDS[kind].split()
    return words[number - 1] if number <= 20 else twenty.replace("_", " ") + words[number - 21]


def in_signs(number, signs):
    """`signs` are those for 1 to 10."""
    tens, ones = divmod(number, 10)
    return signs[tens - 1] * (tens > 1) + signs[9] * (tens > 0) + signs[ones - 1] * (ones > 0)


def fields(code, number, place):
    titles = TITLES[code].split("|")
    roman = "X" * (number // 10) + ROMAN[number % 10]
    words = {kind: spelled(number, kind) for kind in WORDS}
    words |= {"title": titles[place % 11], "roman": roman}
    return {
        **{name: word.lower() for name, word in words.items()},
        **{name.upper(): word.upper() for name, word in words.items()},
        **{name.title(): word[0].upper() + word[1:] for name, word in words.items()},
        "native": "첫" if number == 1 else words["native"],
        "n": number,
        "Subtitle": titles[(place + 3) % 11],
        "han": in_signs(number, "一二三四五六七八九十"),
        "formal": in_signs(number, "壹贰叁肆伍陆柒捌玖拾"),
        "sino": in_signs(number, "일이삼사오육칠팔구십"),
        "wide": "".join(chr(ord(digit) + 0xFEE0) for digit in str(number)),
        "roman_sign": chr(0x215F + number) if number < 13 else roman,
        "circled": chr(0x245F + number if number < 21 else 0x3251 + number - 21),
        "volume": (number - 1) // 8 + 1,
        "inner": (number - 1) % 8 + 1,
    }


def story(name, data, encoding=None):
    return [each for each in read_chapters(Source(name, data, encoding)) if not each.paratext]


def bodies_of(path):
    """Each book's chapters, used again if it has too few."""
    chapters = story(path.name, path.read_bytes())
    return [list(chapters[n % len(chapters)].paragraphs) for n in range(CHAPTERS)]


def is_right(code, style, layout, bodies):
    """Whether every chapter has a title, and ends where it should."""
    bodies, numbers = [list(body) for body in bodies], list(range(1, CHAPTERS + 1))
    if layout == "slips":
        numbers[4] = 4
        del numbers[9], bodies[9]
    elif layout == "restart":
        numbers = [*range(1, 12), *range(1, CHAPTERS - 10)]
    elif layout == "lists":
        bodies[2][2:2] = bodies[7][2:2] = LISTS[code]
        for day in range(10, 16):
            bodies[day].insert(2, DATES[code].format(day))
    daily = {"two chapters": 14, "one chapter": 13}.get(layout)
    if daily:
        numbers, bodies = numbers[12:daily], bodies[12:daily]
    headings = [style.format(**fields(code, n, place)) for place, n in enumerate(numbers)]
    lines = [] if daily else [TITLES[code].split("|")[7], ""]
    lines += [*headings, ""] * (layout == "contents")
    lines += [line for each in zip(headings, bodies, strict=True) for line in (each[0], *each[1])]
    found = story("book.txt", "\n".join(lines).encode(), "utf-8")
    ends = [each.title and each.paragraphs and each.paragraphs[-1][-8:] for each in found]
    return ends == [body[-1][-8:] for body in bodies]


def main(folder):
    paths = {code: Path(folder) / name for code, name in NOVELS.items()}
    paths["ko"] = HERE / "stories" / "korean" / "story.txt"
    bodies = {code: bodies_of(path) for code, path in paths.items()}
    right = {"written with": Counter(), "held back": Counter()}
    for line in (HERE / "heading_styles.txt").read_text(encoding="utf-8").splitlines():
        half, code, style = line.split("\t")
        passed = [layout for layout in LAYOUTS if is_right(code, style, layout, bodies[code])]
        right[half].update(["styles", *passed, *["all seven"] * (len(passed) == len(LAYOUTS))])
    for half, counts in right.items():
        print(half, {name: counts[name] for name in ("styles", *LAYOUTS, "all seven")})


if __name__ == "__main__":
    main(*sys.argv[1:])
