from dataclasses import replace

import pytest

from tests.support.books import recipe, work_on
from waves.checks.audit import audit
from waves.glossary.bank import Bank, Term
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.passes import fidelity
from waves.passes.common.editor import judge
from waves.passes.terms import PASS as TERMS
from waves.sheet.facts import Sheet


def term(source, target, gender=None, *rivals, kind=None, **rest):
    kind = kind or ("person" if gender else "term")
    return Term(source, target, kind, gender, votes=tuple((r, 1) for r in rivals), **rest)


LI = term("李凡", "Ли Фань", "male")
SU = term("苏青", "Су Цин", "female")
COHREN = term("Cohren", "Корен", "male")
KARI = term("Kari", "Кари", "female")
MUGGLE = term("muggles", "магл")
SECT = term("落霞宗", "Секта Заката", None, "Секта Вечерней Зари", "Орден Заката", kind="group")
CITY = term("天元城", "город Тяньюань", None, "Тяньюаньчэн", kind="place")
STONE = term("灵石", "духовный камень", None, "камень духа", kind="object")


def pair_of(source, target="ru"):
    code = "en" if source.isascii() else "ja" if any("ぁ" < c < "ヿ" for c in source) else "zh"
    return recipe(code, target).pair


def fixed(terms, source, text, target="ru"):
    return respell(source, text, Bank(terms), pair_of(source, target))


@pytest.mark.parametrize(
    ("terms", "source", "text", "expected"),
    [
        ([MUGGLE], "with muggles", "Жил с магглами.", "Жил с маглами."),
        ([MUGGLE], "muggles", "Маггл видел маггла.", "Магл видел магла."),
        ([LI], "李凡李凡", "Ли Фан ждал Лифаня.", "Ли Фань ждал Ли Фаня."),
        ([LI], "李凡", "Он говорил с Ли Фаном.", "Он говорил с Ли Фанем."),
        ([LI], "李凡", "ЛИ ФАН", "ЛИ ФАНЬ"),
        ([LI], "李凡", "Меч <1>Ли</1> <2>Фана</2>", "Меч <1>Ли</1> <2>Фаня</2>"),
        ([term("薰儿", "Сюнь-эр", "female")], "薰儿薰儿", "Сюнь Эр, Сюньэр!", "Сюнь-эр, Сюнь-эр!"),
        ([term("王小明", "Ван Сяомин", "male")], "王小明", "у Ван Сяо-мина", "у Ван Сяомина"),
        ([term("Pugachev", "Пугачёв", "male")], "Pugachev", "за Пугашевым", "за Пугачёвым"),
        ([SU], "苏青", "Он шёл к Су Цину.", "Он шёл к Су Цин."),
        ([SU], "苏青", "Он шёл к Су Цинь.", "Он шёл к Су Цин."),
        ([COHREN], "Cohren left.", "Кохрену велели уйти.", "Корену велели уйти."),
        ([COHREN], "Cohren left.", "Он видел Корана.", "Он видел Корена."),
        ([term("Cohren", "Корен", "male", "Кохрен")], "Cohren", "Кохренов меч", "Коренов меч"),
        ([term("Ianlos", "Ианлос", "male")], "of Ianlos", "о Янлосе", "об Ианлосе"),
        ([term("Ivor", "Ивор", "male", "Айвори")], "to Ivor", "Шли к Айвори.", "Шли к Ивору."),
        ([term("Ivory", "Айвори", "female")], "to Ivory", "Шли к Ивору.", "Шли к Айвори."),
        (
            [term("Queen Eirwen", "королева Эйрвен", "female")],
            "Queen Eirwen",
            "У королевы Эрвен",
            "У королевы Эйрвен",
        ),
        ([term("シンジ", "Синдзи", "male")], "シンジは", "Шинджи ушёл.", "Синдзи ушёл."),
        ([term("さくら", "Сакура", "female")], "さくらに", "Дай Сакуле.", "Дай Сакуре."),
        ([SECT], "落霞宗", "Он из секты Вечерней Зари.", "Он из Секты Заката."),
        ([term("Anna", "Ханна", "female", former=("Анна",))], "Anna", "с Анной", "с Ханной"),
        ([term("Sentinel", "Страж", None, "Часовой")], "Sentinel", "к Часовым", "к Стражам"),
        ([term("Steve", "Стив", "male", "Эстив")], "Steve", "с Эстивом", "со Стивом"),
        ([CITY], "天元城", "Он жил в городе Тяньюаньчэне.", "Он жил в городе Тяньюань."),
        ([CITY], "天元城", "Город Тяньюаньчэн велик.", "Город Тяньюань велик."),
        ([STONE], "灵石", "Он дал пять камней духа.", "Он дал пять духовных камней."),
    ],
)
def test_another_spelling_becomes_the_banks_in_the_same_case(terms, source, text, expected):
    assert fixed(terms, source, text) == expected
    assert fixed(terms, source, expected) == expected
    assert misses(source, expected, Bank(terms), pair_of(source)) == []


