"""Korean as a source. The sentences are model-written."""

import pytest

from config.languages import Pair, language
from waves.book import Kind, SourceChapter
from waves.checks.flags import check_pair
from waves.checks.gates import check_draft
from waves.checks.lost_numbers import numbers
from waves.chunking.paragraph_kinds import paragraph_kinds
from waves.glossary.bank import APPROVED, Bank, Term, found_among
from waves.glossary.entities import candidates, link
from waves.glossary.mining import mine
from waves.glossary.misses import misses
from waves.glossary.respelling import respell
from waves.glossary.vote import settle
from waves.language.sentences import sentences
from waves.language.transcription.systems import through_english, transcribe
from waves.sheet.readings import Reading

KO, RU, EN = map(language, ("ko", "ru", "en"))
PAIR = Pair(KO, RU)
DOYUN = Term("김도윤", "Ким Доюн", "person", "male", status=APPROVED)


@pytest.mark.parametrize(
    ("source", "mentions", "others"),
    [
        (
            "김도윤",
            "김도윤에게 김도윤은 김도윤이가 김도윤한테서도 김도윤만큼은 김도윤입니다 김도윤이었다 "
            "김도윤이라는 김도윤씨가 김도윤님께서는 김도윤인데 김도윤과의 김도윤으로서는 김도윤아 "
            "김도윤이야 김도윤일까 김도윤에겐 김도윤이라면 김도윤뿐이었다 김도윤이시군요 김도윤인",
            "김도윤호 김도윤서점",
        ),
        ("도윤", "도윤이는 도윤오빠랑 도윤이형이 <1>도윤</1>을", "김도윤은"),
        (
            "민수",
            "민수가 민수야 민수다 민수였다 민수라고 민수예요 민수네 민수지만",
            "국민수는 민수용",
        ),
        ("헌터", "헌터들에게는 헌터로서 헌터들이었다 헌터답게", "헌터증"),
        ("발", "발의 발은", "발의가 발의를"),
        ("출", "출을", "출입국"),
        ("마나", "마나를 마나(MP)가 마나석을 마나량이", "얼마나 마나우스"),
        ("한서준", "한서준군은 한서준팀장님이 한서준이란다 한서준쪽으로 한서준치고는", "한서준호"),
        ("날", "날을", "날씨가"),
        ("박", "박씨는", "박수 박력"),
        ("유리", "유리는 유리에게", "유리한 유리창 유리병을"),
        ("검", "검을 검으로 검이 검에는", "검사 검도 검토를 점검을 검색은"),
        ("강", "강을", "강아지 강의를 강하다 강도가"),
        ("마", "마를", "마을 마음 마지막 마이크 마다"),
        ("형", "형은 형님이 형들한테", "형제 형사가 인형을 형태로"),
        ("수", "수가", "수도 수면 수지 수다 수고 수요일"),
        ("골드", "10골드를", "골드바"),
        ("3서클", "3서클의", "13서클의"),
        ("HP", "HP가 HP를", "HPC"),
        ("그림자 군주", "그림자군주의", "그림자군주국"),
    ],
)
def test_a_term_is_found_under_its_particles_and_not_inside_another_word(source, mentions, others):
    term = Term(source, "x")
    for find in (Bank([term]).found_in, lambda text: found_among([term], text)):
        assert [word for word in mentions.split() if not find(f"“{word}!”")] == []
        assert [word for word in others.split() if find(f"“{word}!”")] == []


def test_a_rename_searches_for_the_unspaced_form_too():
    assert set(Bank([Term("회색 탑", "")]).written_forms()) == {"회색 탑", "회색탑"}


def test_a_lost_term_is_flagged_and_a_declined_one_is_not():
    source = "서연은 김도윤에게 검을 건넸다."
    for text, lost in (("Соён протянула меч Ким Доюну.", 0), ("Соён дала меч Пак Минсу.", 1)):
        assert len(misses(source, text, Bank([DOYUN]), PAIR, lenient=False)) == lost
        assert len(check_pair(source, text, PAIR, [DOYUN])) == lost


def test_a_new_name_declines_in_its_last_word_only():
    bank = Bank([Term("김도윤", "Ким Доюн", "person", "male", former=("Ким Тоюн",))])
    assert respell("김도윤에게 갔다.", "Пошла к Ким Тоюну.", bank, PAIR) == "Пошла к Ким Доюну."


def test_a_reader_cannot_quote_a_name_out_of_another_word():
    lines = ["형사가 문을 두드렸다.", "형은 김도윤에게 웃어 보였다."]
    reply = "PERSON | 형 | - | a brother\nPERSON | 사 | - | nobody\nPERSON | 김도윤 | - | a boy"
    notes = Reading("c", 0, lines, RU).notes(reply)
    assert [(note["name"], note["segment"]) for note in notes] == [("형", 1), ("김도윤", 1)]


