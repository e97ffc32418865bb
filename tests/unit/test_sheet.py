"""Notes, refrains and what code does with the sheet. The examples are model-written."""

from dataclasses import replace

import pytest

from config.languages import language
from tests.support.books import chapter_of, recipe, work_on
from waves.checks.audit import audit
from waves.glossary.bank import Bank, Term
from waves.language.phrases import edges
from waves.passes.fidelity import PASS as FIDELITY
from waves.passes.terms import PASS as TERMS
from waves.sheet.answers import Answers
from waves.sheet.dossiers import Dossiers
from waves.sheet.facts import START, About, Fact, Sheet, Spot
from waves.sheet.holding import with_refrain
from waves.sheet.questions import Question
from waves.sheet.readings import Reading
from waves.sheet.refrains import echoing_chapters, find_recurring
from waves.sheet.revising import declined, new_facts

PAIR = recipe().pair
LINES = ["她是掌门的独生女。", "阿青笑道：“你好。”"]


def chapters(*texts):
    return [replace(chapter_of(lines), key=f"c{n}") for n, lines in enumerate(texts)]


def sheet_of(facts, *terms):
    return Sheet(facts, {"key": 0}, Bank(terms))


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("GENDER | 阿青 | female | shown | 掌门的独生女", True),
        ("- **GENDER** | 阿青 | Female | shown | “她是…独生女”", True),
        ("| GENDER | 阿青 | female | shown | 掌门的独生女 |", True),
        ("GENDER | 阿青 | female | shown | 她是个姑娘", False),
        ("GENDER | 阿青 | female | shown |", False),
        ("GENDER | 阿红 | female | shown | 掌门的独生女", False),
        ("GENDER | 阿青 | maybe | shown | 掌门的独生女", False),
        ("2. GENDER: 阿青 | female | 掌门的独生女", True),
        ("ADDRESS | 阿青 | 掌门 | вы | shown | 你好", True),
        ("TERM | 青云门 | group", False),
        ("TERM | 掌门 | term", True),
        ("TERM | 阿青笑道：“你好 | term", False),
    ],
)
def test_a_note_needs_its_words_in_the_source(line, kept):
    assert bool(Reading("key", 0, LINES, PAIR.target).notes(line)) == kept


def test_a_hundred_guesses_take_no_more_room_than_one_and_hide_no_proof():
    book = chapters(*[LINES] * 101)
    notes = [
        note
        for n, chapter in enumerate(book)
        for note in Reading(chapter.key, 0, LINES, PAIR.target).notes(
            f"GENDER | 阿青 | {'female | shown' if n == 60 else 'male | assumed'} | 独生女"
        )
    ]
    sheet = Sheet(ranks={chapter.key: n for n, chapter in enumerate(book)})
    (entry,) = Dossiers(notes, book, sheet).names()
    assert [note["value"] for _, note in entry["evidence"]] == ["male", "female", "male"]
    assert Dossiers(notes[::-1], book, sheet).names() == [entry]


def test_an_answer_decides_only_what_was_asked_in_the_target_language():
    notes = Reading("c0", 0, LINES, PAIR.target).notes("GENDER | 阿青 | female | shown | 独生女")
    entries = Dossiers(notes, chapters(LINES), Sheet()).names()
    answers = Answers(Question(round=1, settled=[], entries=entries), language("ru"))
    reply = (
        "NAME | 阿红 | А-Хун | male\nNAME | 阿青 | 阿青 | -\nREFRAIN | 1 | Да\nNAME | 阿青 | А-Цин"
    )
    assert [(each["subject"], each["value"]) for each in answers.decisions(reply)] == [
        ("阿青", "А-Цин")
    ]


def test_code_finds_the_sayings_and_labels_that_recur():
    book = chapters(
        ["他说：“刀不磨，要生锈。”", "“慢慢来。”", "【等级提升】", "【等级提升】", "“好的。”"],
        ["她想起那句话：“刀不磨，要生锈！你说过的。”", "“慢慢来。”", "“好的。”", "他笑了。"],
        ["“慢慢来，别急。”", "【获得金币】", "他笑了。"],
    )
    found = find_recurring(book, book, PAIR.source)
    assert [each.text for each in found] == ["等级提升", "刀不磨，要生锈", "慢慢来"]
    assert [each.text for each in find_recurring(book[2:], book, PAIR.source)] == ["慢慢来"]


@pytest.mark.parametrize(
    ("source", "draft", "held"),
    [
        ("“等级提升！”", "— Уровень вырос!", "— Новый уровень!"),
        ("【等级提升。】", "【Уровень вырос.】", "[Новый уровень.]"),
        ("【等级提升。】", "«Уровень вырос».", "[Новый уровень.]"),
        ("【等级提升。】", "Уровень вырос.", "[Новый уровень.]"),
        ("【等级提升。】", "[Новый уровень.]", "[Новый уровень.]"),
        ("【等级提升】", '[Вы достигли "Бронзы"]', "[Новый уровень]"),
        ("【获得剑】", "Получен [Меч]", "Получен [Меч]"),
        ("【剑和盾】", "«Меч» и «Щит»", "[«Меч» и «Щит»]"),
        ("他说：“等级提升！”", "Он сказал: «Уровень вырос!»", "Он сказал: «Уровень вырос!»"),
    ],
)
def test_code_words_a_refrain_that_is_a_whole_segment(source, draft, held):
    refrains = [Fact(About.REFRAIN, "等级提升", "новый уровень")]
    assert with_refrain(source, draft, refrains, "[]") == held


