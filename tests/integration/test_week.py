"""A serial is one book: a team's week with it, from the command line."""

import uuid
from pathlib import Path

import pytest

from tests.support import week
from tests.support.commands import paragraphs
from tests.support.week import DAYS, HERO, NOTE, PRINTED, RENAMED, chapters_of, file


def test_a_week_of_a_serial_pays_for_nothing_twice(wavebook, provider):
    name, provider.actor = uuid.uuid4().hex, week.Translator()

    def calls(*args):
        before, result = len(provider.seen), wavebook(*args)
        assert result.status == 0, result.out + result.err
        return provider.seen[before:]

    def book(action, *args):
        return calls("book", action, name, *args)

    def add(day):
        files = [file(f"{number}.txt", week.source([number])) for number in day]
        made = book("add", *files, "--budget", 1)
        assert chapters_of(made, "read") == chapters_of(made, "draft") == list(day)
        assert not any(NOTE.encode() in seen.body for seen in made)

    earlier = file("earlier.txt", week.translation(PRINTED))
    source = file("source.txt", week.source(PRINTED))
    options = ["--to", "ru", *provider.options, "--budget", 1, "--yes"]
    learning = book("import", earlier, "--source", source, *options)
    assert {seen.kind for seen in learning} == {"read", "settle"}
    assert chapters_of(learning, "read") == list(PRINTED)

    add(DAYS[0])
    add(DAYS[1])
    assert not book("export", "--numbers", "23-24", "-o", "for-the-editor.docx")
    add(DAYS[2])
    week.edit("for-the-editor.docx")
    assert not book("import", "for-the-editor.docx", "--yes")

    assert not calls("glossary", "set", name, HERO, RENAMED, "--yes")
    add(DAYS[3])
    redone = book("redo", "--numbers", 23, "--note", NOTE, "--budget", 1)
    assert (chapters_of(redone, "read"), chapters_of(redone, "draft")) == ([], [23])
    add(DAYS[4])
    assert not book("add", file("so-far.txt", week.source(range(1, 31))))

    expected = week.outcome(30)
    assert not book("export", "-o", "whole.txt")
    assert paragraphs(Path("whole.txt")) == expected
    assert not book("export", "--numbers", "29-30", "--split", "-o", "today")
    today = {path.name: paragraphs(path) for path in Path("today").iterdir()}
    assert today == {"0029.ru.txt": expected[-8:-4], "0030.ru.txt": expected[-4:]}

    assert len(set(provider.bodies())) == len(provider.seen)
    listed = wavebook("book", "list", name, "--json").json
    assert listed["spent_usd"] == pytest.approx(provider.tally())
    assert [(each["number"], each["state"]) for each in listed["chapters"]] == [
        (number, "done") for number in range(1, 31)
    ]
