import pytest

from config.errors import InputError
from orchestrator.files.inputs import read_brief
from tests.support.formats import zipped
from waves.formats.any_format import Source, read_chapters
from waves.formats.common.encodings import decode
from waves.glossary.files import read_glossary

RUSSIAN = "Дождь кончился, и мальчик долго стоял у ворот, пока не вышла бабушка. " * 6
CHINESE = "雨停了以后，村子里很久都没有声音。他站在门口，等着祖母出来。" * 8
TRADITIONAL = "雨停了以後，村子裡很久都沒有聲音。他站在門口，等著祖母出來。" * 8
NOISE = bytes(range(256)) * 4


def paragraphs(name, data):
    return [text for each in read_chapters(Source(name, data)) for text in each.paragraphs]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["Я", "凡", "é", "ok", "ЪЪЪ №§ ℃㎡"])
def test_unicode_is_never_guessed_however_short(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RUSSIAN, "utf-16-le"),
        ("雨がやんでも、村はしばらく静かだった。彼は門の前で祖母を待っていた。" * 9, "iso2022_jp"),
    ],
    ids=["utf-16-le", "iso2022_jp"],
)
def test_seven_bit_encodings_are_not_taken_for_utf8(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


def test_a_damaged_file_with_a_byte_order_mark_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 2 has the byte 0xff"):
        decode("Rain’s end\n".encode("utf-8-sig") + b"\xff", "a.txt")


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_colour_code_is_dropped_whole(name):
    assert paragraphs(name, "\x1b[1;32m他走了\x1b[m3m。".encode()) == ["他走了3m。"]


def test_xml_goes_by_its_declaration_however_short():
    book = '<?xml version="1.0" encoding="koi8-r"?><FictionBook><body><section><p>Да.</p>'
    data = f"{book}</section></body></FictionBook>".encode("koi8-r")
    assert paragraphs("a.fb2", data) == ["Да."]


@pytest.mark.parametrize("declared", ["windows-1251", "iso-8859-1"])
def test_html_goes_by_its_declaration_unless_the_text_belies_it(declared):
    data = f'<meta charset="{declared}"><p>{RUSSIAN}</p>'.encode("cp1251")
    assert paragraphs("a.html", data) == [RUSSIAN.strip()]


def test_the_files_of_a_folder_may_differ_in_encoding():
    texts = {"gbk": CHINESE, "big5": TRADITIONAL, "utf-8": "他走了。"}
    files = {f"{n}.txt": text.encode(name) for n, (name, text) in enumerate(texts.items())}
    assert paragraphs("a.zip", zipped(files)) == list(texts.values())


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.fb2"])
def test_a_book_that_cannot_be_read_asks_for_the_option(name):
    with pytest.raises(InputError, match="--encoding"):
        paragraphs(name, NOISE)


def test_a_brief_has_no_such_option_and_is_told_to_be_saved_again(tmp_path):
    (tmp_path / "brief.txt").write_bytes(NOISE)
    with pytest.raises(InputError, match=r"encoding: save it as UTF-8$"):
        read_brief(tmp_path / "brief.txt")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Alice,Hélène\nHatter,Chapelier toqué\nForest,Forêt noire\n", "cp1252"),
        ("Alice,Алиса\nHatter,Шляпник\nDormouse,Соня\nQueen,Королева\n", "koi8-r"),
    ],
)
def test_a_glossary_in_another_code_page_is_not_read_as_cp1251(text, encoding):
    with pytest.raises(InputError, match=r"unclear: save it as UTF-8$"):
        read_glossary(text.encode(encoding), "terms.csv")