@pytest.mark.parametrize(
    ("wording", "draft"), [("я был неправ", "— Я была неправа."), ("постучите", "— Постучи.")]
)
def test_a_refrain_may_agree_with_its_speaker(wording, draft):
    assert with_refrain("“某某。”", draft, [Fact(About.REFRAIN, "某某", wording)], None) == draft


def test_a_refrain_is_found_in_a_heading():
    sheet = sheet_of([Fact(About.REFRAIN, "慢慢来", "не спеша")])
    assert sheet.refrains.found_in("第二章 慢慢来") == ["慢慢来"]


def test_a_departure_from_the_sheet_is_a_hint_and_then_a_flag():
    sheet = sheet_of(
        [
            Fact(About.NARRATOR, "I"),
            Fact(About.GENDER, "I", "female"),
            Fact(About.GENDER, "苏青", "male"),
            Fact(About.GENDER, "苏青", "female", since=Spot("key", 2)),
            Fact(About.REFRAIN, "刀不磨，要生锈", "без точила клинок ржавеет"),
        ],
        Term("苏青", "Су Цин", "person"),
    )
    lines = {
        "我走进了院子。": "Я вошёл во двор.",
        "苏青站了起来。": "Су Цин поднялся.",
        "苏青摘下了帽子。": "Су Цин снял шляпу.",
        "师父说过：“刀不磨，要生锈。”": "Учитель говорил: «Нож надо точить, а не то пропадёт».",
    }
    work = work_on(list(lines), lines.values(), bank=sheet.bank, sheet=sheet)
    assert [hint[:3] for hint in FIDELITY.values(work)["hints"]] == ["[1]", "[3]", "[4]"]
    flags = audit(work.chapter, work.texts, sheet, PAIR)
    assert [(f.index, f.name) for f in flags] == [(0, "gender"), (2, "gender"), (3, "refrain")]


def test_a_settled_wording_may_do_without_its_negation():
    work = work_on(["“问题不大。多一只碗。”"], ["— Дело поправимое. Миской больше."])
    settled = sheet_of([Fact(About.REFRAIN, "问题不大", "дело поправимое")])
    assert [f.name for f in audit(work.chapter, work.texts, Sheet(), PAIR)] == ["negation"]
    assert audit(work.chapter, work.texts, settled, PAIR) == []


def test_the_ranks_of_a_ladder_may_be_listed_without_their_common_words():
    ranks = {"清风境": "ступень Чистого Ветра", "明风境": "ступень Ясного Ветра"}
    sheet = sheet_of([], *(Term(*each) for each in ranks.items()))
    work = work_on(["他从清风境升到了明风境。"], ["Он шагнул со ступени Чистого Ветра до Ясного."])
    assert audit(work.chapter, work.texts, sheet, PAIR) == []


def test_a_refrain_outranks_the_terms_in_it():
    worded = Fact(About.REFRAIN, "迟到者除名", "опоздавшие будут вычеркнуты из списка")
    lines, texts = ["【迟到者除名。】"], ["[Опоздавшие будут вычеркнуты из списка.]"]
    for facts, flagged in (([], True), ([worded], False)):
        sheet = sheet_of(facts, Term("除名", "Исключение"))
        work = work_on(lines, texts, bank=sheet.bank, sheet=sheet)
        assert bool(audit(work.chapter, work.texts, sheet, PAIR)) == flagged
        assert bool(TERMS.request(work)) == flagged


def test_a_pet_name_drops_its_vowel():
    sheet = sheet_of([], Term("小铃", "Зорбочек", "person", "female"))
    work = work_on(["大家都叫他小铃。"], ["Все звали её Зорбочком."])
    assert audit(work.chapter, work.texts, sheet, PAIR) == []


def test_a_slice_keeps_a_secret_and_knows_a_thing_by_its_kind():
    sheet = sheet_of(
        [
            Fact(About.ALIAS, "黑衣人", other="苏青", since=Spot("key", 1)),
            Fact(About.TERM, "忘忧果", weight=2),
        ],
        Term("苏青", "Су Цин", "person", entity="苏青"),
        Term("黑衣人", "человек в чёрном", "person", entity="苏青"),
        Term("忘忧果", "слива забвения", "object"),
    )
    work = work_on(["黑衣人摘了一个果。", "黑衣人就是苏青。"], bank=sheet.bank, sheet=sheet)
    before, after = (half.passage("").render().partition("# SCENE")[0] for half in work.halves())
    assert "苏青 =" not in before
    assert "忘忧果 = слива забвения" in before
    assert "苏青 = 黑衣人" in after


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("— Не беда!", "Не беда"),
        ("[+10 к силе]", "+10 к силе"),
        ("[Атака +10%.]", "Атака +10%"),
        ("[Получен навык «Огонь».]", "Получен навык «Огонь»"),
        ("«Огонь» изучен!", "«Огонь» изучен"),
        ('"Огонь" изучен', '"Огонь" изучен'),
        ("«Иди, не бойся».", "Иди, не бойся"),
        ("……", ""),
    ],
)
def test_a_wording_keeps_its_signs_and_its_inner_quotes(text, words):
    assert edges(text)[1] == words
    assert "".join(edges(text)) == text


