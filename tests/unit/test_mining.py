from config.languages import language
from tests.support.books import recipe
from waves.glossary.bank import Bank
from waves.glossary.capitalised_names import names_in
from waves.glossary.mining import mine
from waves.glossary.respelling import respell
from waves.glossary.vote import settle


def lines(text):
    return [tuple(line.strip().split(" | ")) for line in text.strip().splitlines()]


def mined(pairs, source, known=(), target="ru"):
    pair = recipe(source, target).pair
    terms = settle(
        mine(iter(pairs), known, pair), {}, pair, "palladius" if source == "zh" else None
    )
    return {term.source: term for term in terms}


def targets(*arguments, **options):
    return {source: term.target for source, term in mined(*arguments, **options).items()}


CHINESE = lines("""
    李凡推开了门。 | Ли Фан открыл дверь.
    苏晚晴看着李凡，笑了。 | Су Ваньцин посмотрела на Лифаня и улыбнулась.
    李凡回到青阳。 | Тогда Ли Фань вернулся в Цинъян.
    他们在青阳等苏晚晴。 | Они ждали Су Ваньцин в Цинъяне.
    落霞宗的人来了。 | Пришли люди из Секты Заката.
    没有人敢得罪落霞宗。 | Никто не смел задеть Секту Заката.
    这就是落霞宗！ | Вот она, Секта Заката!
    落霞宗很远，妈妈说。 | До Секты Заката далеко. Мама так сказала.
    妈妈走了。 | Мама ушла.
    王五只来过一次。 | Ван У приходил лишь раз.
""")


def test_chinese_names_are_found_by_sound_and_translated_ones_by_company():
    terms = mined(CHINESE, "zh")
    assert {source: (term.target, term.kind) for source, term in terms.items()} == {
        "李凡": ("Ли Фань", "person"),
        "苏晚晴": ("Су Ваньцин", "person"),
        "青阳": ("Цинъян", "place"),
        "落霞宗": ("Секта Заката", "term"),
    }


def test_three_spellings_become_one():
    bank, pair = Bank(mined(CHINESE, "zh").values()), recipe().pair
    assert [respell(*each, bank, pair) for each in CHINESE[:3]] == [
        "Ли Фань открыл дверь.",
        "Су Ваньцин посмотрела на Ли Фаня и улыбнулась.",
        "Тогда Ли Фань вернулся в Цинъян.",
    ]


def test_what_is_known_is_not_mined_nor_are_its_parts():
    assert list(targets(CHINESE, "zh", known={"李凡", "苏晚晴", "落霞宗"})) == ["青阳"]


def test_a_word_that_is_only_sometimes_a_name_is_left_out():
    pairs = [("高峰来了。", "Пришёл Гао Фэн.")] * 2 + [("山的高峰。", "Вершина горы.")] * 3
    assert targets(pairs, "zh") == {}
    assert targets(pairs[:3], "zh") == {"高峰": "Гао Фэн"}


def test_the_capitalised_part_of_a_longer_name_is_left_out():
    for name in ("Секта вечерней зари", "секта Заката"):
        pairs = [(f"{n}落霞宗{n}。", f"Вот {name}.") for n in "甲乙丙丁"]
        assert targets(pairs, "zh") == {}


def test_names_that_always_come_together_cannot_be_told_apart():
    pairs = [(f"黑风，{n}，白云。", "Вот Ветер, а вот Облако.") for n in "甲乙丙丁"]
    assert targets(pairs, "zh") == {}


def test_japanese():
    pairs = lines("""
        アリシアは田中に会った。 | Алисия встретила Танаку.
        田中が笑う。 | Тут Танака засмеялся.
        田中の家はメイン通りだ。 | Дом Танаки стоит на главной улице.
        誰も田中を知らない。 | Никто не знал о Танаке.
        アリシアの剣。 | Меч Алисии.
    """)
    assert targets(pairs, "ja") == {"アリシア": "Алисия", "田中": "Танака"}


ENGLISH = lines("""
    They waited for <1>Thorgrim</1>. | Они ждали <1>Торгрима</1>.
    But Captain Mirelle wrote to Thorgrim. | Но Капитан Мирель написала Торгриму.
    Then Captain Mirelle saw the Ash Queen. | Тогда Капитан Мирель увидела Пепельную королеву.
    Nobody loved the Ash Queen. | Пепельная королева никому не нравилась.
    But he served the Ash Queen. | Но он служил Пепельной королеве.
""")


def test_english_names_come_in_the_nominative_without_the_word_that_opens_a_sentence():
    assert targets(ENGLISH, "en") == {
        "Thorgrim": "Торгрим",
        "Captain Mirelle": "Капитан Мирель",
        "Ash Queen": "Пепельная королева",
    }


def test_a_word_that_no_dictionary_has_is_no_name_if_the_book_has_it_in_lower_case():
    drafts = ["Хмф, пусть идёт.", "Хмф, вот как.", "Он сказал хмф и ушёл."]
    assert names_in(drafts, language("ru")) == [[], [], []]
    assert all(names_in(drafts[:2], language("ru")))


def test_a_title_is_no_name():
    pairs = [
        ("He saw Captain Rook.", "Там Капитан Рук."),
        ("Ask Captain Vale.", "Тут Капитан Вейл."),
    ]
    assert targets(pairs, "en") == {}


def test_another_target_language():
    pairs = [("Er sah Thorgrim.", "He saw Thorgrim."), ("Wo ist Thorgrim?", "Where is Thorgrim?")]
    assert targets(pairs, "de", target="en") == {"Thorgrim": "Thorgrim"}


def test_no_text():
    assert targets([], "zh") == targets([("", "")], "en") == {}
