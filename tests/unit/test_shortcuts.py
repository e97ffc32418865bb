"""Each quick way through a text gives what the plain way does."""

from collections import Counter
from itertools import product
from random import Random

import regex
from pypinyin import lazy_pinyin

from config.languages import language
from config.words.people import table
from tests.support.books import chapter_of, recipe
from waves.checks.lost_numbers import numbers
from waves.glossary.bank import Bank, Term, found_among
from waves.glossary.respelling import respell_all
from waves.glossary.source_matching import _shared_pieces
from waves.language import expressive
from waves.language.russian import declension, typography
from waves.language.scripts import count_strange
from waves.language.sentences import first_sentences, last_sentences, sentences
from waves.language.sounds import likeness, likeness_from
from waves.language.transcription import palladius
from waves.language.word_patterns import branches
from waves.sheet.facts import About, Fact, Sheet, Spot
from waves.sheet.refrains import Refrains
from waves.sheet.slices import Slice


def jumbles(parts, count, longest=12):
    random = Random(0)
    return ["".join(random.choices(parts, k=random.randrange(longest))) for _ in range(count)]


def test_no_punctuation_rule_matches_without_one_of_its_signs():
    words = ["слово", "Иван", " сказал он", ", — ", ".»", "...", "……", "——"]
    texts = jumbles([*"，、。！？：…—–-−‒―«»,;.!?: 5", *words], 4000)
    for rule in typography._RULES:
        broken = [text for text in texts if any(p.search(text) for p, _ in rule.patterns)]
        assert broken, rule.name
        assert all(map(rule.patterns_for, broken)), rule.name


def test_a_few_terms_are_found_as_a_bank_finds_them():
    terms = [Term(source, "-") for source in ("Rabbit", "White Rabbit", "cats", "林", "林林")]
    bank = Bank(terms)
    for text in jumbles(["White ", "Rabbit", "s", "CAT", "cat", " ", "\n", "林", "<1>"], 500):
        assert found_among(terms, text) == bank.found_in(text)


def test_shared_pieces_are_those_that_counting_every_piece_finds():
    texts = jumbles("甲乙丙，", 240, longest=60)
    for sample in (texts[at : at + 8] for at in range(0, len(texts), 8)):
        counts = Counter(
            piece
            for text in sample
            for piece in {text[at : at + size] for size in range(2, 8) for at in range(len(text))}
        )
        expected = {p: n for p, n in counts.items() if n >= 4.8 and len(p) > 1 and "，" not in p}
        assert _shared_pieces(sample, 4.8) == expected


def test_strange_letters_are_counted_in_every_plane():
    for text in jumbles("яЁa林𠀀𝐀😀é5 —", 200):
        assert count_strange(text, language("ru")) == len(regex.findall("[a林𠀀𝐀é]", text))


def test_numbers_are_read_alike_in_a_paragraph_and_in_its_chunk():
    lines, russian = ["их было двадцать", "пять коней и 12 сёдел", "", "в 17:00"], language("ru")
    apart = [number for line in lines for number in numbers(line, russian)]
    assert [number.value for number in apart] == [20, 5, 12, 17, 0]
    assert numbers("\n".join(lines), russian) == apart


def test_a_nearby_term_is_respelt_in_each_segment_that_has_its_rival():
    li = Term("李凡", "Ли Фань", "person", "male", votes=(("Ли Фань", 3), ("Ли Фан", 1)))
    texts = [("走了。", "Ли Фан ушёл."), ("下雨了。", "Пошёл дождь."), ("来了。", "Пришёл Ли Фан.")]
    mended = respell_all(texts, Bank([li]), recipe("zh").pair, [li])
    assert mended == ["Ли Фань ушёл.", "Пошёл дождь.", "Пришёл Ли Фань."]


def test_no_scream_and_no_face_gets_past_the_quick_look():
    random, changed = Random(0), Counter()
    for _ in range(5000):
        parts = ["".join(random.choices("аА1 ー一(ノ)_ㅠ😀\u0100", k=n)) for n in (1, 2, 3, 4, 5)]
        text = "".join(part * random.randint(0, 5) for part in random.sample(parts, 2))
        assert expressive.shortened(text) == expressive._DRAWN_OUT.sub(r"\1\1\1", text)
        assert expressive.without_faces(text) == expressive._FACE.sub("", text)
        changed.update(short=expressive.shortened(text) != text)
        changed.update(faceless=expressive.without_faces(text) != text)
    assert 100 < min(changed.values()) <= max(changed.values()) < 4000


