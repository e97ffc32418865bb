import pytest

from config.languages import language
from waves.glossary.bank import Term
from waves.glossary.term_forms import occurrences


def man(source, target):
    return Term(source, target, "person", "male")


def woman(source, target):
    return Term(source, target, "person", "female")


def found(term, text, code="ru"):
    return [text[start:end] for start, end in occurrences(term, text, language(code))]


@pytest.mark.parametrize(
    ("term", "forms", "others"),
    [
        (man("李凡", "Ли Фань"), "Ли Фаня, Ли Фанем, ЛИ ФАНЮ, Ли\u00a0Фане", "Ли Фан, ли Фань"),
        (man("郑", "Чжэн"), "Чжэном, Чжэна", "Чжэнь, Чжэнем"),
        (man("王小明", "Ван Сяомин"), "Ван Сяомину, Вана Сяомина, Ван Сяоминов", "Ван, Сяомин"),
        (woman("王兰", "Ван Лань"), "Ван Лань", "Ван Ланя, Ван Ланем"),
        (woman("ミノ", "Мино"), "Мино", "мин, Мина, Мины"),
        (woman("Vera", "Вера"), "Веры, Верой, Верина", "вера, Вер"),
        (man("Peter", "Пётр"), "Петра, Петром, Пётр", "Питер"),
        (man("Pugachev", "Пугачёв"), "Пугачевым, Пугачёву", "Пугач"),
        (man("Andreich", "Андреич"), "Андреича, Андреичем", "Андреевич"),
        (man("Paul", "Павел"), "Павла, Павлом", "Павлин"),
        (woman("Larionova", "Ларионова"), "Ларионовой, Ларионову", "Ларионов, Ларионовым"),
        (man("Dubrovsky", "Дубровский"), "Дубровского, Дубровским", "Дубровка"),
        (man("田中さん", "Танака-сан"), "Танаки-сан, Танака-сана", "Танака"),
        (man("林长老", "старейшина Линь"), "Старейшине Линю, старейшиной Линем", "старейшина Лин"),
        (man("Ice King", "Ледяной Король"), "Ледяного короля, Ледяным Королём", "Король"),
        (man("猴王", "Царь Обезьян"), "Царя Обезьян, царём обезьян", "Царь"),
        (woman("White Doe", "Белая Лань"), "Белой Ланью, Белую Лань", "Белый Лань"),
        (Term("muggle", "магл"), "маглами, Маглов, магловский", "маггл, магма"),
        (Term("muggles", "кхаджиты"), "кхаджитов, кхаджит", "каджиты"),
        (Term("灵石", "духовный камень"), "духовных камней, духовным камнем", "духовная камея"),
        (Term("落霞宗", "Секта Заката", "group"), "секте Заката, Сектой «Заката", "Секта Зари"),
        (Term("Shock Troops", "ударные войска", "group"), "ударных войск", "войска"),
        (Term("Itania", "Итания", "place"), "Итании, итанийских", "Италия"),
        (Term("青阳城", "город Цинъян", "place"), "городе Цинъян, города Цинъяна", "город Цинян"),
    ],
)
def test_a_target_is_found_in_its_forms_and_no_others(term, forms, others):
    assert found(term, f"{others}; {forms}.") == forms.split(", ")


def test_placeholders_may_stand_in_and_around_a_name():
    text = "<1>Л</1>и Фань и <2>Ли</2> <3>Фаня</3>"
    assert found(man("李凡", "Ли Фань"), text) == ["Л</1>и Фань", "Ли</2> <3>Фаня"]


def test_a_name_does_not_run_over_punctuation():
    assert found(man("李凡", "Ли Фань"), "Пришёл Ли. Фань ушёл.") == []


@pytest.mark.parametrize(
    ("code", "target", "text", "expected"),
    [
        ("en", "Li Fan", "Li Fan's sword, Li Fang", ["Li Fan"]),
        ("pl", "Warszawa", "w Warszawie, Warta", ["Warszawie"]),
        ("zh", "哈利", "他对哈利说", ["哈利"]),
        ("ko", "해리포터", "해리포터는 갔다", ["해리포터는"]),
    ],
)
def test_other_languages(code, target, text, expected):
    assert found(man("x", target), text, code) == expected


@pytest.mark.parametrize("target", ["", "—", "ы", "И", "7", "X-1", "Д’Артаньян", "он же"])
@pytest.mark.parametrize("kind", ["person", "term"])
def test_any_target_is_found_as_it_is_written(target, kind):
    assert found(Term("xs", target, kind), f"({target})") == [target][: target not in "—"]
