"""A team's week with a serial, in Chromium alone and in Russian."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import week
from tests.support.commands import paragraphs
from tests.support.ports import free_port
from tests.support.week import DAYS, HERO, NOTE, PRINTED, RENAMED, chapters_of, file


class Team:
    """It types no address. Each step that may cost money returns the calls that it led to."""

    def __init__(self, page, provider):
        self.page, self.provider, self.counted = page, provider, 0

    def click(self, role, name):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=name, exact=True).first.click()

    def calls(self, sign_of_the_end):
        expect(self.page.get_by_text(re.compile(f"^\\s*{sign_of_the_end}"))).to_be_visible()
        before, self.counted = self.counted, len(self.provider.seen)
        return self.provider.seen[before:]

    def take_over(self, numbers):
        self.click("link", "Добавить книгу")
        self.click("link", self.page.locator(".lead").inner_text())
        field = self.page.get_by_label
        field("Прежний перевод").set_input_files(file("earlier.txt", week.translation(numbers)))
        field("Его оригинал").set_input_files(file("source.txt", week.source(numbers)))
        field("Название книги").fill("Путник")
        self.page.get_by_text("Другие настройки").click()
        options = self.provider.options
        for option, value in zip(options[::2], options[1::2], strict=True):
            self.page.locator(f"[name={option[2:].replace('-', '_')}]").fill(value)
        self.click("button", "Показать смету")
        self.click("button", "Импортировать и изучить")
        return self.calls("Перевод изучен")

    def add(self, text="", files=()):
        self.click("link", "Книга")
        self.click("link", "Добавить главы")
        self.page.get_by_label("Или вставьте текст").fill(text)
        self.page.get_by_label("Файлы глав").set_input_files(files)
        self.click("button", "Показать смету")
        self.click("button", "Начать")
        return self.calls("Можно читать")

    def download(self, group, label, numbers=""):
        self.click("link", "Книга")
        self.page.get_by_role("textbox", name="Главы").fill(numbers)
        with self.page.expect_download() as download:
            self.page.get_by_role("group", name=group).get_by_role("button", name=label).click()
        path = Path(download.value.suggested_filename)
        download.value.save_as(path)
        return path

    def take_back(self, path):
        self.click("link", "Книга")
        self.click("link", "Загрузить файл редактора")
        self.page.get_by_label("Файлы с правками").set_input_files(path)
        self.click("button", "Показать отличия")
        self.click("button", "Сохранить отмеченное")
        return self.calls("Сохранены 2 правки")

    def rename(self, source, name):
        self.click("link", "Глоссарий")
        card = self.page.locator(".term", has_text=source)
        card.locator("summary").click()
        card.get_by_label("Перевод").fill(name)
        self.page.keyboard.press("Enter")
        self.click("link", "Обновить текст…")
        self.click("button", "Обновить текст")
        return self.calls("К книге")

    def redo(self, number, note):
        self.click("link", "Читать")
        self.page.get_by_label("Номер главы").fill(str(number))
        self.click("button", "Перейти")
        self.click("link", "Перевести главу заново")
        self.page.get_by_label("Что нужно изменить?").fill(note)
        self.click("button", "Перевести заново")
        return self.calls("Это новый перевод")


@pytest.mark.parametrize("locale", ["ru-RU"])
def test_a_week_in_the_browser_pays_for_nothing_twice(page, machine, provider):
    provider.actor, team = week.Translator(), Team(page, provider)
    serve = machine.start("serve", "--port", free_port(), "--review-port", free_port())
    page.goto(serve.stdout.readline().split()[-1])

    learning = team.take_over(PRINTED)
    assert {seen.kind for seen in learning} == {"read", "settle"}
    assert chapters_of(learning, "read") == list(PRINTED)

    made = team.add(text=week.source(DAYS[0]))
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [21, 22]
    made = team.add(files=[file(f"{number}.txt", week.source([number])) for number in DAYS[1]])
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [23, 24]

    for_the_editor = team.download("Одним файлом", "DOCX", "23-24")
    week.edit(for_the_editor)
    assert not team.take_back(for_the_editor)
    assert not team.rename(HERO, RENAMED)

    redone = team.redo(23, NOTE)
    expect(page.locator("#p1 [data-text]")).to_contain_text(f"{RENAMED} наконец узрел")
    assert (chapters_of(redone, "read"), chapters_of(redone, "draft")) == ([], [23])

    made = team.add(files=[file("so-far.txt", week.source(range(1, 27)))])
    assert chapters_of(made, "read") == chapters_of(made, "draft") == [25, 26]
    assert not any(NOTE.encode() in seen.body for seen in made)

    expected = week.outcome(26)
    assert paragraphs(team.download("Одним файлом", "TXT")) == expected
    with zipfile.ZipFile(team.download("По файлу на главу", "TXT", "25-26")) as archive:
        today = {path.name: paragraphs(path) for path in zipfile.Path(archive).iterdir()}
    assert today == {"0025.ru.txt": expected[-8:-4], "0026.ru.txt": expected[-4:]}
    assert len(set(provider.bodies())) == len(provider.seen) == team.counted
