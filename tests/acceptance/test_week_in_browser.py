"""A team's week with a serial, in Chromium alone and in Russian."""

import threading
import zipfile
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from orchestrator.review.wording import CATALOGUES
from tests.support import week
from tests.support.commands import PATIENCE, paragraphs
from tests.support.ports import free_port
from tests.support.week import DAYS, HERO, NOTE, PRINTED, RENAMED, chapters_of, file

with (CATALOGUES / "ru.po").open("rb") as catalogue:
    RUSSIAN = read_po(catalogue)


def ru(label):
    return RUSSIAN[label].string


class Team:
    """It types no address. `calls` waits for some words, and gives the calls since it last did."""

    def __init__(self, page, provider):
        self.page, self.provider, self.counted = page, provider, 0

    def click(self, role, name):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=ru(name), exact=True).first.click()

    def field(self, label):
        return self.page.get_by_label(ru(label))

    def calls(self, sign_of_the_end):
        expect(self.page.get_by_text(ru(sign_of_the_end), exact=True)).to_be_visible()
        before, self.counted = self.counted, len(self.provider.seen)
        return self.provider.seen[before:]

    def take_over(self, numbers):
        self.click("link", "Add a book")
        self.click("link", "Is part of it translated already? Take over a serial")
        self.field("The earlier translation").set_input_files(
            file("earlier.txt", week.translation(numbers))
        )
        self.field("Its source").set_input_files(file("source.txt", week.source(numbers)))
        self.field("The book's name").fill("Путник")
        self.page.get_by_text(ru("More settings")).click()
        options = self.provider.options
        for option, value in zip(options[::2], options[1::2], strict=True):
            self.page.locator(f"[name={option[2:].replace('-', '_')}]").fill(value)
        self.click("button", "See the estimate")
        self.click("button", "Import and learn")
        return self.calls("The translation has been learnt from")

    def add(self, text="", files=()):
        self.click("link", "Book")
        self.click("link", "Add chapters")
        self.field("Or paste the text").fill(text)
        self.field("Chapters' files").set_input_files(files)
        self.click("button", "See the estimate")
        self.click("button", "Start")

    def choose(self, numbers):
        self.click("link", "Book")
        self.page.get_by_role("textbox", name=ru("Chapters")).fill(numbers)

    def download(self, group, label):
        with self.page.expect_download() as download:
            self.page.get_by_role("group", name=ru(group)).get_by_role("button", name=label).click()
        path = Path(download.value.suggested_filename)
        download.value.save_as(path)
        return path

    def take_back(self, path):
        self.click("link", "Book")
        self.click("link", "Import an editor's file")
        self.field("The edited files").set_input_files(path)
        self.click("button", "Show what differs")
        self.click("button", "Store the ticked changes")
        return self.calls("History")

    def rename(self, source, name):
        self.click("link", "Glossary")
        card = self.page.locator(".term", has_text=source)
        card.locator("summary").click()
        card.get_by_label(ru("Translation")).fill(name)
        self.page.keyboard.press("Enter")
        self.click("link", "Update the text…")
        self.click("button", "Update the text")
        return self.calls("Go to the book")

    def redo(self, number, note):
        self.click("link", "Read")
        self.field("Chapter number").fill(str(number))
        self.click("button", "Go")
        self.click("link", "Translate this chapter again")
        self.field("What should be different?").fill(note)
        self.click("button", "Translate again")
        return self.calls("Compare it with the earlier one")


@pytest.mark.parametrize("locale", ["ru-RU"])
def test_a_week_in_the_browser_pays_for_nothing_twice(page, machine, provider):
    provider.actor, team = week.Translator(), Team(page, provider)
    serve = machine.start("serve", "--port", free_port(), "--review-port", free_port())
    page.goto(serve.stdout.readline().split()[-1])

    learning = team.take_over(PRINTED)
    assert {seen.kind for seen in learning} == {"read", "settle"}
    assert chapters_of(learning, "read") == list(PRINTED)

    team.add(text=week.source(DAYS[0]))
    made = team.calls("Ready to read")
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [21, 22]

    # The run ends while the numbers to download are being typed, and they stay.
    typed = threading.Event()
    provider.intercept = lambda seen: not typed.wait(PATIENCE)
    team.add(files=[file(f"{number}.txt", week.source([number])) for number in DAYS[1]])
    team.choose("23-24")
    typed.set()
    made = team.calls("Translated")
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [23, 24]

    for_the_editor = team.download("In one file", "DOCX")
    assert for_the_editor.name == "Путник.ru.23-24.docx"
    week.edit(for_the_editor)
    assert not team.take_back(for_the_editor)
    assert not team.rename(HERO, RENAMED)

    redone = team.redo(23, NOTE)
    expect(page.locator("#p1 [data-text]")).to_contain_text(f"{RENAMED} наконец узрел")
    assert (chapters_of(redone, "read"), chapters_of(redone, "draft")) == ([], [23])

    team.add(files=[file("so-far.txt", week.source(range(1, 27)))])
    made = team.calls("Ready to read")
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [25, 26]
    assert not any(NOTE.encode() in seen.body for seen in made)

    expected = week.outcome(26)
    team.choose("")
    assert paragraphs(team.download("In one file", "TXT")) == expected
    team.choose("25-26")
    with zipfile.ZipFile(team.download("A file for each chapter, in a ZIP", "TXT")) as archive:
        today = {path.name: paragraphs(path) for path in zipfile.Path(archive).iterdir()}
    assert today == {"0025.ru.txt": expected[-8:-4], "0026.ru.txt": expected[-4:]}

    history = page.locator("#history a")
    expect(history).to_contain_text(["25–26", "23", "23–24", "21–22", "1–20", ru("imported")])
    history.nth(2).click()
    expect(page.get_by_role("button", name=ru("Rename in my own text too"))).to_be_visible()
    assert len(set(provider.bodies())) == len(provider.seen) == team.counted
