"""Each quick way through a text gives what the plain way does."""

from collections import Counter
from random import Random

import regex

from config.languages import language
from tests.support.books import recipe
from waves.checks.lost_numbers import numbers
from waves.glossary.bank import Bank, Term, found_among
from waves.glossary.respelling import respell_all
from waves.glossary.source_matching import _shared_pieces
from waves.language.russian import typography
from waves.language.scripts import count_strange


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
