"""A stored book with Russian text of its own, and the command line to fix it with."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import cache
from unittest.mock import patch

import docx
import pytest
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from typer.main import get_command

from orchestrator.cli.main import main
from tests.support.commands import Result
from tests.support.desk import Desk
from tests.support.formats import russian
from workers.store.tables import Job, JobState

# Model-written. Reflow joins the second and third lines, and the speech becomes two paragraphs.
STORY = {
    "第1章 雨夜": "Глава 1. Дождливая ночь",
    "雨下了一整夜。": "Дождь лил всю ночь.",
    "山路上没有人。": "На горной дороге не было ни души.",
    "李推开了门。“你来了。”": "Ли толкнул тяжёлую дверь. «Ты пришёл».",
    "老人放下了茶碗。": "Старик поставил чашку на стол.",
    "* * *": "* * *",
    "天亮的时候，客人已经走了。": "Когда рассвело, гостя уже не было. Его лицо забылось.",
    "第2章 远行": "Глава 2. В путь",
    "李敏沿着河边往北走。": "Ли Мин шёл вдоль реки на север.",
    "“等等！”有人喊。": "«Подожди!» — крикнул кто-то.",
    "他没有回头。": "Он не обернулся на крик д’Арка.",
    "河水很冷。": "Вода в реке была ледяной.",
}


_built_once = cache(get_command)


def command(*args):
    with (
        patch.object(sys, "argv", ["wavebook", *map(str, args)]),
        patch("typer.main.get_command", _built_once),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return Result(stop.value.code or 0, out.getvalue(), err.getvalue())


def story_desk(folder):
    desk = Desk(folder)
    desk.drafted = lambda source: STORY.get(source) or russian(source)
    desk.translate(STORY)
    entry, chapter = desk.chapters()[0]
    above, below = (segment.key for segment in chapter.segments[1:3])
    plan = {below: {"joins": above, "splits": [], "sentences": 1}}
    job = {"translation_id": desk.run.translation_id, "chapter_key": chapter.key, "chunk": 0}
    job |= {"run_id": desk.run.id, "position": entry.position, "cut_id": entry.cut_id}
    job |= {"segments": [above, below], "missing": [], "bank_version": 0, "label": "", "sample": 0}
    with desk.store.writing() as session:
        session.add(
            Job(**job, pass_name="reflow", result=plan, state=JobState.DONE, published_at=0)
        )
    return desk


class Tracked:
    """A DOCX, edited with the changes tracked as Word saves them."""

    def __init__(self, path):
        self._path, self.document = path, docx.Document(str(path))

    def paragraph(self, words):
        return next(each for each in self.document.paragraphs if words in each.text)

    def replace(self, old, new):
        paragraph = self.paragraph(old)
        before, _, after = paragraph.text.partition(old)
        paragraph.text = before
        _wrap(paragraph.add_run(old)._r, "w:del")
        _wrap(paragraph.add_run(new)._r, "w:ins")
        paragraph.add_run(after)

    def join_with_next(self, words):
        self.paragraph(words).add_run(" ")
        _mark_end(self.paragraph(words)._p, "w:del")

    def delete(self, words, tag="w:del"):
        _mark_all(self.paragraph(words)._p, tag)

    def move(self, words, after):
        self.paragraph(after)._p.addnext(twin := deepcopy(self.paragraph(words)._p))
        _mark_all(twin, "w:moveTo")
        self.delete(words, "w:moveFrom")

    def save(self):
        self.document.save(str(self._path))


def _change(tag):
    return OxmlElement(tag, {qn("w:id"): "1", qn("w:author"): "Anna"})


def _wrap(run, tag):
    run.addprevious(change := _change(tag))
    change.append(run)
    for text in run.findall(qn("w:t")) if tag == "w:del" else ():
        text.tag = qn("w:delText")


def _mark_end(paragraph, tag):
    paragraph.get_or_add_pPr().append(properties := OxmlElement("w:rPr"))
    properties.append(_change(tag))


def _mark_all(paragraph, tag):
    for run in paragraph.findall(qn("w:r")):
        _wrap(run, tag)
    _mark_end(paragraph, tag)