def test_a_vowel_may_also_be_akin_to_a_consonant():
    assert [likeness("кауд", other) for other in ("кауд", "каод", "кавд", "камд")] == [
        1 - difference / 4 for difference in (0, 0.4, 0.5, 1)
    ]


def test_a_slice_follows_each_change_of_gender_and_narrator():
    chapter = chapter_of(["阿青和阿红。"] * 5)
    facts = [
        Fact(About.GENDER, "阿青", "male"),
        Fact(About.GENDER, "阿青", "female", since=Spot(chapter.key, 2)),
        Fact(About.GENDER, "I", "female"),
        Fact(About.NARRATOR, "阿红", since=Spot(chapter.key, 4)),
    ]
    bank = Bank([Term("阿青", "Цин", "person"), Term("阿红", "Хун", "person")])
    passage = Slice(Sheet(facts, {chapter.key: 0}, bank), chapter, 1, 5)
    assert [passage.genders(offset) for offset in range(4)] == [
        {"Цин": "male"},
        {"Цин": "female"},
        {"Цин": "female"},
        {"Цин": "female", "Хун": "female"},
    ]


def test_a_refrain_is_found_in_any_capitals_and_only_with_all_its_clauses():
    refrains = Refrains(["Well, winter is coming"])
    assert refrains.found_in("“WELL! Winter <1>is</1> coming.”") == ["Well, winter is coming"]
    assert refrains.found_in("Winter is coming.") == []


def test_the_outer_sentences_are_those_of_the_whole_paragraph():
    russian = language("ru")
    for text in jumbles(["Да", " нет", ". ", "! ", "т. ", "。", "»", "…"], 500):
        whole = sentences(text, russian)
        for count in range(4):
            assert first_sentences(text, russian, count) == whole[:count]
            assert last_sentences(text, russian, count) == whole[::-1][:count]


def test_nominatives_are_those_of_a_words_inflections():
    for word in jumbles(["Ив", "ан", "к", "ц", "ь", "ё", "м", "ой", "а", "ы", "ом"], 1500, 5):
        guesses = [each.nominative for each in declension.inflections(word) if len(each.stem) > 1]
        assert declension.nominatives(word) == tuple(dict.fromkeys([word, *guesses]))


def test_a_character_is_read_as_pypinyin_reads_it():
    for character in {*map(chr, range(0x4E00, 0xA000, 7)), *"女略嗯"}:
        if character not in table("zh", "given_readings"):
            assert [palladius._reading(character)] == lazy_pinyin(character)


def test_only_a_gender_that_never_changes_is_lasting():
    people = [Term(name, name, "person", "male") for name in ("甲", "乙", "丙")]
    facts = [
        Fact(About.GENDER, "甲", "female"),
        Fact(About.GENDER, "乙", "female", since=Spot("one", 3)),
    ]
    sheet = Sheet(facts, {"one": 0}, Bank(people))
    assert sheet.lasting_genders == {"甲": "female", "丙": "male"}
    assert [sheet.gender(Spot("one", at), "乙") for at in (2, 3)] == [None, "female"]


def test_ruling_out_by_letters_loses_no_pair_that_is_alike_enough():
    names = jumbles(["ка", "ко", "х", "ги", "рен", "в", "у", "с", "ти", "л"], 120, 5)
    for least, one, other in product((0.6, 0.78), names, names):
        score = likeness(one, other)
        assert likeness_from(least, one, other) == (score if score >= least else 0)


def test_a_pattern_is_divided_only_where_its_branches_stand_alone():
    def divided(words):
        return [each.pattern for each in branches(words)]

    assert divided(r"^a(b|(c|[)]))|[|(]d|\|\(") == ["^a(b|(c|[)]))", "[|(]d", r"\|\("]
    for whole in ("a||b", "(?i)a|b", r"(a)|(b)\2", "(?!)", ""):
        assert divided(whole) == [whole]
