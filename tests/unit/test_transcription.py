import pytest

from waves.language.transcription.systems import through_english, transcribe

PALLADIUS = (
    "陆沉舟 Лу Чэньчжоу,沉舟 Чэньчжоу,单雄信 Шань Сюнсинь,曾国藩 Цзэн Гофань,欧阳锋 Оуян Фэн,"
    "尉迟恭 Юйчи Гун,顾长风 Гу Чанфэн,王长安 Ван Чанъань,林多多 Линь Додо,吕洞宾 Люй Дунбинь,"
    "小陆 Сяо Лу,阿青 А-Цин,石昊 Ши Хао,任盈盈 Жэнь Инъин,薛蟠 Сюэ Пань,孫悟空 Сунь Укун"
)
POLIVANOV = (
    "しんじ Синдзи,さとう Сато,ゆうき Юки,メイ Мэй,けんいち Кэнъити,じゅんぺい Дзюмпэй,"
    "はっとり Хаттори,きょうこ Кёко,いのうえ Иноуэ,ヤマダ・タロウ Ямада Таро"
)


@pytest.mark.parametrize(("system", "names"), [("palladius", PALLADIUS), ("polivanov", POLIVANOV)])
def test_names_are_transcribed_and_raise_no_alarm(system, names):
    expected = dict(name.split(" ", 1) for name in names.split(","))
    assert {source: transcribe(source, system) for source in expected} == expected
    for source, target in expected.items():
        assert through_english(target, system) is through_english(target, system, source) is None


@pytest.mark.parametrize(
    ("source", "system"),
    [("Bob", "palladius"), ("落霞宗门", "palladius"), ("田中", "polivanov"), ("", "polivanov")],
)
def test_what_a_system_cannot_read(source, system):
    assert transcribe(source, system) is None


@pytest.mark.parametrize(
    ("target", "system", "corrected"),
    [
        ("Старейшина Жанг", "palladius", "Старейшина Чжан"),
        ("Ванг Ксиаоминг", "palladius", "Ван Сяомин"),
        ("Ксяо Ян", "palladius", "Сяо Янь"),
        ("Лин Фенг", "palladius", "Линь Фэн"),
        ("Ли Чен", "palladius", "Ли Чэнь"),
        ("Шинджи", "polivanov", "Синдзи"),
        ("Такеши Сузуки", "polivanov", "Такэси Судзуки"),
        ("Чихиро-чан", "polivanov", "Тихиро-тян"),
        *((word, "palladius", None) for word in ("Стивен Кинг", "Джон", "Ранг", "Секта Лотоса")),
        *((word, "polivanov", None) for word in ("Наташа", "Джон", "Чаша Огня", "Чарли")),
    ],
)
def test_forms_that_came_through_english(target, system, corrected):
    assert through_english(target, system) == corrected


def test_the_source_decides_between_readings():
    assert through_english("Кинг Шан", "palladius", "青山") == "Цин Шань"
    assert through_english("Кинг", "palladius", "金") is None