@pytest.mark.parametrize(
    ("target", "drafts", "name"),
    [
        (RU, ["Там ждал Пак Чихун.", "Она кивнула Пак Чихуну."], "Пак Чихун"),
        (EN, ["There stood Park Ji-hun.", "She took Park Ji-hun's hand."], "Park Ji-hun"),
    ],
)
def test_an_unreported_name_is_mined_without_its_particle(target, drafts, name):
    sources = ["거기에 박지훈이 서 있었다.", "그녀는 박지훈에게 고개를 끄덕였다."]
    mined = mine(zip(sources, drafts, strict=True), (), Pair(KO, target))
    assert {(term.source, term.target) for term in mined} == {("박지훈", name)}


@pytest.mark.parametrize(
    ("source", "russian", "english"),
    [
        ("김도윤", "Ким Доюн", "Kim Doyun"),
        ("박지훈", "Пак Чихун", "Park Jihun"),
        ("이서연", "Ли Соён", "Lee Seoyeon"),
        ("최민재", "Чхве Минджэ", "Choi Minjae"),
        ("김하늘", "Ким Ханыль", "Kim Haneul"),
        ("남궁설아", "Намгун Сора", "Namgung Seola"),
        ("한태식", "Хан Тхэсик", "Han Taesik"),
        ("도윤", None, None),
        ("카엘루스", None, None),
    ],
)
def test_transcription(source, russian, english):
    assert (transcribe(source, "kontsevich"), transcribe(source, "revised")) == (russian, english)


def test_the_vote_prefers_kontsevich_and_one_spelling_of_a_given_name():
    seen = [("한서연", "Хан Сеоён")] * 2 + [("한서연", "Хан Со Ён"), ("김도윤", "Ким Доюн")]
    seen += [("도윤", "Тоюн"), ("마리아", "Мария")]
    terms = settle([Term(*each, "person") for each in seen], {}, PAIR, "kontsevich")
    assert [term.target for term in terms] == ["Ким Доюн", "Доюн", "Мария", "Хан Соён"]
    assert through_english("Леон", "kontsevich", "레온") is None


def test_an_alias_of_a_name_from_the_glossary_is_not_asked_about_again():
    assert not candidates([DOYUN, Term("도윤", "Доюн", "person", entity="김도윤")], PAIR)


def test_a_given_name_and_a_title_are_linked_to_the_full_name():
    sources = ("김도윤", "도윤", "도윤이", "도윤 오빠", "한서연", "한 팀장님")
    terms = [Term(source, source, "person") for source in sources]
    entities = link(terms, candidates(terms, PAIR), PAIR)
    assert [entities[source] for source in sources] == ["김도윤"] * 4 + ["한서연"] * 2


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("삼백오십 명이 왔다", [350]),
        ("스물다섯 살이었다", [25]),
        ("열두 명과 세 마리", [12, 3]),
        ("3만 5천 원을 냈다", [35000]),
        ("5천만 원, 1억 2천만 원", [50_000_000, 120_000_000]),
        ("삼십 일 동안, 십일 년 전", [30, 11]),
        ("일곱 번, 삼 년, 7층", [7, 3, 7]),
        ("사장은 이사를 오만하게 구원했다. 만일 네 말이 사실이면 세상에 천만에, 백사장", []),
        ("오후 3시, 2월", []),
    ],
)
def test_numbers_that_a_translation_must_have(text, values):
    assert [number.value for number in numbers(text, KO) if number.firm] == values


@pytest.mark.parametrize(
    "text",
    [
        "문이 열렸다. |아무도 없었다.",
        "문이 열렸다.|아무도 없었다.",
        "“가자!” 하고 그가 말했다. |“어디로?”라고 물었다.",
        "그게… 사실은 몰랐어… |미안해.",
        "3.5초가 지났다.",
    ],
)
def test_sentence_ends(text):
    assert sentences(text.replace("|", ""), KO) == text.split("|")


def test_an_authors_note_is_told_from_the_story():
    story = ["도윤은 아무 말 없이 창밖을 오래 바라보았다."] * 12
    chapter = SourceChapter("1화", "1화", (*story, "[작가의 말]", "오늘은 조금 늦었습니다."))
    assert paragraph_kinds(chapter, KO)[-3:] == [Kind.PROSE, Kind.NOTE, Kind.NOTE]


@pytest.mark.parametrize(
    ("source", "text", "flags"),
    [
        (
            "그는 그날 밤 끝내 집으로 돌아오지 않았다.",
            "В ту ночь он всё-таки пришёл домой.",
            ["negation"],
        ),
        (
            "그녀는 끝까지 검을 손에서 놓지 않고 나아갔다.",
            "Она шла вперёд, до конца сжимая меч.",
            [],
        ),
        ("그는 열다섯 번이나 넘어졌다.", "Он упал целых двенадцать раз.", ["number"]),
        ("보상은 1,500만 원이었다.", "Дали 15 миллионов вон.", []),
    ],
)
def test_flags(source, text, flags):
    assert [flag.name for flag in check_pair(source, text, PAIR)] == flags


def test_latin_letters_are_not_expected_to_grow():
    window = "HP 1200/1200 MP 300/300 STR 45 AGI 38 INT 12 VIT 40 LUK 7 EXP 15300/20000 " * 3
    assert check_draft(f"상태: {window}", f"Статус: {window}", PAIR) is None
