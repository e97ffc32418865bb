"""A term in the other gender, cut short, or with a fleeting vowel. Model-written examples."""

from dataclasses import replace

import pytest

from tests.support.books import recipe, work_on
from waves.checks.audit import audit
from waves.checks.flags import check_chunk
from waves.checks.guard import harm
from waves.glossary.bank import Bank, Term
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.glossary.term_forms import occurrences
from waves.passes.terms import PASS as TERMS
from waves.sheet.facts import Sheet

PAIR = recipe("zh", "ru").pair
SOURCE = "他看着某某。"


def term(target, kind="person", gender=None, **rest):
    return Term("某某", target, kind, gender, **rest)


def hints(source, text, terms, **context):
    flags = check_chunk([source], [text], PAIR, terms, **context)
    return [flag.detail for flag in flags if flag.name == "term"]


def missed(entry, text, **context):
    """Whether it is worth a repair, and whether a flag."""
    return tuple(
        bool(misses(SOURCE, text, Bank([entry]), PAIR, lenient=lenient, **context))
        for lenient in (True, False)
    )


@pytest.mark.parametrize(
    ("his", "hers", "inflected_his", "inflected_hers"),
    [
        ("Старший наставник", "Старшая наставница", "Старшим наставником", "Старшей наставницей"),
        ("господин Линь", "госпожа Линь", "господином Линем", "госпожой Линь"),
        ("Белый Лекарь", "Белая Целительница", "Белого Лекаря", "Белую Целительницу"),
        ("ученик императора", "ученица императора", "учеником императора", "ученицей императора"),
        ("Ледяной Король", "Ледяная Королева", "Ледяным Королём", "Ледяной Королевой"),
        ("старший брат", "старшая сестра", "старшим братом", "старшей сестрой"),
        ("Хромой", "Хромая", "Хромого", "Хромую"),
        ("наставник Су", "наставница Су", "наставником Су", "наставницей Су"),
        ("хозяин Цянь", "хозяйка Цянь", "хозяином Цянем", "хозяйкой Цянь"),
        ("князь Вяземский", "княгиня Вяземская", "князем Вяземским", "княгиней Вяземской"),
    ],
)
def test_the_same_words_in_the_other_gender_are_the_term(his, hers, inflected_his, inflected_hers):
    texts = {"male": f"Он сказал: {inflected_his}.", "female": f"Он сказал: {inflected_hers}."}
    for target, other, own, gender in (
        (his, hers, "male", "female"),
        (hers, his, "female", "male"),
    ):
        text = texts[gender]
        assert harm(SOURCE, texts[own], text, [term(target, gender=own)], PAIR) is None
        for known in (None, gender):
            entry = term(target, gender=known, votes=((other, 1),))
            assert respell(SOURCE, text, Bank([entry]), PAIR) == text
            assert missed(entry, text) == (False, False)
            assert not hints(SOURCE, text, [entry])
        denied = term(target, gender=own, votes=((other, 1),))
        assert respell(SOURCE, text, Bank([denied]), PAIR) == text
        assert missed(denied, text) == (False, True)
        assert missed(replace(denied, status="approved"), text) == (True, True)


@pytest.mark.parametrize(
    ("entry", "before", "after", "undone"),
    [
        (term("Старший наставник"), "Вот Старшая наставница.", "Вот она, эта самая.", True),
        (term("принц"), "Вот принц и принцесса.", "Вот он и принцесса.", True),
        (term("ученик императора"), "Вот ученик императора.", "Вот ученик императрицы.", True),
        (term("старый повар"), "Вот старый повар.", "Вот повар.", False),
        (term("старый повар", status="approved"), "Вот старый повар.", "Вот повар.", True),
        (term("Секта Заката", "group"), "Вот Секта Заката.", "Вот Орден Заката.", True),
    ],
)
def test_the_guard_still_keeps_a_term(entry, before, after, undone):
    assert bool(harm(SOURCE, before, after, [entry], PAIR)) == undone


def test_a_mined_surname_may_change_its_gender():
    mined = [term("Вяземский", "term")]
    assert harm(SOURCE, "Тут вошёл Вяземский.", "Тут вошла Вяземская.", mined, PAIR) is None


def test_the_gender_that_a_person_renamed_away_is_a_miss():
    entry = term("Старший наставник", gender="female", former=("Старшая наставница",))
    assert missed(entry, "Вошла Старшая наставница.") == (True, True)


COOK, SECT = term("старый повар", gender="male"), term("Секта Заката", "group")
STONE, LI = term("духовный камень", "object"), term("Ли Фань", gender="male")


