from waves.language.folding import fold, fold_loosely, unfolded


def test_capitals_dots_and_stress_make_no_other_spelling():
    assert fold("Ёлка за\u0301мок Йорк") == "елка замок йорк"


def test_a_loose_fold_keeps_every_position():
    assert fold_loosely("São — Май, трёх за\u0301мок İ") == "sao - май, трех за\u0301мок i"


def test_a_letter_unfolds_to_all_that_fold_alike():
    assert [unfolded(letter) for letter in "ёЕQ雨"] == [[*"ЁЕеё"], [*"ЁЕеё"], [*"Qq"], ["雨"]]
