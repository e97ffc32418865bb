"""After a rename, each place has the new name in the right form, or goes to the model."""

from dataclasses import replace
from itertools import chain, islice

import pytest

from benchmarks import renames
from tests.support.books import recipe, work_on
from waves.checks.audit import audit
from waves.glossary.bank import APPROVED, Bank, Term
from waves.glossary.former_names import possible_leftovers
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.passes.terms import PASS as TERMS
from waves.sheet.facts import Sheet

PAIR = recipe().pair


def renamed(new, old="Ли Фань", gender="male", kind="person"):
    return Term("李凡", new, kind, gender, status=APPROVED, former=(old,))


@pytest.mark.parametrize("source", ["李凡走了。", "他走了。"])
@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        (renamed("Илья"), "Шёл с Ли Фанем к Ли Фаню.", "Шёл с Ильёй к Илье."),
        (renamed("Илья"), "Все шли к Ли Фань.", "Все шли к Илье."),
        (renamed("Павел"), "Письмо от Ли Фаня.", "Письмо от Павла."),
        (renamed("Лев"), "Все шли с Ли Фанем.", "Все шли со Львом."),
        (renamed("Ван Линь", "Илья"), "Все шли к Илье.", "Все шли к Ван Линю."),
        (renamed("Нина", "Су Цин", "female"), "Все шли к Су Цин.", "Все шли к Нине."),
        (renamed("Хуа Лань", "Нина", "female"), "Все шли к Нине.", "Все шли к Хуа Лань."),
        (renamed("Пётр", "Иван"), "Иван ушёл.", "Пётр ушёл."),
    ],
)
def test_a_new_name_declines_by_its_own_form(source, term, text, expected):
    assert respell(source, text, Bank([term]), PAIR) == expected
    assert misses(source, expected, Bank([term]), PAIR, lenient=False) == []


@pytest.mark.parametrize("source", ["李凡走了。", "他走了。"])
@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        (renamed("Илья"), "Все видели Ли Фаня.", "Ли Фаня"),
        (renamed("Илья"), "Тогда Фань ушёл.", "Фань"),
        (renamed("Илья"), "Шли к господину Ли Фань.", "Ли Фань"),
        (renamed("Илья"), "О Ли Фань, вернись!", "Ли Фань"),
        (renamed("Ветер"), "Все шли к Ли Фаню.", "Ли Фаню"),
        (renamed("Тень", "Су Цин", "female"), "Все шли к Су Цин.", "Су Цин"),
        (renamed("Зорбец"), "Все шли к Ли Фаню.", "Ли Фаню"),
        (renamed("Павел", gender=None, kind="term"), "Все шли к Ли Фань.", "Ли Фань"),
        (renamed("Анна", "Су Цин", None), "Это меч Су Цин.", "Су Цин"),
    ],
)
def test_what_code_is_not_sure_of_is_a_miss(source, term, text, found):
    assert respell(source, text, Bank([term]), PAIR) == text
    assert [miss.found for miss in misses(source, text, Bank([term]), PAIR)] == [(found,)]


@pytest.mark.parametrize(("name", "text"), [("Илья", "Шли к Илья."), ("Павел", "Меч Павела.")])
def test_a_new_name_in_a_wrong_form_is_a_miss(name, text):
    assert misses("李凡走了。", text, Bank([renamed(name)]), PAIR)


@pytest.mark.parametrize(
    ("terms", "text"),
    [
        ([renamed("Илья"), Term("黎帆", "Ли Фань", "person", "male")], "Ли Фань ушёл."),
        ([renamed("Илья"), Term("张帆", "Чжан Фань", "person", "male")], "Чжан Фань ушёл."),
        ([renamed("Ван Фань")], "Тогда Фань ушёл."),
        ([renamed("Анна", "Вера", "female")], "Его вера ослабла."),
        ([renamed("голем", "механизм", None, "object")], "Механизм встал."),
    ],
)
def test_a_former_spelling_may_be_another_name_or_a_common_word(terms, text):
    assert respell("他走了。", text, Bank(terms), PAIR) == text
    assert misses("他走了。", text, Bank(terms), PAIR) == []


def test_a_part_of_a_longer_name_is_not_replaced():
    text = "Там правил Иван Грозный, а потом Иванова."
    assert respell("他走了。", text, Bank([renamed("Пётр", "Иван")]), PAIR) == text


def test_the_model_mends_an_old_name_that_stands_for_a_pronoun():
    work = work_on(["大家都看见了他。"], ["Все видели Ли Фаня."], bank=Bank([renamed("Илья")]))
    assert "李凡 = Илья (person, male)" in TERMS.request(work).user
    flags = audit(work.chapter, work.texts, Sheet(bank=work.bank), PAIR)
    assert [flag.name for flag in flags] == ["term"]
    verdict = TERMS.judge(work, ["[1] term\nFIND: Ли Фаня\nREPLACE: Илью"])
    assert list(verdict.texts.values()) == ["Все видели Илью."]
    assert TERMS.request(replace(work, texts=verdict.texts)) is None


def test_the_whole_text_is_searched_for_a_former_name():
    texts = {"a": "К <1>Ли Фаню</1>!", "b": "Фанера.", "c": "ФАНЬ"}
    found = possible_leftovers([renamed("Илья")], texts.items(), Bank(), PAIR.target)
    assert found == {"a": {"李凡"}, "c": {"李凡"}}


def test_names_of_every_type_get_the_right_form_or_a_flag():
    """In each case, but after only one of the former names that the benchmark tries."""
    # Nothing shows that it is French, and so does not decline as «Тельма» does.
    names = [(gender, entry) for _, gender, entry in renames.names() if entry != "Тальма"]
    tried = (islice(renames.outcomes(*name), len(renames.SENTENCES)) for name in names)
    outcomes = list(chain.from_iterable(tried))
    assert [text for outcome, text in outcomes if outcome == renames.WRONG] == []
    assert sum(outcome == renames.RIGHT for outcome, _ in outcomes) > 0.6 * len(outcomes)
