"""Replacements and an editor's file, beside the runs that go on changing a book."""

from tests.support.translator import STORY, Translator


def test_replaced_text_follows_a_rename_and_a_redo_and_an_old_export_undoes_neither(
    wavebook, translate, provider, unread, book, out, tmp_path
):
    def fix(action, *args):
        result = wavebook("book", action, book.stem, *args, "--yes")
        assert result.status == 0, result.out + result.err

    def text():
        wavebook("book", "export", book.stem, "-o", out)
        return out.read_text("utf-8")

    provider.actor = Translator()
    book.write_text(STORY, encoding="utf-8")
    translate()
    old, calls = out.rename(tmp_path / "old.txt"), len(provider.seen)
    fix("replace", ".", "§.", "--always")
    fix("replace", "§", "§¶")
    assert len(provider.seen) == calls

    assert wavebook("glossary", "set", book.stem, "李凡", "Илья", "--yes").status == 0
    renamed = text()
    assert "у Ильи" in renamed
    assert renamed.count(".") == renamed.count("§¶.") == renamed.count("§") > 0

    fix("redo", "--numbers", "1-", "--budget", 1)
    redone = text()
    assert redone.count(".") == redone.count("§.") == redone.count("§") > 0
    fix("import", old)
    assert text() == redone
