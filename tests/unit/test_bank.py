from dataclasses import replace

import pytest

from tests.support.books import recipe
from waves.glossary.bank import Bank, Term
from waves.glossary.vote import harmonise, settle

SYSTEMS = {"zh": "palladius", "ja": "polivanov", "en": None}


def seen(source, spellings, gender=None):
    return [Term(source, target, "person", gender) for target in spellings.split(", ")]


def bank_of(sightings, *settled, source="zh", policy=True):
    known = {term.source: term for term in settled}
    system = SYSTEMS[source] if policy else None
    return settle(sightings, known, recipe(source).pair, system)


@pytest.mark.parametrize(
    ("language", "source", "spellings", "target", "status"),
    [
        ("zh", "李凡", "Ли Фан, Ли Фань, Ли Фань, Лифань", "Ли Фань", "draft"),
        ("zh", "李凡", "Ли Фан, Ли Фан, Ли Фан, Ли Фань, Ли Фань", "Ли Фань", "disputed"),
        ("zh", "李凡", "Ли Фан, Ли Фань", "Ли Фань", "draft"),
        ("zh", "李凡", "Ли Фан", "Ли Фань", "draft"),
        ("zh", "史蒂夫", "Шидифу, Стив, Стив", "Стив", "draft"),
        ("zh", "陛下", "Ваше Величество, Бися", "Ваше Величество", "disputed"),
        ("zh", "安娜", "Анна", "Анна", "draft"),
        ("zh", "李凡", "Лифань, Ли Фань", "Ли Фань", "disputed"),
        ("ja", "真司", "Шинджи, Синдзи", "Синдзи", "draft"),
        ("ja", "真司", "Шинджи, Шинджи", "Шинджи", "disputed"),
        ("en", "Cohren", "Кохрен, Кохрен, Корен, Корена, Корену, Кореном", "Корен", "draft"),
        ("en", "Cohren", "Кохрен, Корен", "Кохрен", "disputed"),
        ("en", "Alice", "Алис, Алиса, Алиса, Алиса", "Алиса", "draft"),
        ("en", "Peter", "Петр, Питер, Пётр", "Пётр", "draft"),
    ],
)
def test_the_best_spelling_wins(language, source, spellings, target, status):
    (term,) = bank_of(seen(source, spellings), source=language)
    assert (term.target, term.status) == (target, status)
    assert sum(dict(term.votes).values()) == spellings.count(",") + 1


def test_without_a_policy_only_the_votes_count():
    (term,) = bank_of(seen("真司", "Шинджи, Синдзи, Шинджи"), source="ja", policy=False)
    assert (term.target, term.status) == ("Шинджи", "draft")


@pytest.mark.parametrize(
    ("genders", "expected"),
    [
        ([None, None, "female"], ("female", "draft")),
        (["male", "female"], (None, "disputed")),
        (["male", "female", "female"], ("female", "disputed")),
        (["male", *["female"] * 4], ("female", "draft")),
    ],
)
def test_gender(genders, expected):
    (term,) = bank_of([Term("李凡", "Ли Фань", "person", gender) for gender in genders])
    assert (term.gender, term.status) == expected


def test_a_shared_surname_is_spelt_alike_and_its_homophone_is_not():
    sightings = seen("林远舟", "Линь Юаньчжоу, Линь Юаньчжоу") + seen("林长老", "старейшина Лин")
    sightings += seen("凌长老", "старейшина Лин")
    assert {term.source: term.target for term in bank_of(sightings)} == {
        "林远舟": "Линь Юаньчжоу",
        "林长老": "старейшина Линь",
        "凌长老": "старейшина Лин",
    }


def test_a_new_name_follows_its_settled_kin():
    settled = Term("Mr Bennet", "мистер Беннет", "person", "male")
    (term,) = bank_of(seen("Jane Bennet", "Джейн Бенет, Джейн Бенет"), settled, source="en")
    assert (term.target, term.votes) == ("Джейн Беннет", (("Джейн Бенет", 2),))


def test_a_settled_entry_only_gains_votes_and_a_gender():
    settled = Term("李凡", "Ли Фан", "person", status="approved", votes=(("Ли Фан", 1),))
    sightings = seen("李凡", "Ли Фань, Ли Фань", "female")
    grown = replace(settled, gender="female", votes=(("Ли Фань", 2), ("Ли Фан", 1)))
    assert bank_of(sightings, settled) == [grown]
    assert bank_of(sightings, replace(grown, gender="male")) == []


def test_an_entity_has_one_gender_kind_and_note():
    main = Term(
        "苏青", "Су Цин", "person", "female", "a healer", entity="苏青", votes=(("Су Цин", 9),)
    )
    alias = Term("青儿", "Цин-эр", "term", "male", entity="苏青", votes=(("Цин-эр", 1),))
    other = Term("李凡", "Ли Фань")
    mended = replace(alias, kind="person", gender="female", note="a healer")
    assert harmonise([alias, other, main]) == [mended, other, main]
    assert {term.gender for term in harmonise([main, replace(alias, status="approved")])} == {
        "male"
    }
    assert {term.status for term in harmonise([replace(main, votes=()), alias])} == {"disputed"}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("メインの通り", []),
        ("メイは走った", ["メイ"]),
        ("Annabel's plan", []),
        ("<1>落</1>霞宗", ["落霞宗"]),
        ("Muggles!", ["muggle"]),
        ("Ann's plan", ["Ann"]),
        ("落霞宗的人", ["落霞宗"]),
        ("落霞宗在落霞之下", ["落霞", "落霞宗"]),
    ],
)
def test_terms_are_found_as_whole_words(text, found):
    bank = Bank(Term(source, "x") for source in ("メイ", "Ann", "muggle", "落霞", "落霞宗"))
    assert [term.source for term in bank.found_in(text)] == found
