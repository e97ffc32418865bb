import random
import re
from dataclasses import replace

import pytest

from config.languages import Pair, language
from waves.glossary.bank import APPROVED, Term
from waves.glossary.entities import candidates, link, undecided
from waves.glossary.names.links import Link, standing
from waves.glossary.names.text_mentions import Document
from waves.glossary.vote import harmonise


def pair(source="zh"):
    return Pair(language(source), language("ru"))


def person(source, target="", gender=None, **rest):
    return Term(source, target or source, "person", gender, **rest)


def entities(terms, source="zh", answer=None):
    links = candidates(terms, pair(source))
    return link(terms, standing(links, [answer] * len(links)), pair(source))


@pytest.mark.parametrize(
    ("source", "aliases"),
    [
        ("zh", "陆沉舟,沉舟,小陆,陆师兄,阿舟,舟儿,沉舟哥哥,陆沉舟师兄"),
        ("zh", "叶小满,小满,满满,叶姑娘"),
        ("zh", "欧阳锋,欧阳先生"),
        ("zh", "赵灵儿,灵儿"),
        ("zh", "克莱恩·莫雷蒂,克莱恩,莫雷蒂先生"),
        ("ja", "田中太郎,田中,田中さん,太郎くん"),
        ("ja", "アリス・リデル,アリスちゃん"),
        ("en", "Elizabeth Bennet,Miss Bennet,Lizzy,Miss Eliza Bennet,E. Bennet"),
        ("ru", "Евгений Васильевич Базаров,Базаров,Евгений Васильич,Енюша"),
    ],
)
def test_aliases_join_their_fullest_form_without_a_model(source, aliases):
    main, *_ = aliases = aliases.split(",")
    assert entities([person(alias) for alias in aliases], source) == dict.fromkeys(aliases, main)


@pytest.mark.parametrize(
    ("source", "aliases"),
    [
        ("zh", "陆沉舟,陆青,小陆"),
        ("zh", "贾宝玉,甄宝玉,宝玉"),
        ("zh", "陆师兄,陆师姐,小陆"),
        ("ja", "田中太郎,田中花子,田中さん"),
        ("en", "Jane Bennet,Elizabeth Bennet,Miss Bennet"),
        ("en", "Mr. Darcy,Miss Darcy,Darcy"),
    ],
)
def test_a_shared_alias_is_no_bridge(source, aliases):
    a, b, _ = aliases = aliases.split(",")
    terms = [person(alias) for alias in aliases]
    assert len(set(entities(terms, source).values())) == 3
    found = entities(terms, source, answer=True)
    assert found[a] != found[b]
    assert len(set(found.values())) == 2


@pytest.mark.parametrize(
    ("source", "terms"),
    [
        ("zh", [person("陆沉舟"), person("陆长老")]),
        ("zh", [person("王医生"), person("王老师")]),
        ("zh", [person("陆沉舟", "Лу Чэньчжоу"), person("陸沉舟", "Лу Чэньчжоу")]),
        ("ja", [person("春野桜", "Харуно Сакура"), person("さくら", "Сакура")]),
        ("en", [person("Jane Bennet"), person("Mrs Bennet")]),
    ],
)
def test_a_weak_link_needs_the_models_word(source, terms):
    assert [len(set(entities(terms, source, said).values())) for said in (None, True)] == [2, 1]


def test_genders_homophones_and_things_make_no_candidates():
    terms = [person("陆沉舟", gender="female"), person("陆师兄"), Term("沉舟", "Лодка", "object")]
    assert candidates([*terms, person("鲁明", "Лу Мин"), person("陆铭", "Лу Мин")], pair()) == [
        Link("陆师兄", "陆铭", 0.95, "a part of the fuller name")
    ]


def test_settled_entities_stay_together_and_keep_their_name():
    settled = [person("沉舟", entity="沉舟"), person("剑痴", entity="沉舟")]
    assert entities([*settled, person("陆沉舟")]) == dict.fromkeys(
        ("沉舟", "剑痴", "陆沉舟"), "沉舟"
    )


def test_two_approved_entities_are_never_joined():
    terms = [person("陆沉舟", status=APPROVED), person("沉舟", status=APPROVED), person("沉舟哥")]
    links = [Link("沉舟哥", "沉舟", 0.95, ""), Link("沉舟哥", "陆沉舟", 0.9, "")]
    assert link(terms, links, pair()) == {"陆沉舟": "陆沉舟", "沉舟": "沉舟", "沉舟哥": "沉舟"}


def test_no_answer_changes_a_term_that_is_not_called_undecided():
    dice, changed, spared = random.Random(6), 0, 0
    aliases = ["陆沉舟", "沉舟", "小陆", "陆师兄", "陆青", "青儿", "叶小满", "小满", "叶青"]
    for _ in range(200):
        terms = [
            person(alias, gender=dice.choice(["male", "male", "female", None]), note=note)
            for alias in dice.sample(aliases, 6)
            for note in [dice.choice(["", "", "", "a disciple"])]
        ]
        if dice.random() < 0.3:
            terms[:2] = [replace(term, entity=terms[0].source) for term in terms[:2]]
        links = candidates(terms, pair())
        entity = link(terms, [one for one in links if dice.random() < 0.7], pair())
        linked = harmonise(replace(term, entity=entity[term.source]) for term in terms)
        told = {old for old, new in zip(terms, linked, strict=True) if str(old) != str(new)}
        feared = set(undecided(terms, links))
        assert told <= feared
        changed, spared = changed + len(told), spared + len(terms) - len(feared)
    assert min(changed, spared) > 100


@pytest.mark.parametrize(
    "names",
    [
        "Евгений Васильевич Базаров,Базаров,Енюша,Аркадий Кирсанов,Аркаша",
        "Борис Ельцин,Борис Николаевич,Steve Jobs,Стив Джобс",
        "Муаммар Каддафи,Кеддафи,Шэнь Ваньцин,А-Цин",
    ],
)
def test_a_bank_and_a_text_are_grouped_alike(names):
    text, names = names, names.split(",")
    document = Document(text, [match.span() for match in re.finditer("[^,]+", text)])
    links = document.candidates()
    in_text = [group.mentions for group in document.groups(standing(links, [None] * len(links)))]
    entity = entities([person(name) for name in names], "ru")
    in_bank = {tuple(n for n, b in enumerate(names) if entity[a] == entity[b]) for a in names}
    assert in_bank == set(map(tuple, in_text))
    assert 1 < len(in_bank) < len(names)
