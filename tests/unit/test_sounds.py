import pytest

from waves.language.sounds import consonants, sound


@pytest.mark.parametrize(
    ("code", "spellings"),
    [("zh", "Ли Фань|Ли Фан|Лифань"), ("ja", "Синдзи|Шинджи|シンジ"), ("", "магл|маггл")],
)
def test_spellings_of_one_name_have_one_key(code, spellings):
    assert len({sound(each, code) for each in spellings.split("|")}) == 1


@pytest.mark.parametrize(
    ("roughly", "spellings", "other"),
    [
        (False, "Jobs|Джобс", "Джопс"),
        (False, "William|Уильям", "Уилсон"),
        (False, "Ghani|Гани", "Хани"),
        (True, "Cohren|Корен|コーレン", "Косен"),
        (True, "Charlie|Чарли|チャーリー", "Карли"),
    ],
)
def test_consonants_survive_a_change_of_script(roughly, spellings, other):
    [key] = {consonants(each, roughly) for each in spellings.split("|")}
    assert key != consonants(other, roughly)
