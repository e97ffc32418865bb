"""One engine makes the forms that the bank looks for, and reads those that the grouper meets."""

from random import Random

import pytest

from config.languages import Pair, language
from waves.glossary.bank import Bank, Term
from waves.glossary.misses import misses
from waves.glossary.names.links import standing
from waves.glossary.names.text_mentions import Document
from waves.glossary.respelling import respell
from waves.language.folding import fold
from waves.language.russian.declension import by_rule, nominatives

PAIR = Pair(language("en"), language("ru"))
# No dictionary has these names.
FORMS = [
    ("Зорбец", "male", "Зорбца"),
    ("Зорбец", "male", "Зорбцу"),
    ("Зорбец", "male", "Зорбцем"),
    ("Зорбец", "male", "Зорбеца"),
    ("Гмырлец", "male", "Гмырльца"),
    ("Тараец", "male", "Тарайцу"),
    ("Гуршок", "male", "Гуршком"),
    ("Зорбской", "male", "Зорбскому"),
    ("Зорбой", "male", "Зорбоя"),
    ("Кварций", "male", "Кварцием"),
    ("Зорбавый", "male", "Зорбавого"),
    ("Зорбатая", "female", "Зорбатую"),
    ("Зорбина", "female", "Зорбиной"),
]


@pytest.mark.parametrize(("name", "gender", "form"), FORMS)
def test_the_bank_and_the_grouper_know_the_same_forms(name, gender, form):
    bank = Bank([Term("Zorb", name, "person", gender)])
    assert misses("It is Zorb.", f"Дело {form}.", bank, PAIR, lenient=False) == []
    assert respell("It is Zorb.", f"Дело {form}.", bank, PAIR) == f"Дело {form}."
    text = f"{name}; {form}"
    document = Document(text, [(0, len(name)), (len(name) + 2, len(text))])
    links = document.candidates()
    [group] = document.groups(standing(links, [None] * len(links)))
    assert group.name == name


@pytest.mark.parametrize(
    ("rival", "target", "written", "right"),
    [
        ("Зарбец", "Зорбец", "Зарбцу", "Зорбцу"),
        ("Зарбец", "Зорбец", "Зарбецу", "Зорбецу"),
        ("Лопес", "Лопец", "Лопесу", "Лопецу"),
        ("Зорбав", "Зорбавый", "Зорбаву", "Зорбавому"),
    ],
)
def test_a_respelt_name_declines_as_the_text_showed(rival, target, written, right):
    bank = Bank([Term("Zorb", target, "person", "male", former=(rival,))])
    assert respell("To Zorb.", f"Шли к {written}.", bank, PAIR) == f"Шли к {right}."


def test_every_generated_form_leads_back_to_its_nominative():
    dice, changed = Random(0), 0
    endings = ["", "ь", "а", "я", "ия", "ий", "ый", "ой", "ая", "ец", "ок", "ёк", "ов", "ина", "о"]
    for _ in range(1500):
        stem = "".join(map(dice.choice, ("бгзкмт", "аеиоу", "бвгжклнрцчш")))
        word = stem + dice.choice(endings)
        for form in {form for slot in by_rule(word) for form in slot}:
            assert fold(word) in map(fold, nominatives(form)), (word, form)
            changed += form != word
    assert changed > 10_000


def test_a_womans_name_in_a_consonant_does_not_decline():
    assert set(by_rule("зорбец", female=True)) == {("зорбец",)}
