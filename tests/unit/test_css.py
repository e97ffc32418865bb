import pytest

from waves.document.inline import Role
from waves.formats.epub.css import directed, emphatic_classes, horizontal, role_of

PAGE = "body{writing-mode:tb-rl}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("p{margin:1em 0 !important}", "p{margin:0 1em 0 1em !important}"),
        ("p{\r\n*zoom:1;\rMARGIN-TOP:0;\f top:0}", "p{\r\n*zoom:1;\rmargin-left:0;\f top:0}"),
        ("p{border-top-width:0;line-height:2}", "p{border-left-width:0;line-height:2}"),
        ("@media all{a:hover{min-height:0}}", "@media all{a:hover{min-width:0}}"),
        ("p{font-family:'@Ming', \"@Kai\"}", "p{font-family:'Ming', \"Kai\"}"),
        ("p{content:'}';word-break:break-all}", "p{content:'}';word-break:normal}"),
        ("em{-epub-text-emphasis-style:open dot;top:0}", "em{font-style: italic;top:0}"),
    ],
)
def test_vertical_text_is_turned_and_no_other_byte_changes(before, after):
    assert horizontal(PAGE + before) == "body{writing-mode:horizontal-tb}" + after


@pytest.mark.parametrize(
    "css",
    [
        "p{/* margin-top:0; */ content:'\\201C width:1'}",
        "@page{margin-top:0} .cover{height:9em}",
        "p{margin:calc(1em + 1px) 0; text-emphasis: none}",
        "p{" * 2000,
    ],
    ids=["comments and strings", "paper and pictures", "other values", "deep"],
)
def test_what_is_not_turned(css):
    assert horizontal(PAGE + css).removeprefix("body{writing-mode:horizontal-tb}") == css


def test_a_sheet_that_cannot_be_parsed_stays_as_it_is():
    css = PAGE + f"p{{width:{'9' * 5000}px}}"
    assert horizontal(css) == css


def test_a_style_attribute_is_read_like_a_rule():
    assert directed("flex-direction:row; direction: RTL", "ltr").endswith("row; direction: ltr")
    assert role_of("FONT-WEIGHT: 700") is Role.STRONG
    assert role_of("red") is None


def test_emphasis_that_is_commented_out_is_none():
    sheets = [".a{/* font-style:italic */ top:0} .open{", "/* , */ span.b, p.c{font-style:italic}"]
    assert emphatic_classes(sheets) == {"b": Role.EMPHASIS}
