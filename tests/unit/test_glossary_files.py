import csv
import io
import json
from contextlib import nullcontext

import openpyxl
import pytest

from config.errors import InputError
from config.languages import Pair, language
from orchestrator.books.glossary import seeded
from waves.glossary.bank import APPROVED, DISPUTED, Term
from waves.glossary.files import check_direction, read_glossary, write_glossary


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def read(data, name="terms.txt"):
    return read_glossary(data.encode() if isinstance(data, str) else data, name)


@pytest.mark.parametrize(
    "data",
    [
        '[{"src": "李凡", "dst": "Ли Фань", "info": "女性角色"}]',
        '[{"original_name": "李凡", "translated_name": "Ли Фань", "gender": "女"}]',
        '{"name": "x", "terms": [{"source": "李凡", "target": "Ли Фань", "gender": "F"}]}',
        '{"李凡": {"translation": "Ли Фань", "gender": "female"}}',
        "source,target,category,gender\n李凡,Ли Фань,character,female\n",
        "type,raw_name,translated_name,gender,description\ncharacter,李凡,Ли Фань,Female,\n",
        "\ufeffМой словарь;;\r\n;;\r\nОригинал;Перевод;Пол\r\n李凡;Ли Фань;ж\r\n;;\r\n",
        "sep=;\n Source ; TARGET ;gender\n李凡 ;Ли\u00a0Фань;female\n".encode("utf-16"),
        "李凡\tЛи Фань\tfemale\n",
        "Герои\n=====\n李凡\tЛи Фань\tfemale\n\n[Места]\n【门派】\nПрочее:\n",
        "=== PEOPLE ===\n* 李凡 = Ли Фань [Female]\n",
        "人物：\n李凡：Ли Фань # 女\n",
        "Иероглифы,Пиньинь,Перевод,Пол\n李凡,li fan,Ли Фань,ж\n",
        '[{"name": "Ли Фань", "original_name": "李凡", "gender": "female"}]',
        "sep=;\r\n李凡;Ли Фань;ж\r\n",
        "| Оригинал | Перевод | Пол |\n|:---|---| ---: |\n| 李凡 | Ли Фань | ж |\n",
        "№,Слово,Значение,Кто\n1,李凡,Ли Фань,ж\n",
        "李凡 — Ли Фань # female, a smith\n",
        "```csv\nsrc,dst,ｓｅｘ\n李凡,Ли Фань,f\n```\n",
        "# people\n李凡 -> Ли Фань # female, a smith\n",
        workbook(
            ["Terms"], [], [None, "src", "dst", "info"], [None, "李凡", "Ли Фань", "女性角色"]
        ),
    ],
)
def test_every_form_gives_the_same_term(data):
    assert [(t.source, t.target, t.kind, t.gender, t.status) for t in read(data)] == [
        ("李凡", "Ли Фань", "person", "female", APPROVED)
    ]


