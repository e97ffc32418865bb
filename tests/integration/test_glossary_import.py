import pytest

from tests.support.books import chinese_book
from tests.support.planned_book import store_text
from waves.glossary.bank import Term
from waves.glossary.files import has_variants
from workers.store.db import open_store

ROWS = """source,target,gender
林远舟,Линь Юаньчжоу,male
苏晚晴,,female
Чжао Тешань,赵铁山,
灵石,духовный камень / камень духа,
沈青禾,Шэнь Цинхэ,dragon
林远舟,Линь Юань,
顾长风,Гу,male,Чанфэн
青云宗,секта Лазурных Облаков,
"""


@pytest.fixture
def take_in(offline, tmp_path):
    def run(rows, *options):
        (tmp_path / "terms.csv").write_text(rows, encoding="utf-8")
        result = offline("glossary", "import", "Book", "terms.csv", *options)
        listed = offline("glossary", "list", "Book", "--json").json
        return result, {term["source"]: term["target"] for term in listed}

    return run


def test_the_good_rows_are_taken_and_the_rest_listed_and_a_preview_changes_nothing(take_in):
    store_text(open_store(), "Book", chinese_book("import"))
    preview, terms = take_in(ROWS, "--preview")
    assert (preview.status, terms) == (0, {})
    assert "Линь Юаньчжоу" in preview.out

    result, terms = take_in(ROWS)
    assert result.status == 0
    assert terms == {"林远舟": "Линь Юаньчжоу", "青云宗": "секта Лазурных Облаков"}
    reasons = [
        "no translation",
        "swapped",
        "several translations",
        "gender",
        "line 2",
        "more cells",
    ]
    for said in (preview.err, result.err):
        lines = {line.split(":")[0].strip(): line for line in said.splitlines()}
        assert all(reason in lines[f"line {n}"] for n, reason in enumerate(reasons, 3))
        assert "not in the book so far: 1 (青云宗)" in said

    again, _ = take_in("林远舟,Линь Юаньчжоу\n苏晚晴,Су Ваньцин\n")
    assert "warning" not in again.err
    useless, _ = take_in("source,target\n赵铁山,\n")
    assert (useless.status, "line 2" in useless.err) == (2, True)


def test_the_book_shows_that_columns_in_one_script_are_swapped(take_in):
    story = "Chapter 1\n\nThe White Rabbit ran past the Queen of Hearts, and was gone.\n"
    store_text(open_store(), "Book", story, to="de", **{"from": "en"})
    result, terms = take_in("Weißes Kaninchen,White Rabbit\nHerzkönigin,Queen of Hearts\n")
    assert (result.status, terms) == (2, {})
    assert "other way round" in result.err
    assert len(take_in("White Rabbit,Weißes Kaninchen\nQueen of Hearts,Herzkönigin\n")[1]) == 2


@pytest.mark.parametrize(
    ("source", "target", "several"),
    [
        ("灵石", "духовный камень / камень духа", True),
        ("灵石", "духовный камень/камень духа", True),
        ("师父", "наставник; учитель", True),
        ("气", "ци | энергия", True),
        ("时速", "км/ч", False),
        ("生命/法力", "здоровье / мана", False),
        ("生死关", "Врата «Жизнь или смерть»", False),
    ],
)
def test_a_list_of_translations_is_told_from_a_term_with_a_slash(source, target, several):
    assert has_variants(Term(source, target)) is several
