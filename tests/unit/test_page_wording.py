"""The page's catalogue has all its words, and the visitor gets the language that they asked for."""

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from config.settings import Settings
from orchestrator.review.app import create_app
from orchestrator.review.page_context import PageContext
from orchestrator.review.wording import CATALOGUES
from tests.support.page import Idle, Visitor
from workers.store.db import open_store


def test_every_message_is_in_russian_with_the_same_placeholders():
    with (CATALOGUES / "babel.cfg").open() as file:
        found = extract_from_dir(CATALOGUES.parents[1], *parse_mapping_cfg(file))
        wanted = {(message, context) for _, _, message, _, context in found}
    with (CATALOGUES / "ru.po").open("rb") as file:
        catalogue = read_po(file)
    translated = {(m.id, m.context) for m in catalogue if m.id and m.string and all(m.string)}
    assert wanted == translated, "run orchestrator/review/locales/update.sh, and translate"
    assert not list(catalogue.check())


@pytest.mark.parametrize(
    ("browser", "chosen", "expected"),
    [
        ("ru-RU,en;q=0.8", None, "ru"),
        ("de,ru;q=0.5", None, "ru"),
        ("de", None, "en"),
        ("ru", "en", "en"),
    ],
)
def test_the_switch_outranks_the_browser(browser, chosen, expected):
    client = create_app(PageContext(open_store(), Settings()), "a-long-token").test_client()
    if chosen:
        client.get(f"/language/{chosen}")
    page = client.get("/", headers={"Accept-Language": browser}).text
    assert f'<html lang="{expected}">' in page
    assert ("Перейти к содержимому" in page) == (expected == "ru")


def test_a_field_shows_its_option_only_when_a_message_names_it():
    visitor = Visitor(Idle(open_store(), Settings()))
    visitor.follow("Add a book")
    assert "--" not in visitor.text
    visitor.press("See the estimate", text="第1章\n林风上山。", book="Гора", model="custom:x")
    assert visitor.page.xpath("//label//code/text()") == ["--base-url"]
