"""Renaming and redoing in a book that several runs made."""

import re

import pytest

from config.errors import InputError
from config.money import DOLLAR
from orchestrator.books import glossary
from orchestrator.books.corrections import Correction, correct_many
from orchestrator.books.export import render
from orchestrator.books.sheet import SheetDesk
from orchestrator.books.shelf import open_book
from orchestrator.planning.consent import settle_terms
from orchestrator.planning.following import following
from orchestrator.planning.options import Addition, Controls, Options, RerunOptions
from orchestrator.planning.redo_plan import RedoOptions, plan_redo
from orchestrator.scheduling import control, starting
from orchestrator.scheduling.redoing import start_redo, with_cap
from tests.support.books import chinese_chapter
from tests.support.desk import Desk
from tests.support.edited_book import command
from tests.support.provider import PRICE_OPTION
from tests.support.translator import STORY, Translator
from waves.sheet.facts import Sheet
from workers.store.book_contents import contents
from workers.store.chapters import current, load_cut, revisions
from workers.store.flags import chapter_flags
from workers.store.tables import RunState

KNOBS = """
chunker: {target_output_tokens: 150}
passes: {read: false, style: false, reflow: false, footnotes: true}
calls: {retry_seconds: 0, attempts: 1}
"""
NAMED = re.split(r"\n(?=第)", STORY)
MINE = "Ли Фань, по-моему, вернулся затемно."


class Serial:
    """Each method that sets work going returns the requests that it took."""

    def __init__(self, bench):
        self.bench, self.store, self.provider = bench, bench.store, bench.provider
        (bench.folder / "knobs.yaml").write_text(KNOBS)

    def add(self, text, kind=Addition, **more):
        (path := self.bench.folder / "new.txt").write_text(text, encoding="utf-8")
        given = {"path": path, "book": "book", "to": "ru", "from": "zh", "config": "knobs.yaml"}
        given |= {"model": "custom:test", "base_url": self.provider.url, "price": PRICE_OPTION}
        run = starting.start(
            self.store,
            kind.parse(given | {"budget": 5} | more),
            lambda plan: settle_terms(plan, lambda question: False, True),
            lambda session, run: control.attend(session, run, watched=False),
        )
        return self._work(run)

    def plan(self, **options):
        with self.store.reading() as session:
            return plan_redo(session, RedoOptions.parse({"name": "book", **options}))

    def redo(self, **options):
        plan = with_cap(self.plan(**{"yes": True} | options), lambda question: False)
        with self.store.writing() as session:
            run = start_redo(session, plan)
        return self._work(run)

    def change(self, change):
        with self.store.writing() as session:
            change(session, open_book(session, "book").run)

    def resume(self, **controls):
        self.change(lambda session, run: control.resume(session, run, Controls.parse(controls)))
        return self._work(self.run)

    def cancel(self):
        self.change(lambda session, run: control.cancel(run))

    def rename(self, name, **facts):
        self.change(lambda session, run: glossary.set_term(session, run, "李凡", name, **facts))
        with self.store.reading() as session:
            return following(session, self.run)

    def correct(self, chapter, texts):
        own = [Correction(self.chapters[chapter].cut_id, *each) for each in texts.items()]
        correct_many(self.store, self.run, own, Sheet())

    def _work(self, run):
        start = len(self.provider.seen)
        self.bench.follow(run)
        return self.provider.seen[start:]

    @property
    def run(self):
        with self.store.reading() as session:
            return open_book(session, "book").run

    @property
    def chapters(self):
        with self.store.reading() as session:
            return contents(session, self.run.translation_id)

    @property
    def text(self):
        with self.store.reading() as session:
            return [
                [texts.get(key) for key in load_cut(session, each.cut_id).positions]
                for each in self.chapters
                for texts in [current(revisions(session, self.run, each.key))]
            ]

    @property
    def whole(self):
        return all(each.done and not each.amended for each in self.chapters)


@pytest.fixture
def named(bench):
    """Three runs, each with one chapter about 李凡."""
    bench.provider.actor, serial = Translator(), Serial(bench)
    for chapter in NAMED:
        serial.add(chapter)
    return serial


def names(serial):
    return [re.findall("Ли Фань|Иван|Пётр", " ".join(chapter))[0] for chapter in serial.text]


