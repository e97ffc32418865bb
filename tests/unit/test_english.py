"""English as a target."""

import pytest

from config.languages import Pair, language
from prompts.render import render
from tests.support.books import recipe
from waves.glossary.bank import Bank, Term
from waves.glossary.mining import mine
from waves.glossary.respelling import respell
from waves.glossary.term_forms import occurrences
from waves.glossary.vote import settle
from waves.language.quotation_marks import with_own_quotes
from waves.language.transcription.systems import transcribe
from waves.sheet.readings import Reading

EN = language("en")
PAIR = Pair(language("zh"), EN)


@pytest.mark.parametrize(
    ("target", "kind", "forms", "others"),
    [
        ("Lin Yuan", "person", "Lin Yuan’s | Lin Yuan's | LIN YUAN", "Lin Yuanzhou | Ling Yuan"),
        ("James", "person", "James’ | James's", "Jame"),
        ("spirit stone", "object", "Spirit stones | a spirit-stone mine", "spirit stoned"),
        ("spirit stones", "object", "one spirit stone", "spirit"),
        ("shadow wolf", "term", "shadow wolves’", "shadow wolverine"),
        ("swordsman", "term", "swordsmen", "swordsmanship"),
        ("the Azure Sect", "group", "our Azure Sect", "the Azure"),
        ("Dragon's Lair", "place", "Dragon’s Lair", "Dragon Lair"),
    ],
)
def test_forms_of_a_term(target, kind, forms, others):
    term = Term("x", target, kind)
    assert all(occurrences(term, form, EN) for form in forms.split(" | "))
    assert not any(occurrences(term, other, EN) for other in others.split(" | "))


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("He left the Azure Sect’s gate.", "He left the Jade Sect’s gate."),
        ("He is an Azure Sect man.", "He is an Azure Sect man."),
    ],
)
def test_code_renames_only_where_no_article_would_change(text, mended):
    term = Term("青云宗", "the Jade Sect", "group", former=("the Azure Sect",))
    assert respell("青云宗", text, Bank([term]), PAIR) == mended


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("\"Let's go,\" he said. \"It's 'late'.\"", "“Let’s go,” he said. “It’s ‘late’.”"),
        ('"But I—" She stopped. "...Fine."', "“But I—” She stopped. “...Fine.”"),
        ("「He said 『no』.」", "“He said ‘no’.”"),
        ("Get 'em, the boys' dogs", "Get ’em, the boys’ dogs"),
        ('<1>"Run!"</1> "<2>Now</2>"', "<1>“Run!”</1> “<2>Now</2>”"),
        ("He is 6'2\" tall.", "He is 6'2\" tall."),
        ("“Already ‘right’.”", "“Already ‘right’.”"),
    ],
)
def test_quotation_marks(typed, printed):
    assert with_own_quotes(typed, EN) == printed
    assert with_own_quotes(typed, language("de")) == typed


@pytest.mark.parametrize(
    ("source", "system", "name"),
    [
        ("单雄信", "pinyin", "Shan Xiongxin"),
        ("吕西安", "pinyin", "Lü Xi'an"),
        ("欧阳锋", "pinyin", "Ouyang Feng"),
        ("しょうた", "hepburn", "Shota"),
        ("いのうえ ちづる", "hepburn", "Inoue Chizuru"),
        ("ハットリ", "hepburn", "Hattori"),
        ("田中", "hepburn", None),
    ],
)
def test_transcription(source, system, name):
    assert transcribe(source, system) == name


def test_the_vote_prefers_pinyin_but_not_to_a_western_name():
    seen = [("林小满", "Lin Xiao-man"), ("林小满", "Lin Xiao Man")]
    seen += [("史蒂夫", "Steve"), ("史蒂夫", "Steve"), ("史蒂夫", "Shi Difu")]
    terms = settle([Term(*each, "person") for each in seen], {}, PAIR, "pinyin")
    assert [term.target for term in terms] == ["Steve", "Lin Xiaoman"]


def test_japanese_names_share_a_spelling_and_translated_words_do_not():
    seen = [("佐藤", "Sato")] * 2 + [("佐藤健", "Satou Ken"), ("夜狼", "Night Wolf")]
    seen += [("黒騎士", "Black Knight")] * 2
    terms = settle([Term(*e, "person") for e in seen], {}, Pair(language("ja"), EN), "hepburn")
    assert [term.target for term in terms] == ["Sato", "Sato Ken", "Night Wolf", "Black Knight"]


def test_an_unreported_name_is_mined_by_its_pinyin():
    pairs = [
        ("门口站着陆沉舟。", "There stood Lu Chenzhou."),
        ("她看着陆沉舟的剑。", "She saw Lu Chenzhou’s sword."),
    ]
    assert {(t.source, t.target) for t in mine(pairs, (), PAIR)} == {("陆沉舟", "Lu Chenzhou")}


@pytest.mark.parametrize(
    ("source", "system"), [("zh", "pinyin"), ("ja", "Hepburn"), ("ko", "Revised Romanization")]
)
def test_the_model_is_told_of_names_honorifics_and_pronouns(source, system):
    english = recipe().model_copy(update={"source": source, "target": "en"})
    role = render("draft_role", english)
    assert all(words in role for words in (system, "Honorifics", "he or she", "quotation marks"))
    assert "ADDRESS" not in render("read_role", english)
    assert "GENDER" in render("read_role", english)


def test_a_form_of_address_is_not_kept_where_there_is_one_you():
    line = "ADDRESS | 阿青 | 师父 | formal | shown | 您"
    assert Reading("c", 0, ["阿青对师父说：您好。"], language("ru")).notes(line)
    assert not Reading("c", 0, ["阿青对师父说：您好。"], EN).notes(line)
