import pytest

from waves.glossary.bank import Bank, Term
from waves.glossary.vote import settle


def person(target, gender=None):
    return Term("李凡", target, "person", gender)


def test_the_commonest_spelling_wins_and_one_late_pronoun_sets_the_gender():
    seen = [person("Ли Фан"), person("Ли Фань"), person("Ли Фань"), person("Лифань", "female")]
    assert settle(seen, {}) == [person("Ли Фань", "female")]


def test_ties():
    assert settle([person("Я", "male"), person("А", "female")], {}) == [person("Я")]


def test_a_settled_entry_only_ever_gains_a_gender():
    seen = [person("Лифань", "female")] * 5
    assert settle(seen, {"李凡": person("Ли Фань")}) == [person("Ли Фань", "female")]
    assert settle(seen, {"李凡": person("Ли Фань", "male")}) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("メインの通り", []),
        ("メイは走った", ["メイ"]),
        ("Annabel's plan", []),
        ("Ann's plan", ["Ann"]),
        ("落霞宗的人", ["落霞宗"]),
        ("落霞宗在落霞之下", ["落霞", "落霞宗"]),
    ],
)
def test_terms_are_found_as_whole_words(text, found):
    bank = Bank(Term(source, "x") for source in ("メイ", "Ann", "落霞", "落霞宗"))
    assert [term.source for term in bank.found_in(text)] == found