@pytest.mark.parametrize(
    ("terms", "source", "text"),
    [
        ([CITY], "天元城", "Он увидел порт Тяньюаньчэн."),
        ([STONE], "灵石", "Он достал два камня духа."),
        ([STONE], "灵石", "Он достал 23 больших камня духа."),
        ([term("傀儡", "голем", former=("механизм",))], "傀儡", "Он разбил механизм."),
        ([term("傀儡", "механизм", former=("монстр",))], "傀儡", "Он разбил монстра."),
        ([term("黑龙", "Хэй Лун", "male", "Чёрный Дракон")], "黑龙", "Ци стала чёрным драконом."),
        (
            [term("大师兄", "первый брат", "male", "старший брат")],
            "大师兄看着哥哥，大师兄笑了。",
            "Первый брат взглянул на старшего брата и улыбнулся.",
        ),
        # Somebody else's name, in the bank or only in the source.
        ([LI, term("李芳", "Ли Фан", "female")], "李凡", "Ли Фан ждала его."),
        ([LI], "李凡等李芳", "Он ждал Ли Фан."),
        ([KARI], "Kari met Karin.", "Она встретила Карин."),
        ([LI], "李凡", "Он встретил Ли Фэна."),
        ([term("ゆき", "Юки", "female")], "ゆきは", "Она звала Юко."),
        ([term("Ivan Kuzmich", "Иван Кузмич", "male")], "Ivan Kuzmich", "Он ждал Ивона."),
        ([term("Vasilisa", "Василиса", "female")], "Vasilisa", "Вот Авдотья Васильевна."),
        # An ordinary word.
        ([COHREN], "Cohren fell.", "Корень торчал из земли, и он упал."),
        ([MUGGLE], "muggles", "Магма и мгла."),
        ([term("灵力", "мана", None, "сила")], "灵力", "Сила ушла, и сила вернулась."),
        # The case does not show, or other words would have to change.
        ([term("Ivor", "Ивор", "male", "Айвори")], "Ivor", "Айвори ударил стражник."),
        ([SECT], "落霞宗", "Великий Орден Заката пал."),
        # A placeholder would be lost.
        ([LI], "李凡", "Вот <1>Л</1>ифань."),
        # A fuller form is no misspelling.
        ([term("李凡", "Ли Фань", "male", "господин Ли Фань")], "李凡", "Вот господин Ли Фань."),
    ],
)
def test_what_is_not_sure_is_left(terms, source, text):
    assert fixed(terms, source, text) == text


def test_a_rival_is_fixed_where_the_source_only_implies_the_person():
    li = replace(LI, votes=(("Ли Фан", 1),))
    assert respell("走了。", "Ли Фан ушёл.", Bank([li]), pair_of("走"), [li]) == "Ли Фань ушёл."


def test_another_target_language_gets_exact_rivals_fixed():
    li = term("李凡", "Li Fan", "male", "Lee Fan")
    assert fixed([li], "李凡", "It was Lee Fan's.", "en") == "It was Li Fan's."


ALIASES = [replace(LI, entity="李凡"), term("凡哥", "братец Фань", "male", entity="李凡")]


@pytest.mark.parametrize(
    ("terms", "source", "text", "found"),
    [
        ([LI], "李凡说，李凡走", "Ли Фань сказал и ушёл.", None),
        ([LI], "李凡走了", "Он ушёл.", None),
        ([LI], "李凡走了", "Тогда Фань ушёл.", None),
        (ALIASES, "凡哥走了", "Ли Фань ушёл.", None),
        ([term("道", "Дао")], "知道", "Знаю.", None),
        ([term("高手", "мастер")], "高手", "Ловко!", None),
        ([term("修炼", "культивация", status="approved")], "修炼", "Пора культивировать.", None),
        ([term("Will", "Уилл", "male")], "Go. Will you?", "Иди. Пойдёшь?", None),
        ([LI], "李凡走了", "Она ушла.", ()),
        ([term("高手", "мастер", status="approved")], "高手", "Это знаток.", ()),
        ([LI], "李凡走了", "Он, Джон, ушёл.", ("Джон",)),
        ([LI], "李凡说，李凡走", "Ли Фань сказал. Ли Фэн ушёл.", ("Ли Фэн",)),
        ([KARI], "Kari left.", "Она, Kari, ушла.", ("Kari",)),
        ([SECT], "落霞宗", "Великий Орден Заката пал.", ("Орден Заката",)),
    ],
)
def test_a_miss_is_what_has_no_good_reason(terms, source, text, found):
    result = misses(source, text, Bank(terms), pair_of(source))
    assert [miss.found for miss in result] == ([] if found is None else [found])


def test_the_audit_reports_a_missing_term_once_even_if_it_is_not_worth_a_repair():
    work = work_on(["李凡走了。", "苏青来了。"], ["Он ушёл.", "Пришёл Джон."], bank=Bank([LI, SU]))
    flags = audit(work.chapter, work.texts, Sheet(bank=work.bank), work.recipe.pair)
    assert [(flag.name, flag.index) for flag in flags] == [("term", 0), ("term", 1)]


def test_no_repair_is_asked_for_what_a_person_wrote():
    work = work_on(["李凡走了。"], ["Джон ушёл."], bank=Bank([LI]))
    assert TERMS.request(work)
    assert TERMS.request(replace(work, locked=frozenset(work.texts))) is None


def test_the_repair_shows_only_the_missed_segments_under_their_own_numbers():
    sources = ["李凡推开了门。", "雨下了很久。", "他望着落霞宗。"]
    texts = ["Ли Фань открыл дверь.", "Дождь шёл долго.", "Он смотрел на Орден Заката."]
    work = work_on(sources, texts, bank=Bank([LI, SECT]))
    prompt = TERMS.request(work)
    assert prompt.system == fidelity.PASS.request(work).system
    assert f"# SOURCE\n[3] {sources[2]}\n\n# TRANSLATION\n[3] {texts[2]}\n\n" in prompt.user
    assert "# TASK\nTerms. " in prompt.user
    assert (
        "- [3] 落霞宗 should be “Секта Заката”; the translation has “Орден Заката”" in prompt.user
    )
    verdict = judge(work, ["[3] term\nFIND: Орден\nREPLACE: Секту"])
    assert TERMS.request(replace(work, texts={**work.texts, **verdict.texts})) is None
