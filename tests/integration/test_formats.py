from pathlib import Path

import pytest

from tests.support.books import chinese_chapter
from tests.support.formats import PNG, body_of, epub, markup_of, unzipped
from workers.store.db import open_store
from workers.store.tables import Run


def rehearse(wavebook, path, *more):
    result = wavebook("translate", path, "--to", "ru", "--model", "rehearsal", "--json", *more)
    assert result.status == 0
    return result.json


def test_an_epub_comes_back_as_one_and_is_exported_without_its_file(wavebook, book):
    first, second = chinese_chapter(book.name, 2)
    body = f'<h1>第一章 雨</h1><p>{first}<a href="#b">{second}</a></p><p id="b">{second}</p>'
    path = book.with_suffix(".epub")
    path.write_bytes(epub(body).data)
    summary = rehearse(wavebook, path)
    output = Path(summary["output"])
    assert output.name == f"{book.stem}.ru.rehearsal.epub"
    markup = body_of(output.read_bytes())
    assert markup.startswith("<p>[REHEARSAL")
    assert '<a href="#b">' in markup
    assert first not in markup
    assert PNG in unzipped(output.read_bytes()).values()

    path.unlink()
    assert wavebook("export", summary["run"], "-o", book.with_suffix(".docx")).status == 0
    assert "[REHEARSAL" in markup_of(book.with_suffix(".docx").read_bytes())


def test_a_run_with_no_output_is_exported_to_the_current_folder(wavebook, book, monkeypatch):
    summary = rehearse(wavebook, book)
    with open_store().writing() as session:
        # As for a book that was uploaded.
        session.get_one(Run, summary["run"]).output = ""
    (here := book.with_name("here")).mkdir()
    monkeypatch.chdir(here)
    assert wavebook("export", summary["run"]).status == 0
    output = Path(summary["output"])
    assert (here / output.name).read_bytes() == output.read_bytes()


@pytest.fixture
def folder(book):
    folder = book.with_suffix("")
    folder.mkdir()
    for number in (10, 2, 1):
        lines = [f"# 第{number}章 远行", *chinese_chapter(f"{book.name}{number}", 2)]
        (folder / f"{number}.md").write_text("\n\n".join(lines), encoding="utf-8")
    return folder


def test_some_chapters_of_a_folder_in_both_languages(wavebook, folder):
    output = Path(rehearse(wavebook, folder, "--chapters", "2-3", "--bilingual")["output"])
    assert output == folder.with_name(f"{folder.name}.ru.2-3.rehearsal.md")
    text = output.read_text(encoding="utf-8")
    assert "第1章" not in text
    assert text.index("# 第2章 远行") < text.index("# 第10章 远行")


def test_the_output_cannot_go_into_the_books_folder(offline, folder):
    options = ["--to", "ru", "--model", "rehearsal", "-o", folder / "out.md"]
    assert offline("translate", folder, *options).status == 2
    assert not (folder / "out.md").exists()
