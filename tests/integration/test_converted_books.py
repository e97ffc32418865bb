"""PDF and Kindle books, which another process reads, and subtitles, which none does."""

import pytest

from config.errors import InputError
from orchestrator.files import converters
from orchestrator.files.inputs import Reading, read_book
from tests.support.formats import epub, markup_of, translated
from tests.support.pdf import pdf
from waves.formats.any_format import Source


@pytest.fixture
def kindle(tmp_path, monkeypatch):
    """Reads a book with this shell script in the place of ebook-convert."""

    def read(script, data=None):
        program = tmp_path / "ebook-convert"
        if script:
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        monkeypatch.setattr(converters, "_CALIBRE", (str(program),))
        (path := tmp_path / "-road.AZW3").write_bytes(data or epub("<p>他走了。</p>").data)
        return read_book(path, Reading())

    return read


def test_a_kindle_book_is_stored_as_an_epub(kindle):
    file = kindle('cp "$1" "$2"')
    assert file.name == "-road.epub"
    assert "он ушёл" in markup_of(
        translated(Source(file.name, file.data), None, lambda _: "он ушёл")
    )


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("", "install Calibre"),
        ("echo calibre.ebooks.DRMError >&2; exit 1", "locked with DRM"),
        ("echo Unknown book type >&2; exit 1", "cannot convert -road.AZW3: Unknown book type"),
        ("true", "gave no reason"),
    ],
)
def test_a_failed_conversion_names_its_cause(kindle, script, cause):
    with pytest.raises(InputError, match=cause):
        kindle(script)


def test_half_of_a_kindle_book_is_refused(kindle):
    header = bytes(60) + b"BOOKMOBI" + bytes(8) + (1).to_bytes(2) + (5000).to_bytes(4)
    with pytest.raises(InputError, match="its end is missing"):
        kindle("true", header + bytes(100))


def test_a_conversion_that_hangs_is_ended(kindle, monkeypatch):
    monkeypatch.setattr(converters, "MOST_SECONDS", 0.1)
    with pytest.raises(InputError, match="over the limit"):
        kindle("exec sleep 60")


def test_a_pdf_is_stored_as_its_text_and_its_warnings_and_refusals_come_back(tmp_path):
    (path := tmp_path / "коза.pdf").write_bytes(pdf([(72, 700, 10, "A goat."), (72, 50, 10, "1")]))
    file = read_book(path, Reading())
    assert (file.name, file.chapters[0].paragraphs) == ("коза.html", ("A goat.",))
    assert "page numbers left out: 1" in file.warnings[0]
    path.write_bytes(pdf(""))
    with pytest.raises(InputError, match=r"коза\.pdf is a scan"):
        read_book(path, Reading())


CUE = "1\r\n00:00:01,000 --> 00:00:03,500\r\nWho is it?\r\n\r\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("film.srt", CUE.encode()),
        ("film.txt", CUE.encode("utf-16")),
        ("film.txt", b"WEBVTT\n\nNOTE made by hand\n"),
        ("song.txt", b"[00:01.20]Who is it?\n[00:03.50]Only me.\n"),
        ("film.txt", b"<SAMI><BODY>\n<SYNC Start=1000><P>Who is it?\n"),
        ("film.xml", b'<tt xmlns="http://www.w3.org/ns/ttml"><p begin="1s">Who is it?</p></tt>'),
        ("film", b"[Events]\nDialogue: 0,0:00:01.00,0:00:03.00,Default,,0,0,0,,Who is it?\n"),
    ],
)
def test_subtitles_are_refused(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match="is subtitles"):
        read_book(tmp_path / name, Reading())


def test_a_story_may_quote_a_subtitle(tmp_path):
    (path := tmp_path / "story.txt").write_text("She wound the tape back.\n" * 9 + CUE)
    assert read_book(path, Reading()).chapters
