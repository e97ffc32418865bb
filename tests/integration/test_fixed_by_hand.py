"""Replacements and an editor's file, beside the runs that go on changing a book."""

import uuid

from tests.support.books import NAMES, chinese_chapter


def test_rules_reach_new_text_and_an_old_export_undoes_nothing(
    wavebook, provider, knobs, unread, tmp_path
):
    name, out = uuid.uuid4().hex, tmp_path / "out.txt"

    def book(action, *args):
        result = wavebook("book", action, name, *args)
        assert result.status == 0, result.out + result.err
        return result

    def add(number, *options):
        path = tmp_path / f"{number}.txt"
        lines = [f"第{number}章 雨", *chinese_chapter(f"{name}{number}", 3)]
        path.write_text("\n".join(lines), encoding="utf-8")
        book("add", path, "--budget", 1, *options)

    def text():
        book("export", "-o", out)
        return out.read_text("utf-8")

    add(1, "--to", "ru", *provider.options, "--config", knobs)
    edited, calls = tmp_path / "edited.txt", len(provider.seen)
    edited.write_text(text().rstrip() + " Конец.\n", "utf-8")
    book("import", edited, "--yes")
    book("replace", "а", "аъ", "--always", "--yes")
    book("replace", "у", "УУУ", "--yes")
    assert len(provider.seen) == calls

    term = next(each for each in NAMES if each in chinese_chapter(f"{name}1", 3)[0])
    book("redo", "--numbers", 1, "--budget", 1, "--yes")
    add(2)
    redone, _, rest = text().partition("Конец.")
    assert "УУУ" not in redone.rpartition("\n")[0] + rest
    assert (redone + rest).count("а") == (redone + rest).count("аъ") > 0
    assert "ъъ" not in redone + rest
    assert wavebook("glossary", "set", name, term, "Зигфрид", "--yes").status == 0
    assert "Зигфрид" in (before := text())
    wavebook("book", "import", name, edited, "--yes")
    assert text() == before
