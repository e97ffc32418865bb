"""Files that the first release got wrong. They are kept beside the third-party test data."""

import re

import pytest

from config.languages import Pair, language
from tests.support.books import shared
from tests.support.commands import paragraphs
from waves.glossary.files import read_glossary


def fault(name):
    return shared(f"../faults/{name}")


@pytest.fixture
def drafts(translate, provider, knobs):
    """Translates a file with drafts alone, and these answers to the lines that have these words."""

    def run(name, *more, answers=None, fidelity=False):
        def rewrite(answer, messages):
            text = answer.text
            source = messages[1][1].partition("# SOURCE\n")[2].partition("\n\n")[0]
            for number, line in re.findall(r"(?m)^\[(\d+)\] (.*)", source):
                for words in filter(line.__contains__, answers or ()):
                    text = re.sub(rf"(?m)^\[{number}\] .*", f"[{number}] {answers[words]}", text)
            return answer.kind == "draft" and text

        provider.rewrite = rewrite
        knobs.write_text(
            f"passes: {{read: false, style: false, seam: false, fidelity: {fidelity}}}\n"
        )
        return translate(*more, path=fault(name))

    return run


def test_a_refusal_of_one_line_is_repaired_and_then_marked(drafts, provider, out):
    refusal = "Извините, я не могу перевести этот фрагмент."
    assert drafts("refusal.txt", answers={"对不起": refusal}).status == 3
    assert any(len(seen.messages) > 2 for seen in provider.seen)
    assert refusal not in paragraphs(out)
    assert "对不起" in out.read_text(encoding="utf-8")


def test_odd_answers_that_are_right_reach_the_book(drafts, out):
    face = "凸(艹皿艹 )"
    answers = {"啊啊": "— А-а-а-а-а!", face: face, "无能为力": "К сожалению, я не могу тут помочь."}
    assert drafts("right_answers.txt", answers=answers).status == 0
    assert set(answers.values()) <= {line.replace("\xa0", " ") for line in paragraphs(out)}


def test_the_editor_is_told_of_a_gender_and_not_of_a_name_inside_a_word(drafts, provider):
    answers = {"城门": "Су Цин вошёл в городские ворота.", "白菜": "Рассвело, и капуста кончилась."}
    drafts("gender.txt", "--glossary", fault("gender.csv"), answers=answers, fidelity=True)
    (asked,) = (seen.prompt for seen in provider.seen if seen.kind == "fidelity")
    task = asked.partition("# TASK")[2]
    assert "Су Цин is female" in task
    assert "白" not in task


@pytest.fixture
def chapters(offline):
    def run(name):
        result = offline("chunk", fault(name), "--json")
        story = [each for each in result.json["chapters"] if not each["paratext"]]
        text = "\n".join(chunk["text"] for each in story for chunk in each["chunks"])
        return len(story), text, [line for each in story for line in each["removed"]], result.err

    return run


@pytest.mark.parametrize("style", ["bracket", "dot", "pipe", "title_first"])
def test_headings_of_any_shape_give_chapters(chapters, style):
    assert chapters(f"headings_{style}.txt")[0] == 4


@pytest.mark.parametrize("name", ["missing_cover.epub", "wrong_media_type.epub"])
def test_an_untidy_epub_is_read_with_a_warning(chapters, name):
    count, _, _, said = chapters(name)
    assert count == 2
    assert "Warning" in said


@pytest.mark.parametrize(
    ("name", "link"), [("scraper_lines.epub", "下一章"), ("footer.txt", "NEXT")]
)
def test_a_site_s_lines_are_removed_and_listed(chapters, name, link):
    count, text, removed, _ = chapters(name)
    assert count == 3
    assert link in "".join(removed)
    assert not set(removed) & set(text.splitlines())


def test_an_announcement_in_the_story_is_no_advert(chapters):
    _, text, removed, _ = chapters("story_line.txt")
    assert "本站" in text
    assert not removed


def test_code_and_an_initial_are_sent_and_hidden_text_is_not(chapters):
    _, text, removed, _ = chapters("hidden_code_initial.epub")
    assert "Once the ferry" in text
    assert "the door is locked" in text
    assert [line for line in removed if line not in text]


@pytest.mark.parametrize(
    ("name", "source", "target", "first", "count"),
    [
        ("glossary_rule_line.txt", "ja", "ru", "宿屋", 2),
        ("glossary_korean.csv", "ko", "en", "김하늘", 1),
    ],
)
def test_glossaries_with_rules_and_named_languages(name, source, target, first, count):
    terms = read_glossary(fault(name).read_bytes(), name, Pair(language(source), language(target)))
    assert (terms[0].source, len(terms)) == (first, count)
