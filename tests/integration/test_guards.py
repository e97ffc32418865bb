"""What is not a book's next chapter is not taken without --anyway. The texts are model-written."""

import sys
from pathlib import Path

import docx
import pytest
import typer

from config.errors import InputError
from config.languages import language
from orchestrator.files.output import write_output
from orchestrator.planning.options import Addition
from orchestrator.planning.survey import survey
from tests.support.books import chinese_chapter
from tests.support.planned_book import store_text
from waves.chapters.book_order import Slot
from waves.chapters.following import fit_by_number
from waves.chapters.numbering import Numbering
from waves.glossary.bank import Term
from waves.language.shared_names import recurring_names, share_names
from workers.store.db import open_store
from workers.store.terms import save_terms

OURS = "\n".join(chinese_chapter("next"))
STRANGERS = "\n".join(
    f"凌晨{hour}点，警官郭海把卷宗递给法医唐莉。唐莉翻开卷宗，郭海盯着监控录像。"
    for hour in range(1, 7)
)
RUSSIAN = "Линь Юаньчжоу долго стоял под дождём, а потом толкнул тяжёлую дверь и молча вошёл."
ENGLISH = "Lin stood in the rain for a long time, and then he pushed the heavy door and went in."
JAPANESE = (
    "林遠舟は長い間雨の中に立っていた。それから重い木の扉を押して、黙って店内に入った。\n" * 12
)
BILINGUAL = "\n".join(f"{text}\n{RUSSIAN}" for text in chinese_chapter(302))


@pytest.fixture
def store():
    store = open_store()
    chapters = (f"第{n}章 雨\n" + "\n".join(chinese_chapter(n)) for n in (300, 301, 302))
    store_text(store, "blade", "\n".join(chapters))
    return store