@pytest.mark.parametrize(
    ("entry", "text", "around", "repair", "flag"),
    [
        (COOK, "Повар кивнул.", "", False, False),
        (
            term("меч Внимающий Ветру", "object", votes=(("Внимающий Ветру", 1),)),
            "Он взял Внимающего Ветру.",
            "",
            False,
            False,
        ),
        (term("закрытие счёта", "term"), "Все счета закроют.", "", False, False),
        (
            term("ступень Тихого Ветра", "term"),
            "Ступеней две: Злого Грома и Тихого Ветра.",
            "",
            False,
            False,
        ),
        (term("хозяин Палаты"), "Не спешите, хозяин: ваша Палата должна нам.", "", False, False),
        (COOK, "Усталый повар кивнул.", "Вошёл старый повар.", False, False),
        (COOK, "Пожилой повар кивнул.", "", True, True),
        (COOK, "Он кивнул.", "Вошёл старый повар.", False, False),
        (
            replace(COOK, votes=(("дед-кашевар", 1),)),
            "Дед-кашевар сел.",
            "старый повар",
            True,
            True,
        ),
        (replace(COOK, status="approved"), "Повар кивнул.", "Вошёл старый повар.", True, True),
        (replace(COOK, former=("повар",)), "Повар кивнул.", "Вошёл старый повар.", True, True),
        (SECT, "Ворота секты закрылись.", "", False, False),
        (SECT, "Люди из Заката ушли.", "", False, False),
        (SECT, "Ворота Ордена Заката закрылись.", "Секта Заката спала.", True, True),
        (SECT, "Ворота Секты Зари закрылись.", "Секта Заката спала.", True, True),
        (SECT, "Ворота закрылись.", "", True, True),
        (STONE, "Камень треснул.", "", False, False),
        (STONE, "Магический камень треснул.", "", True, True),
        (STONE, "Духовный кристалл треснул.", "", True, True),
        (term("секта Красной Луны", "group"), "Вот школа Красной Луны.", "", True, True),
        (term("секта Красной Луны", "group"), "Люди из Красной Луны.", "", False, False),
        (STONE, "Платить было нечем.", "", True, False),
        (term("зорейка", "object"), "Птица запела.", "", True, True),
        (LI, "Он кивнул.", "Вошёл Ли Фань.", False, False),
        (LI, "Тогда Фань кивнул.", "", False, False),
        (LI, "Он кивнул.", "Шёл дождь.", False, True),
        (LI, "Тогда Джон кивнул.", "Вошёл Ли Фань.", True, True),
        (LI, "Тогда Ли Фэн кивнул.", "Вошёл Ли Фань.", True, True),
    ],
)
def test_a_miss_needs_another_rendering_or_a_lost_name(entry, text, around, repair, flag):
    assert missed(entry, text, around=[around]) == (repair, flag)


def test_verse_may_do_without_a_term_unless_a_person_chose_it():
    line = "Горит заря над тихою горой"
    assert missed(SECT, line, verse=True) == (False, False)
    assert missed(replace(SECT, status="approved"), line, verse=True) == (True, True)
    assert missed(LI, "Идёт наш Джон лесной тропой", verse=True) == (True, True)
    assert hints(SOURCE, line, [SECT])
    assert not hints(SOURCE, line, [SECT], verse={0})


def test_the_editor_is_told_of_another_rendering_but_not_of_a_short_form():
    assert not hints(SOURCE, "Он смотрел на повара.", [COOK])
    assert hints(SOURCE, "Он смотрел на пожилого повара.", [COOK])
    assert hints(SOURCE, "Он смотрел на Орден Заката.", [SECT])
    assert hints(SOURCE, "Он учился в школе Алой Луны.", [term("секта Красной Луны", "group")])
    assert hints(SOURCE, "Старый Чжоу смотрел на него.", [term("дядюшка Чжоу")])


def test_one_character_inside_a_word_is_no_term():
    bai = Term("白", "Бай", "person", "male", status="approved")
    source, text = "地里的白菜长高了。", "Капуста на грядках подросла."
    assert not hints(source, text, [bai])
    assert not misses(source, text, Bank([bai]), PAIR, lenient=False)
    assert misses("白走了。", "Потом Бэй ушёл.", Bank([bai]), PAIR, lenient=False)


def test_the_repair_and_the_report_read_a_segment_among_its_neighbours():
    texts = ["Он увидел старого повара.", "Он увидел усталого повара."]
    work = work_on([SOURCE, f"又{SOURCE}"], texts, bank=Bank([COOK]))
    assert TERMS.request(work) is None
    assert audit(work.chapter, work.texts, Sheet(bank=work.bank), PAIR) == []


@pytest.mark.parametrize("kind", ["object", "term", "person"])
@pytest.mark.parametrize(
    ("singular", "plural", "others"),
    [
        ("зорейка", "зорейки", "зореек зорейку зорейкой зорейкам зорейками зорейках"),
        ("шмурка", "шмурки", "шмурок шмурке шмурками"),
        ("глюмошка", "глюмошки", "глюмошек глюмошкой"),
        ("фырулька", "фырульки", "фырулек фырульками"),
        ("хрумышек", "хрумышки", "хрумышка хрумышком хрумышков"),
        ("брызлок", "брызлки", "брызлка брызлками"),
        ("жмурёнок", "жмурёнки", "жмурёнка жмурёнку"),
        ("зюзелёк", "зюзельки", "зюзелька зюзельков"),
        ("глумовец", "глумовцы", "глумовца глумовцев"),
        ("мракса", "мраксы", "мракс мраксами"),
    ],
)
def test_an_invented_noun_is_one_word_in_both_numbers(singular, plural, others, kind):
    text = f"{singular} {plural} {others}"
    for target in (singular, plural):
        entry = term(target, kind)
        found = [text[start:end] for start, end in occurrences(entry, text, PAIR.target)]
        assert found == text.split()
        assert respell(SOURCE, text, Bank([entry]), PAIR) == text