@pytest.mark.parametrize(("gain", "loss"), [("好感度＋10", "好感度－10"), ("Luck +10", "Luck -10")])
def test_a_gain_and_a_loss_are_different_refrains(gain, loss):
    refrains = [Fact(About.REFRAIN, gain, "Симпатия +10")]
    assert with_refrain(f"[{gain}]", "[Приязнь +10]", refrains, None) == "[Симпатия +10]"
    assert with_refrain(f"[{loss}]", "[Приязнь -10]", refrains, None) == "[Приязнь -10]"


def decided(reply, *entries, target="ru"):
    listed = [
        {"about": about, "names": [name], "evidence": [], "first": None} for about, name in entries
    ]
    question = Question(round=1, settled=[], entries=listed)
    return question, Answers(question, language(target)).decisions(reply)


@pytest.mark.parametrize(
    ("reply", "target", "values"),
    [
        ("STYLE | brackets | [ ] square brackets", "ru", ["[]"]),
        ('STYLE | brackets | "[…]" (square).', "ru", ["[]"]),
        ("STYLE | brackets | none", "ru", []),
        ("REFRAIN | 2 | NONE", "en", []),
        ("REFRAIN | 2 | (skip: a stock phrase)", "en", []),
        ("REFRAIN | 2 | 好吧 = Ну ладно, так и быть", "ru", []),
        ("NAME | 阿青 | male | a teacher", "en", []),
    ],
)
def test_a_sloppy_answer_puts_nothing_in_the_book(reply, target, values):
    entries = ("style", "brackets"), ("refrain", "好吧"), ("person", "阿青")
    assert [each["value"] for each in decided(reply, *entries, target=target)[1]] == values


def test_what_an_answer_passes_over_is_remembered_and_holds_nowhere():
    facts = list(
        declined(*decided("REFRAIN | 1 | Ладно", ("refrain", "好吧"), ("refrain", "走吧")))
    )
    assert [fact.subject for fact in facts] == ["走吧"]
    assert sheet_of(facts).refrains.found_in("“走吧。”") == []


@pytest.mark.parametrize(
    ("answers", "genders", "proposed"),
    [
        # Disguised and found out again, within the new chapter.
        ([("male", ("c1", 1), None), ("female", ("c1", 3), None)], "female male female", False),
        ([("male", START, ("c1", 1))], "female male male", False),
        ([("male", START, None)], "female male male", True),
    ],
)
def test_new_chapters_change_a_gender_from_their_own_place(answers, genders, proposed):
    ranks, bank = {"c0": 0, "c1": 1}, Bank([Term("阿青", "А-Цин", "person")])
    sheet = Sheet([Fact(About.GENDER, "阿青", "female")], ranks, bank)
    same = {"about": "gender", "subject": "阿青", "other": "", "quote": ""}
    decisions = [{**same, "value": v, "since": since, "turn": turn} for v, since, turn in answers]
    facts = list(new_facts(decisions, sheet, Spot("c1", 0)))
    places = Spot("c0", 5), Spot("c1", 2), Spot("c1", 4)
    assert [sheet.revised(facts).gender(at, "阿青") for at in places] == genders.split()
    assert any(fact.status == "proposed" for fact in facts) == proposed


def test_an_inserted_chapter_narrates_only_itself():
    book, ranks = chapters(LINES, LINES, LINES), {"c0": 0, "c1": 1, "c2": 2}
    sheet = Sheet([Fact(About.NARRATOR, "掌门", since=Spot("c0", 0))], ranks)
    notes = Reading("c1", 0, LINES, PAIR.target).notes("NARRATOR | 阿青 | a girl | 你好")
    after = sheet.revised(Dossiers(notes, book, sheet).narrators())
    assert [after.narrator(Spot(key, 1)) for key in ranks] == ["掌门", "阿青", "掌门"]


def test_a_saying_is_found_in_the_one_chapter_of_many_that_has_it():
    saying, stock = "“灯不灭，人不散。”", "他沿着河边一直往北走了很久。"
    new = [chapter_of([stock, f"她低声说：{saying}"])]
    earlier = {f"c{n}": stock for n in range(100)} | {"c57": f"师父说过：{saying}"}
    found = echoing_chapters(new, list(earlier), earlier.items(), language("zh"))
    assert found == ["c57", "c0", "c1"]