def write(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".docx":
        document = docx.Document()
        for line in text.splitlines():
            document.add_paragraph(line)
        document.save(name)
    else:
        path.write_text(text, encoding="utf-8")
    return path


def plan(store, path, *more, **options):
    given = {"path": path, "more": more, "book": "blade", "to": "ru", "model": "rehearsal"}
    with store.reading() as session:
        return survey(session, Addition.parse(given | options))


CASES = {
    "the next chapter": ("a.txt", f"第303章 风\n{OURS}", None),
    "with a new cast": ("a.txt", f"第303章 风\n{STRANGERS}", None),
    "numbered by its file": ("303.txt", STRANGERS, None),
    "a late one with a new cast": ("a.txt", f"第299章 风\n{STRANGERS}", None),
    "a new volume with the old cast": ("a.txt", f"第1章 风\n{OURS}", None),
    "a named volume with a new cast": ("a.txt", f"第二卷 第1章 风\n{STRANGERS}", None),
    "a short notice": ("a.txt", "请假条\n今天发烧，明天补上。", None),
    "another novel": ("a.txt", f"第1章 风\n{STRANGERS}", "another novel"),
    "another novel with no headings": ("a.txt", STRANGERS, "another novel"),
    "another novel under a stored heading": ("a.txt", f"第301章 雨\n{STRANGERS}", "another novel"),
    "English": ("a.txt", f"Chapter 303\n{ENGLISH}", "not in Chinese"),
    "Japanese": ("a.txt", f"第303章 風\n{JAPANESE}", "Japanese"),
    "an edited export": ("done.docx", f"Глава 303\n{RUSSIAN}", "book import"),
    "a bilingual export": ("a.txt", f"第302章 雨\n{BILINGUAL}", "book import"),
    "an export of gaps": ("a.md", f"# 第303章 风\n\n[UNTRANSLATED: {OURS}]", "book import"),
}


def test_what_is_doubted_and_what_passes(store):
    for case, (name, text, said) in CASES.items():
        doubt = plan(store, write(name, text)).doubt
        assert said in (doubt or "") if said else doubt is None, (case, doubt)


def test_a_new_cast_under_the_next_number_is_remarked_on(store):
    for text, remarked in ((STRANGERS, True), (OURS, False)):
        remarks = plan(store, write("a.txt", f"第303章 风\n{text}")).remarks
        assert any("hardly a name" in each for each in remarks) is remarked


def test_a_cast_that_the_glossary_knows_may_come_back_under_any_number(store):
    with store.writing() as session:
        save_terms(session, 1, [Term("郭海", "Го Хай", "person"), Term("唐莉", "Тан Ли", "person")])
    assert plan(store, write("a.txt", f"番外\n{STRANGERS}")).doubt is None


def test_korean_names_are_known_under_their_particles():
    def names(text):
        return recurring_names([text, "그는 아무 말도 하지 않았다."] * 4, language("ko"))

    ours = names("도윤은 서아에게 검을 건넸다.")
    assert share_names(ours, names("서아가 도윤의 어깨를 두드렸다."))
    assert share_names(ours, names("민준은 지호와 병원에 갔다.")) is False


def test_an_export_is_not_the_source_of_a_new_language_or_a_new_book(store):
    path = write("a.txt", f"Глава 303\n{RUSSIAN}")
    assert "book import" in plan(store, path, to="en").doubt
    assert plan(store, path, to="en", book="other").doubt is None
    write_output(store, path.resolve(), path.read_bytes())
    assert "own output" in plan(store, path, to="en", book="other").doubt


def test_own_output_among_chapters_is_skipped_with_a_notice(store):
    write("in/303.txt", f"第303章 风\n{OURS}")
    write("in/304.zh.txt", "\n".join(["第304章 雪", *chinese_chapter(304)]))
    outputs = ["303.en.txt", "303.ru.backup-1.txt", "303.ru.txt", "all.ru.1-2.epub", "renamed.txt"]
    for name in outputs[:-1]:
        write(f"in/{name}", f"Глава 303, с правками\n{RUSSIAN}")
    write_output(store, Path("in/renamed.txt").resolve(), RUSSIAN.encode())
    for planned in (plan(store, "in"), plan(store, *Path("in").iterdir())):
        assert [each.title for each in planned.file.chapters] == ["第303章 风", "第304章 雪"]
        (notice,) = planned.file.warnings
        assert all(name in notice for name in [*outputs, "book import"])
        assert planned.doubt is None

    write("in/готово.txt", f"Глава 302\n{RUSSIAN}")
    assert "“Глава 302” in in.zip is not in Chinese" in plan(store, "in").doubt


def test_the_yes_to_the_price_is_no_yes_to_a_doubt(store, offline, monkeypatch):
    text = f"第1章 风\n{STRANGERS}"
    options = [write("a.txt", text), "--to", "ru", "--model", "rehearsal", "--yes"]
    for command in (["book", "add", "blade"], ["translate", "--book", "blade"]):
        refused = offline(*command, *options)
        assert (refused.status, "--anyway" in refused.err) == (2, True)

    asked = []

    def no(question, **_):
        asked.append(question)
        raise typer.Abort

    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(typer, "confirm", no)
    assert offline("book", "add", "blade", *options).status == 2
    assert "another novel" in asked[0]
    assert len(offline("runs", "--json").json) == 1

    with pytest.raises(InputError, match="--anyway"):
        store_text(store, "blade", text)
    assert store_text(store, "blade", text, anyway=True).number == 2


def test_a_file_that_goes_on_with_a_known_book_gets_a_hint(store, offline):
    for text, hinted in (
        (f"第303章 风\n{OURS}", True),
        (OURS, True),
        (f"第1章 风\n{OURS}", False),
        (f"第303章 风\n{STRANGERS}", False),
    ):
        shown = offline("estimate", write("a.txt", text), "--to", "ru", "--model", "rehearsal")
        assert ("wavebook book add blade" in shown.out + shown.err) is hinted, text[:20]


@pytest.mark.parametrize(
    ("numbers", "fit"),
    [([4], True), ([6, 7], True), ([1, 2, 3, 4], False), ([40], False), ([None], False)],
)
def test_numbers_fit_beside_the_books_own(numbers, fit):
    book = [Slot(str(number), 1, number) for number in (1, 2, 3)]
    assert fit_by_number(book, [Numbering(None, number) for number in numbers]) is fit
