"""A team's week with a serial: its chapters, their translator, and an outside editor.

The story is model-written. Twenty chapters are in print, and two more come each day.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.rehearsal.answers import Actor
from prompts import wire
from tests.support.edited_book import Tracked

HERO, IN_PRINT, RENAMED = "韩立山", "Хан Лишан", "Хань Лишань"
PRINTED = range(1, 21)
DAYS = [(number, number + 1) for number in range(21, 31, 2)]
NOTE = "Пиши торжественнее."

_PLACES = {
    "渡口": "переправу",
    "古寺": "старый храм",
    "竹林": "бамбуковую рощу",
    "集市": "рынок",
    "山洞": "пещеру",
    "驿站": "почтовую станцию",
}
_THINGS = {
    "一把断剑": "сломанный меч",
    "一封旧信": "старое письмо",
    "一枚铜钱": "медную монету",
    "一盏油灯": "масляную лампу",
    "一块玉佩": "нефритовую подвеску",
}


def chapter(number):
    """Its lines with their translations. No line is in another chapter."""
    place, where = list(_PLACES.items())[number % len(_PLACES)]
    thing, what = list(_THINGS.items())[number % len(_THINGS)]
    return {
        f"第{number}章 {place}": f"Глава {number}. Путь через {where}",
        f"第{number}天早上，{HERO}终于看见了{place}。": (
            f"Утром {number}-го дня {IN_PRINT} наконец увидел {where}."
        ),
        f"{HERO}在{place}找到了{thing}，看了很久，才放进怀里。": (
            f"Обойдя {where}, {IN_PRINT} нашёл {what}, долго смотрел на находку и спрятал её."
        ),
        f"离家已经有{number * 7}里了。": f"До дома было уже {number * 7} ли.",
    }


_LINES = {line: text for number in range(1, 31) for line, text in chapter(number).items()}


def source(numbers):
    return "".join(f"{line}\n" for number in numbers for line in chapter(number))


def translation(numbers):
    return "".join(f"{line}\n" for number in numbers for line in chapter(number).values())


@dataclass(frozen=True)
class Translator(Actor):
    """It spells the hero as the request does, heeds the note, and edits nothing."""

    def answer(self, messages):
        answer, request = super().answer(messages), messages[1][1]
        if answer.kind == "read":
            spelling = f"\nSPELLING | {HERO} | {IN_PRINT}" * ("\n> " in request)
            return replace(answer, text=f"PERSON | {HERO} | - | a traveller{spelling}")
        if answer.kind == "settle":
            return replace(answer, text=f"NAME | {HERO} | {IN_PRINT} | male | -")
        if answer.kind == "reflow":
            count = request.count("\n[")
            return replace(answer, text=", ".join(map(str, range(1, count + 1))))
        if answer.kind != "draft":
            return replace(answer, text="NO EDITS")
        told = re.search(rf"- {HERO} = (.+?) \(", request)
        asked = re.findall(r"\[(\d+)\] (.*)", request.partition(wire.SOURCE)[2].split("\n\n")[0])
        text = "\n".join(f"[{at}] {_LINES[line]}" for at, line in asked)
        text = text.replace(IN_PRINT, told[1] if told else "Безымянный")
        if any(NOTE in content for _, content in messages):
            text = text.replace("увидел", "узрел").replace("До дома", "До отчего дома")
        return replace(answer, text=f"{text}\n# TERMS")


# What the editor does to the second day's chapters.
EDITS = {"До дома было уже 161 ли.": "Дом остался в 161 ли позади.", "24-го дня": "24-го числа"}


def edit(path):
    """The editor's work on an exported DOCX, with the changes tracked."""
    document = Tracked(path)
    for old, new in EDITS.items():
        document.replace(old, new)
    document.save()


def outcome(last):
    """The book's lines after the editor, the hero's new name and the redo of chapter 23."""
    text = translation(PRINTED) + translation(range(21, last + 1)).replace(IN_PRINT, RENAMED)
    for old, new in EDITS.items():
        text = text.replace(old, new)
    text = re.sub("(23-го дня .*)увидел", r"\1узрел", text)
    return text.replace(f"числа {RENAMED}", f"числа {IN_PRINT}").splitlines()


def chapters_of(calls, kind):
    """The number of the chapter that each such call is about."""
    texts = [seen.source + seen.chapter for seen in calls if seen.kind == kind]
    return sorted(int(number) for text in texts for number in re.findall(r"第(\d+)章", text))


def file(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return name
