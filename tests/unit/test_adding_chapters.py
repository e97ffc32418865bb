"""What `book add` makes of its files, and of the options that the book remembers."""

import pytest

from config.errors import InputError
from orchestrator.planning.options import Addition
from orchestrator.planning.remembered import with_remembered
from orchestrator.planning.survey import survey
from tests.support.books import chinese_chapter
from tests.support.desk import Desk

URL, HOSTED, OTHER = "http://127.0.0.1:9/v1", "deepseek:deepseek-flash", "openai:gpt-5"


def chapter(number):
    return [f"第{number}章 雨", *chinese_chapter(number, 4)]


def options(desk, **given):
    with desk.store.reading() as session:
        given = with_remembered(session, "book", given)
    return Addition.parse({"book": "book", "path": desk.path} | given)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def add(desk, tmp_path):
    """The plan for some files, in a book that has chapter 300."""
    desk.translate(chapter(300))

    def plan(*files, **given):
        paths = [tmp_path / f"{number}.txt" for number in range(len(files))]
        for path, lines in zip(paths, files, strict=True):
            path.write_text("\n".join(lines), encoding="utf-8")
        addition = options(desk, path=paths[0], more=paths[1:], **given)
        with desk.store.reading() as session:
            return survey(session, addition)

    return plan


def test_a_file_that_was_downloaded_twice_counts_once(add):
    plan = add(chapter(300), chapter(300), chapter(301), chapter(301))
    assert ([each.number for each in plan.chapters], plan.doubt) == ([301], None)
    assert len(plan.identities) == 2


def test_a_corrected_file_beside_the_old_one_is_doubted(add):
    corrected = [*chapter(300)[:-1], "天亮了。"]
    assert "is there twice" in add(chapter(300), corrected).doubt
    assert add(corrected).doubt is None


def test_a_chapter_that_comes_cut_short_is_pointed_out(add):
    assert "has 2 paragraphs fewer" in " ".join(add(chapter(300)[:-2]).remarks)


def test_a_new_source_for_a_corrected_paragraph_is_pointed_out(add, desk):
    desk.correct(4, "Моя правка.")
    heading, _, *middle, last = lines = chapter(300)
    assert "1 paragraph that you corrected" in " ".join(add([*lines[:-1], "天亮了。"]).remarks)
    assert add([heading, "天亮了。", *middle, last]).remarks == []


def test_a_heading_s_number_given_as_a_position_is_explained(add):
    with pytest.raises(InputError, match="--numbers of `wavebook book export`"):
        add(chapter(300), chapters="300")


@pytest.mark.parametrize(
    ("first", "then", "served"),
    [
        ({"model": "custom:a"}, {}, {"custom:a"}),
        ({"model": "custom:a"}, {"model": HOSTED}, set()),
        ({"model": "custom:a"}, {"editor_model": HOSTED}, {"custom:a"}),
        ({"model": HOSTED}, {"editor_model": OTHER}, {HOSTED}),
        ({"model": HOSTED}, {"model": OTHER}, set()),
        ({"model": HOSTED, "editor_model": "custom:a"}, {"editor_model": OTHER}, set()),
        ({"model": HOSTED, "fallback_model": "custom:a"}, {"fallback_model": OTHER}, set()),
        ({"model": HOSTED, "editor_model": "custom:a"}, {"model": OTHER}, {"custom:a"}),
        ({"model": "custom:a", "editor_model": "custom:b"}, {"model": HOSTED}, {"custom:b"}),
    ],
)
def test_an_address_and_a_price_stay_with_the_models_that_they_were_for(desk, first, then, served):
    desk.translate(chapter(1), **first, base_url=URL, price="0,0,0", budget=1)
    models = options(desk, **then).models()
    assert {str(each) for each in models if each.base_url == URL} == served
    assert {str(each) for each in models if each.price.free} == served