def test_a_rename_reaches_every_run_s_chapters_and_spares_a_person_s_text(named):
    last = named.run.id
    named.correct(2, {0: "Глава 3. Домой", 1: MINE, 2: "Ваньцин спала."})
    work = named.rename("Иван", gender="female")
    assert (work.chapters, work.corrected, work.cap, named.run.id) == (3, 1, None, last)
    asked = named.resume()
    assert 0 < len(asked) <= work.estimate.calls
    assert not any(seen.kind == "draft" or MINE in seen.prompt for seen in asked)
    assert (names(named), named.whole) == (["Иван", "Иван", "Ли Фань"], True)
    with named.store.reading() as session:
        flags = chapter_flags(session, last, named.chapters[2].position)
    assert ("term", 1) in [(flag.name, flag.index) for flag in flags]
    assert named.add("\n".join(NAMED), Options) == []

    narrator = {"kind": "gender", "subject": "苏晚晴", "value": "male"}
    named.add(NAMED[1], Options)
    named.change(lambda session, run: SheetDesk(session, run).set(narrator))
    assert named.chapters[0].amended
    assert any("第1章" in seen.source for seen in named.resume())


def test_a_rename_outlives_a_cancelled_run_a_spent_cap_and_a_redo(named):
    named.change(lambda session, run: setattr(run, "budget", run.spent))
    assert named.rename("Иван").cap > named.run.spent
    named.cancel()
    cancelled = named.run.id
    assert named.rename("Пётр").chapters == 3
    assert named.run.id != cancelled
    named.resume(budget=1)
    assert (names(named), named.whole) == (["Пётр"] * 3, True)

    named.rename("Иван")
    named.cancel()
    named.add(NAMED[2])
    assert (names(named), named.whole) == (["Иван"] * 3, True)

    (seed := named.bench.folder / "names.csv").write_text("李凡,Пётр", encoding="utf-8")
    named.add(NAMED[2], Options, glossary=seed)
    assert (names(named), named.whole) == (["Пётр"] * 3, True)

    for name, end in (("Иван", lambda: named.resume(budget=1)), ("Пётр", named.cancel)):
        named.redo(numbers="1", budget=0.0001)
        assert named.rename(name).chapters == 3
        end()
        named.add(NAMED[0])
        assert (names(named), named.whole) == ([name] * 3, True)


def chapter(number, paragraphs=6):
    return "\n".join([f"第{number}章 远行", *chinese_chapter(f"redo {number}", paragraphs)])


@pytest.fixture
def serial(bench):
    serial = Serial(bench)
    serial.add(chapter(1), Options)
    serial.add(chapter(2, 1), Options)

    def differently(answer, messages):
        mark = f"Дубль{'ь' * len(bench.provider.seen)}"
        return answer.kind == "draft" and re.sub(r"(?m)^\[\d+\] ", rf"\g<0>{mark} ", answer.text)

    bench.provider.rewrite = differently
    return serial


def changed(before, after):
    return [n + 1 for n, text in enumerate(after[0]) if text != before[0][n]]


def test_a_redo_holds_for_once_and_keeps_a_person_s_text(serial):
    serial.correct(0, {2: MINE, 5: ""})
    before, plan = serial.text, serial.plan(numbers="1")
    assert (plan.parts[0].kept, plan.parts[0].filled) == (2, 0)
    with pytest.raises(InputError, match="needs --budget"):
        serial.redo(numbers="1", yes=False)
    asked = serial.redo(numbers="1")
    assert {seen.kind for seen in asked} <= {"draft", "fidelity", "terms", "seam"}
    assert sum(seen.kind != "terms" for seen in asked) == plan.estimate.calls
    assert changed(before, serial.text) == [1, 2, 4, 5, 7]

    before, strong = serial.text, {"model": "custom:strong", "price": "2,1,8", "note": "Короче."}
    asked = serial.redo(numbers="1", paragraphs="3-6", **strong)
    assert all(b'"strong"' in s.body and "Короче." in s.messages[0]["content"] for s in asked)
    assert (changed(before, serial.text), serial.whole) == ([4, 5, 6], True)
    assert "Дубль" in serial.text[0][5]
    assert serial.text[1][1].encode() in render(serial.store, serial.run, "book.txt", False).data

    before, first = serial.text, serial.redo(numbers="2", budget=0.05)
    assert serial.redo(numbers="2", budget=0.05)[0].body == first[0].body
    assert serial.text[1] != before[1]

    serial.change(lambda session, run: glossary.set_term(session, run, "山", "пик"))
    assert serial.run.budget > 4 * DOLLAR
    asked = serial.resume() + serial.add(chapter(3, 1))
    assert not any(b"strong" in s.body or "Короче." in s.messages[0]["content"] for s in asked)
    before = serial.text
    assert serial.add(f"{chapter(1)}\n{chapter(2, 1)}", Options, redo="changed") == []
    assert serial.text == before
    assert all("Дубль" in text for text in serial.text[1])