@pytest.mark.parametrize(
    "data",
    [
        '{"Ann": "Энн", "Bo": "Бо"}',
        "Ann,Энн\nBo,Бо\nAnn,Энн",
        "Ann=Энн\rBo=Бо",
        "\x1b[32mAnn = Энн\x1b[0m\nBo = Бо",
        r'{"\u001b[32mAnn\u001b[0m": "Энн", "Bo": "Бо"}',
        "Ann - Энн\nBo – Бо",
        "Ann,Энн,a - b\nBo,Бо,c=d",
        "1.,Ann,Энн\n3.,Bo,Бо",
        "English,Russian\nAnn,Энн\nBo,Бо",
        "Original;Reading;English\nAnn;an;Энн\nBo;bo;Бо",
        workbook(["Korean", "Reading", "English"], ["Ann", "an", "Энн"], ["Bo", "bo", "Бо"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bare_pairs(data):
    assert [(term.source, term.target) for term in read(data)] == [("Ann", "Энн"), ("Bo", "Бо")]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Оригинал;Перевод;Пол\nAlice;Алиса;ж\nHatter;Шляпник;м\nDormouse;Соня;ж\n"),
        ("gbk", "原文,译文,性别\n李凡,Ли Фань,男\n苏晚晴,Су Ваньцин,女\n落霞宗,Секта Заката,\n"),
    ],
)
def test_the_code_pages_that_excel_saves_in(encoding, text):
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("data", "pairs"),
    [
        ("English,Английский,term", [("English", "Английский")]),
        ("老,Lao,name", [("老", "Lao")]),
        ("1,Первый\n2,Второй", [("1", "Первый"), ("2", "Второй")]),
        ("Bo,Бо,m\n007,Бонд,m", [("Bo", "Бо"), ("007", "Бонд")]),
        ("Bo=Бо, сын Энн", [("Bo", "Бо, сын Энн")]),
        ("Bo — Бо, сын Энн", [("Bo", "Бо, сын Энн")]),
        ("Bo - Jr -> Бо", [("Bo - Jr", "Бо")]),
        ("Bo - Jr,Бо\nAnn,Энн", [("Bo - Jr", "Бо"), ("Ann", "Энн")]),
    ],
)
def test_terms_that_look_like_headers_numbers_or_delimiters(data, pairs):
    assert [(term.source, term.target) for term in read(data)] == pairs


def test_a_gender_in_the_file_reaches_an_alias_whose_cell_is_empty():
    stored = [Term(source, "Ли", "person", "male", entity="李凡") for source in ("李凡", "小凡")]
    changes = seeded(stored, read("src,dst,gender\n李凡,Ли,f\n小凡,Ли,"))
    assert [change.term.gender for change in changes] == ["female", "female"]


def test_variants_of_a_source_are_one_entity():
    terms = read("source,target\n李凡|李帆,Ли Фань")
    assert [(term.source, term.entity) for term in terms] == [("李凡", "李凡"), ("李帆", "李凡")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("src,dst\na,б\n\na,в", "line 4: a is “в” here, but “б” at line 2"),
        ("src,dst,gender\na,б,m\na,б,f", "line 3: a is “female” here, but “male” at line 2"),
        ("src,dst,gender,entity\na,б,f,a\nc,д,m,a", "line 3: c .*entity a is “female” at line 2"),
        ('{"a": "б",\n"a": "в"}', r"line 2 \(entry 2\): a is “в”"),
        ('[\n{"src": "a", "dst": "б"},\n{"src": "c"}]', "line 3 .*c has no translation"),
        ('[\n{"src": "a",}]', "line 2: not valid JSON"),
        ("a -> б\nc\n", "line 2: c has no translation"),
        ("src,dst\n,б", "line 2: it has no source"),
        ("src,dst\na,б, в", "line 2: more cells"),
        ('src,dst\na,"б\nc,д', "line 2: check its quotation marks"),
        ('a\t"б\nc\tд\n', "line 1: .*quotation marks"),
        ("src,dst,gender\na,б,mail", "line 2: the gender “mail”"),
        ("src;dst\n??;Ли Фань", "line 2: .*letters were lost"),
        ("src,dst\n" + "a" * 201 + ",б", "line 2: its source is over 200"),
        (workbook(["src", "dst"], [], ["a", "#N/A"]), "row 3: .*spreadsheet error"),
        (workbook(["src", "dst"])[:200], "not a readable XLSX"),
        ("chinese,gender\n李凡,male", "no column called target"),
        ("source,gender\n李凡,male", "no column called target"),
        ("Имя\tПол\tПримечание\n李凡\tм\tгерой", "no column called target"),
        (workbook(["Translation", "Note"], ["Ли Фань", "герой"]), "no column called source"),
        (" \n", "is empty"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_row_is_named(data, message):
    with pytest.raises(InputError, match=f"^terms.txt .*{message}"):
        read(data)


AWKWARD = [
    Term("陆沉舟", "Лу Чэньчжоу", "person", "male", 'a "note", with; marks', DISPUTED, "陆沉舟"),
    Term("沉舟", "Чэньчжоу", "person", "male", "=1+1", entity="陆沉舟"),
    Term("=SUM(A1)", "+7", note="女性角色"),
    Term("'=a", "-b", "place", note="@c;=d"),
    Term("a|b", "007", note="_x000D_"),
    Term("# 1", "'Tis", "object", status=APPROVED),
    Term("source", "target"),
    Term("???", "???", "person"),
]


@pytest.mark.parametrize("suffix", [".csv", ".json", ".xlsx"])
@pytest.mark.parametrize("terms", [AWKWARD, []])
def test_an_export_reads_back_the_same(suffix, terms):
    assert read(write_glossary(terms, suffix), "terms" + suffix) == terms


def test_no_cell_is_a_formula():
    text = write_glossary(AWKWARD, ".csv").decode("utf-8-sig")
    assert not any(
        cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row
    )
    sheet = openpyxl.load_workbook(io.BytesIO(write_glossary(AWKWARD, ".xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}
    assert json.loads(write_glossary(AWKWARD, ".json"))[2]["source"] == "=SUM(A1)"


@pytest.mark.parametrize(
    ("text", "source", "target", "refused"),
    [
        ("Ли Фань,李凡\nСу Ваньцин,苏晚晴\nHP,HP", "zh", "ru", True),
        ("Russian,English\nАлиса,Alice", "en", "ru", True),
        ("李凡,Ли Фань\nСу,苏", "zh", "ru", False),
        ("HP,HP\nLv,Level", "zh", "en", False),
        ("Chapelier,Hatter", "en", "fr", False),
    ],
)
def test_a_glossary_for_the_other_direction_is_refused(text, source, target, refused):
    terms, pair = read(text), Pair(language(source), language(target))
    with pytest.raises(InputError, match="other way round") if refused else nullcontext():
        check_direction(terms, pair)


@pytest.mark.parametrize(
    ("text", "source", "target", "refused"),
    [
        ("李凡,Ли Фань".encode("gbk").decode("cp1251"), "zh", "ru", True),
        ("李凡,Li Fan".encode("gbk").decode("cp1251"), "zh", "en", True),
        ("Anna,Анна".encode("cp1251").decode("gbk"), "en", "ru", True),
        ("李凡,Ли Фань", "en", "ru", True),
        ("HP,HP\nNPC,НПС\n007,007", "zh", "ru", False),
        ("李凡,李凡", "zh", "ru", False),
        ("李凡,Ли Фань\nΩ,Омега", "zh", "ru", False),
    ],
)
def test_a_garbled_glossary_or_one_for_other_languages_is_refused(text, source, target, refused):
    terms, pair = read(text), Pair(language(source), language(target))
    with pytest.raises(InputError, match="save it as UTF-8") if refused else nullcontext():
        check_direction(terms, pair)


@pytest.mark.parametrize(
    "rule",
    [
        "=======",
        "- - - -",
        "***",
        "______\t______",
        "───────",
        "+----+----+",
        "== People ==",
        "———",
    ],
)
@pytest.mark.parametrize("mark", ["\t", ",", " -> ", "=", " — "])
def test_a_rule_is_no_term(rule, mark):
    terms = read(f"{rule}\n灯台{mark}маяк\n{rule}\n\n{rule}\n港{mark}порт\n")
    assert [(term.source, term.target) for term in terms] == [("灯台", "маяк"), ("港", "порт")]


@pytest.mark.parametrize(
    "data",
    [
        "Chinese,hanja,Hangul,Russian,English\n朴海镇,朴海鎭,박해진,Пак,Park",
        "English name;English note;Korean name\nPark;a smith;박해진",
        "Term [en]\tTerm [ko]\tTerm [ja]\nPark\t박해진\tパク",
        "zh-CN,ko-KR,en-US\n朴海镇,박해진,Park",
        "Name,Korean\nPark,박해진",
        "Source (Korean),Target (English)\n박해진,Park",
        "영어,한국어\nPark,박해진",
        "원문,번역,비고\n박해진,Park,",
        "Корейский,Английское имя,Английский\n박해진,,Park",
        "originalTerm,translatedTerm\n박해진,Park",
        '[{"name_zh": "朴海镇", "name_ko": "박해진", "name_en": "Park"}]',
        workbook(["中文名", "韩文名", "英文名"], ["====="], ["朴海镇", "박해진", "Park"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_the_columns_are_those_of_the_books_languages(data):
    data = data.encode() if isinstance(data, str) else data
    terms = read_glossary(data, "terms.txt", Pair(language("ko"), language("en")))
    assert [(term.source, term.target) for term in terms] == [("박해진", "Park")]


def test_a_column_in_another_language_is_not_taken_for_the_books():
    pair = Pair(language("ko"), language("en"))
    with pytest.raises(InputError, match="no column for Korean: to use the one for Chinese"):
        read_glossary("chinese,english\n朴海镇,Park".encode(), "terms.csv", pair)
    with pytest.raises(InputError, match="박해진 has no translation"):
        read_glossary('[{"zh": "朴海镇", "ko": "박해진"}]'.encode(), "terms.json", pair)
