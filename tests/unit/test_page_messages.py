"""Text that is made below the page, and stored in English, is shown in the visitor's language."""

import re

import pytest
from babel.messages.pofile import read_po
from flask import Flask

from config.errors import InputError
from config.providers import profile
from config.settings import Settings
from orchestrator.review.app import create_app
from orchestrator.review.page_context import PageContext
from orchestrator.review.phrasebook import PLACEHOLDER
from orchestrator.review.source_messages import messages_in, source_messages
from orchestrator.review.wording import MESSAGES, message, sentence
from tests.support.page import Visitor
from tests.support.stored_book import pages, store_book
from waves.checks.lints import DEFAULT, OPTIONAL
from waves.glossary.bank import KINDS, STATUSES
from waves.glossary.files.read import read_glossary
from waves.language.genders import GENDERS
from waves.passes.order import ORDER
from waves.sheet.facts import About
from workers.llm.errors import read_error
from workers.store.db import open_store
from workers.store.tables import RunState

RUSSIAN = {"Accept-Language": "ru"}
# Of the program, the stored book and its run, the other language, a format, a key and models.
NAMES = {"Wavebook", "Book", "run", "English", "Markdown", "Ctrl"}
NAMES |= {"custom", "deepseek", "flash", "rehearsal"}


@pytest.fixture(autouse=True)
def russian_visitor():
    with Flask(__name__).test_request_context(headers=RUSSIAN):
        yield


@pytest.fixture
def app():
    return create_app(PageContext(open_store(), Settings()), "a-long-token")


@pytest.fixture(scope="module")
def catalogue():
    with (MESSAGES / "ru.po").open("rb") as file:
        return read_po(file)


def test_every_message_that_can_reach_the_page_has_its_russian(catalogue):
    known = {form for each in catalogue if each.string for form in _forms(each.id)}
    assert not source_messages() - known, (
        "run orchestrator/review/locales/update.sh, and fill in locales/messages/ru.po: "
        "{0} is a value as it is, {0:t} a nested message, {0:n} a number"
    )


def test_the_english_page_rewords_what_names_an_option(catalogue):
    with (MESSAGES / "en.po").open("rb") as file:
        assert all(each.id in catalogue for each in read_po(file) if each.id)
    with Flask(__name__).test_request_context():
        said = message("custom:x: no such model. Check the name in --model, and any --base-url")
    assert said == "custom:x: no such model. Check the model's name and the server's address"


def test_a_translation_names_only_values_that_its_message_has(catalogue):
    for each in list(catalogue)[1:]:
        values = dict(PLACEHOLDER.findall(_forms(each.id)[0])).keys()
        for form in _forms(each.string):
            assert dict(PLACEHOLDER.findall(form)).keys() <= values, each.id


def _forms(text):
    return (text,) if isinstance(text, str) else text


def test_every_name_has_its_russian():
    names = [*ORDER, *KINDS, *STATUSES, *GENDERS, *About, *RunState, *DEFAULT, *OPTIONAL]
    assert [name for name in names if message(name).isascii()] == []


def test_messages_are_found_in_code_and_its_other_strings_are_not():
    source = '''
def check(name):
    """Says what is wrong."""
    log.info("nobody sees this")
    more = f" and {3} more" + _("the page has this") + "single"
    raise InputError(f"{name!r} has no text{more}{more}")
'''
    assert set(messages_in(source)) == {"{0} and {1} more", "{0} has no text{1}"}


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        ("unpaired_quote", "непарная кавычка"),
        ("Fidelity", "Точность"),
        ("Chinese (Traditional)", "китайский (традиционный)"),
        ("W1 draft · chapter 12 · chunk 2", "черновик · глава 12 · фрагмент 2"),
        ("the text is left in Korean", "текст остался на языке оригинала (корейский)"),
        (
            "林 should be “Линь”, as it is 3 of 4 times; the translation has “Лин”",
            "林 должно быть «Линь», как в других местах (3 из 4); в переводе — «Лин»",
        ),
        (
            "the next call could cost $0.0120, more than the --daily-budget of $1,200.00 leaves",
            "следующий запрос может стоить 0,0120 $, а лимит на день (1\xa0200,00 $) "
            "этого уже не позволяет",
        ),
        (
            "custom:m: the reply was empty; waiting to start at 2030-01-01 10:00:00 MSK",
            "custom:m: ответ пуст; начнётся 2030-01-01 10:00:00 MSK",
        ),
        # The book's words stay, even if they are those of a message.
        ("the name “the reply was empty” is missing", "пропало имя «the reply was empty»"),
        (
            "“he is left in Rome” comes over and over",
            "«he is left in Rome» повторяется снова и снова",
        ),
        (
            "the source has changed since you corrected it to: No. the reply was empty",
            "оригинал изменился после вашей правки; она была такой: No. the reply was empty",
        ),
        ("something that no release has said", "something that no release has said"),
    ],
)
def test_finished_english_is_translated(english, russian):
    assert message(english).replace("\xa0$", " $") == russian
    with Flask(__name__).test_request_context():
        assert message(english) == english.replace("--daily-budget", "daily cap")


def test_text_that_looks_like_endless_messages_is_shown_as_it_is():
    assert message("x: " * 330) == "x: " * 330


def test_a_providers_own_words_stay_inside_the_explanation():
    error = read_error(profile("deepseek", "flash"), 402, {}, "The account is empty", str)
    assert sentence(f"deepseek:flash: {error}") == (
        "deepseek:flash: на балансе нет денег (HTTP 402: The account is empty). "
        "Пополните его или поднимите лимит расходов у провайдера."
    )


def test_a_fault_in_a_file_is_translated_with_its_place():
    with pytest.raises(InputError) as caught:
        read_glossary("source,target\n林,Линь\n王,\n".encode(), "my names.csv")
    assert sentence(caught.value) == "My names.csv строка 3: у 王 нет перевода."


def test_counts_times_money_and_languages_are_written_in_russian(app):
    template = app.jinja_env.from_string(
        "{{ 21 | count('chapter') }}; {{ 1003 | count('term') }}; {{ 9000 | duration }}; "
        "{{ 2500000000 | money }}; {{ 'ja' | language_name }}"
    )
    written = template.render().replace("\xa0", " ")
    assert written == "21 глава; 1 003 термина; 2,5 ч; 2,50 $; японский"


def test_the_login_and_a_wrong_address_are_in_russian(app):
    client = app.test_client()
    assert "Вы не вошли. Откройте" in " ".join(client.get("/", headers=RUSSIAN).text.split())
    client.get("/?token=a-long-token")
    page = client.get("/nowhere", headers=RUSSIAN).text
    assert "Страница не найдена" in page
    assert "По этому адресу ничего нет" in page
    assert "Такого запуска нет." in client.get("/runs/abc", headers=RUSSIAN).text


def test_no_english_is_left_on_any_page():
    store_book(store := open_store(), 4)
    visitor = Visitor(PageContext(store, Settings()))
    visitor.open("/language/ru")
    left = {}
    for address in [*pages(4).values(), "/new"]:
        visitor.open(address)
        texts = visitor.page.xpath(
            "//text()[not(ancestor::code | ancestor::kbd | ancestor::style)]"
            " | //@title | //@aria-label | //@placeholder | //@data-confirm | //@data-busy"
        )
        # The marks in a chapter's copy are those of the exported file.
        text = re.sub(r"\[[A-Z]+: .*?\]", "", " ".join(texts))
        if words := set(re.findall(r"\b[A-Z]?[a-z]{2,}\b", text)) - NAMES:
            left[address] = words
    assert not left