def test_a_redo_that_stops_leaves_the_earlier_text(serial):
    before, provider = serial.text, serial.provider
    provider.intercept = lambda seen: seen.kind == "fidelity" and (401, "no such key")
    drafts = [seen.body for seen in serial.redo(numbers="1") if seen.kind == "draft"]
    assert (serial.run.state, serial.text, serial.whole) == (RunState.HALTED, before, True)
    with pytest.raises(InputError, match="wavebook cancel"):
        serial.plan(numbers="2")
    provider.intercept = lambda seen: None
    serial.bench.restart()
    assert drafts
    assert not any(seen.kind == "draft" for seen in serial.redo(numbers="1"))
    assert len(changed(before, serial.text)) == 7

    before = serial.text
    assert serial.redo(numbers="1", budget=0.0001) == []
    assert (serial.run.state, serial.text) == (RunState.CAPPED, before)
    serial.cancel()
    provider.intercept = lambda seen: seen.kind == "fidelity" and (401, "no such key")
    serial.redo(numbers="1")
    provider.intercept = lambda seen: None
    serial.bench.restart()
    assert serial.add(chapter(1), Options) == []
    assert (serial.text, serial.whole) == (before, True)

    differently, provider.rewrite = provider.rewrite, lambda answer, messages: "Не могу."
    serial.redo(numbers="1", paragraphs="2")
    assert (serial.run.state, serial.text, serial.whole) == (RunState.GAPS, before, True)
    provider.rewrite = differently
    serial.change(lambda session, run: control.rerun(session, run, RerunOptions(run="book")))
    serial.resume()
    assert (serial.run.state, changed(before, serial.text)) == (RunState.DONE, [2])


def test_a_redo_that_cannot_be_is_refused(bench):
    desk = Desk(bench.folder)
    desk.translate(["第1章 甲", "天亮了。", "第2章 乙", "下雨了。", "第二卷 第1章 丙", "他走了。"])
    for options, problem in [
        ({"numbers": "1"}, "as in --numbers 2:1"),
        ({"numbers": "9"}, "no chapter 9"),
        ({"numbers": "1:1-2", "paragraphs": "1"}, "of one chapter"),
        ({"numbers": "2", "paragraphs": "9"}, "the chapter has 2"),
        ({"numbers": "2", "paragraphs": "x"}, "--paragraphs 'x'"),
        ({"numbers": "2", "price": "1,1,1"}, "none is given"),
        ({"numbers": "2", "model": "custom:other"}, "needs --base-url"),
    ]:
        with pytest.raises(InputError, match=problem):
            Serial(bench).plan(**options)


def test_a_stopped_redo_is_not_covered_by_a_replacement_nor_paid_again_after_new_chapters(serial):
    before, provider = serial.text, serial.provider
    provider.intercept = lambda seen: seen.kind == "fidelity" and (401, "no such key")
    serial.redo(numbers="1")
    provider.intercept = lambda seen: None
    serial.bench.restart()
    refused = command("book", "replace", "book", ".", "!", "--yes")
    assert (refused.status, "being redone" in refused.err, serial.text) == (2, True, before)

    serial.add(chapter(9))
    assert {seen.kind for seen in serial.redo(numbers="1")} == {"fidelity"}
    assert serial.text[0] != before[0]
    assert any(seen.kind == "draft" for seen in serial.redo(numbers="1"))


def test_what_is_said_of_an_earlier_run_s_gaps_mends_them(serial):
    serial.provider.intercept = lambda seen: (
        seen.kind == "draft" and "第8章" in seen.source and (400, "filter")
    )
    serial.add(chapter(8))
    gapped, serial.provider.intercept = serial.run, lambda seen: None
    serial.add(chapter(9))
    with pytest.raises(InputError, match=r"gaps in: 8\. `wavebook book add book FILE`"):
        serial.change(lambda session, _: control.rerun(session, gapped, RerunOptions(run="book")))
    assert "gaps in: 8" in command("status", "book").err
    assert [seen.source[:7] for seen in serial.add(chapter(8)) if seen.kind == "draft"] == [
        "[1] 第8章"
    ]
    assert "gaps in" not in command("status", "book").err
