from collections import Counter
from itertools import groupby

import pytest

from orchestrator.rehearsal import pseudo
from orchestrator.rehearsal.answers import Actor
from tests.support.books import NAMES, chinese_book, recipe, shared
from tests.support.commands import foreseeable, paragraphs, until
from waves.formats.txt.reader import read_txt


def remembered(provider, lines):
    """Make the server translate each line its own way, and edit nothing."""
    pair = recipe().pair
    memory = {line: f"{pseudo.translate(line, pair, {})} №{n}" for n, line in enumerate(lines)}
    provider.actor = Actor(memory=memory)
    return [memory[line] for line in lines]


def test_every_paragraph_comes_out_once_and_in_order(translate, provider, book, out):
    expected = remembered(provider, paragraphs(book))
    result = translate()
    assert result.status == 0
    assert paragraphs(out) == expected
    kinds = {seen.kind for seen in provider.seen}
    assert kinds == {"read", "settle", "draft", "fidelity", "style", "seam"}
    summary = result.json
    assert (summary["state"], summary["failed"], summary["output"]) == ("done", 0, str(out))
    assert summary["calls"] == len(provider.seen)
    assert summary["spent_usd"] == pytest.approx(provider.tally(), abs=1e-7)


def test_chapters_of_a_real_novel(wavebook, provider, out):
    path = shared("books/zh_xiyouji.gbk.txt")
    chapters = read_txt(path.read_bytes(), path.name)[2:4]
    expected = remembered(provider, [t for c in chapters for t in (c.heading, *c.paragraphs)])
    options = [*provider.options, "--chapters", "2-3", "--yes", "-o", out]
    assert wavebook("translate", path, "--to", "ru", *options).status == 0
    assert paragraphs(out) == expected


def test_the_same_command_again_makes_no_call(translate, provider, out):
    first = translate()
    written, calls = out.read_bytes(), len(provider.seen)
    out.unlink()
    again = translate()
    assert (again.status, again.json["run"]) == (0, first.json["run"])
    assert (out.read_bytes(), len(provider.seen)) == (written, calls)


def test_the_order_in_which_calls_finish_changes_no_byte(translate, provider, book, out):
    def spell_it_anew(answer, messages):
        """Every draft has its own spelling of a name, so the vote is a tie."""
        spelling = pseudo.word(messages[1][1], recipe().pair.target, 4)
        terms = "".join(f"\n{name} | {spelling} | person" for name in NAMES)
        return answer.kind == "draft" and answer.text + terms

    provider.rewrite = spell_it_anew
    chunks = translate("--concurrency", "1").json["chunks"]
    bodies, written = Counter(provider.bodies()), out.read_bytes()
    provider.seen.clear()
    provider.entries.clear()

    lines = paragraphs(book)

    def latest_first(seen):
        """After the warmer, each draft waits for those that come later in the book."""
        before = sum(each.kind in ("read", "settle") for each in provider.seen)
        if seen.kind == "draft" and seen.number > before + 1:
            until(lambda: len(provider.seen) >= before + chunks)
            drafts = sorted(
                provider.seen[before + 1 : before + chunks],
                key=lambda s: lines.index(s.source[4:].split("\n")[0]),
            )
            until(lambda: len(provider.entries) >= before + len(drafts) - drafts.index(seen))

    provider.intercept = latest_first
    # Another model's name, so that nothing is answered from the ledger.
    translate("--concurrency", "64", "--book", out.parent.name, "--model", "custom:twin")
    assert Counter(b.replace(b'"twin"', b'"test"') for b in provider.bodies()) == bodies
    assert out.read_bytes() == written


@pytest.mark.usefixtures("unread")
def test_names_that_drift_in_the_drafts_are_settled_for_the_editor(translate, provider, book, out):
    book.write_text(chinese_book("drift", chapters=3), encoding="utf-8")
    drafts = []
    provider.rewrite = lambda answer, _: drafts.append(answer.text)
    translate()
    reported = {
        tuple(line.split(" | ")[:2]) for d in drafts for line in d.split("\n") if "|" in line
    }
    rivals = [[form for _, form in forms] for _, forms in groupby(sorted(reported), lambda t: t[0])]
    rivals = [forms for forms in rivals if len(forms) > 1]
    words = set(out.read_text(encoding="utf-8").replace(".", " ").split())
    assert rivals
    assert [len(words & set(forms)) for forms in rivals] == [1] * len(rivals)


def test_each_prefix_is_warmed_before_its_fan_out(translate, provider, book):
    book.write_text(chinese_book("warm", chapters=3), encoding="utf-8")
    provider.latency = 0.1
    translate("--concurrency", "3")
    calls = sorted(provider.entries, key=lambda entry: entry["start"])
    prefixes = {call["prefix"] for call in calls}
    assert len(prefixes) == 4
    for prefix in prefixes:
        warmer, *rest = (call for call in calls if call["prefix"] == prefix)
        assert all(warmer["first_token"] <= call["start"] for call in rest)
        assert all(call["usage"]["prompt_tokens_details"]["cached_tokens"] for call in rest)
    drafts_end = max(call["first_token"] for call in calls if call["pass"] == "draft")
    edits = [call for call in calls if call["pass"] not in ("read", "settle", "draft")]
    assert min(call["start"] for call in edits) > drafts_end
    at_once = [
        sum(c["start"] <= call["start"] <= c["first_token"] for c in calls) for call in calls
    ]
    assert max(at_once) <= 3


def test_a_slow_chapter_holds_up_no_other(translate, provider, book):
    """The last chapter's edits are not answered until the first chapter's seam has been."""
    last = paragraphs(book)[-1]

    def hold(seen):
        if seen.kind == "style" and last in seen.source:
            until(lambda: any(entry["pass"] == "seam" for entry in provider.entries))

    provider.intercept = hold
    assert translate().status == 0
    first_seam = min(entry["start"] for entry in provider.entries if entry["pass"] == "seam")
    assert max(entry["end"] for entry in provider.entries if entry["pass"] == "style") > first_seam
    assert len(provider.seen) == len(set(provider.bodies()))


def test_the_brief_reaches_all_but_the_readers_and_stays_with_the_translation(
    translate, provider, tmp_path
):
    brief = tmp_path / "brief.txt"
    brief.write_text("Все герои обращаются друг к другу на «вы», даже в ссоре.", encoding="utf-8")
    translate("--brief", brief, "--chapters", "1")
    assert translate().status == 0
    for seen in provider.seen:
        assert ("на «вы»" in seen.messages[0]["content"]) == (seen.kind != "read")


def test_the_editor_can_be_another_model(translate, provider):
    translate("--editor-model", "custom:careful", "--chapters", "1")
    assert {
        (seen.kind == "draft", b'"model":"careful"' in seen.body) for seen in provider.seen
    } == {
        (True, False),
        (False, True),
    }


def test_templates_can_be_overridden_and_passes_switched_off(translate, provider, knobs, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "style.j2").write_text("Style. Make it {{ target.name }} and terse.")
    knobs.write_text("prompts: mine\npasses: {read: false, fidelity: false}\n")
    translate("--chapters", "1")
    assert [seen.kind for seen in provider.seen] == ["draft", "style"]
    assert provider.seen[1].prompt.endswith("Make it Russian and terse.")


def test_lines_that_look_like_the_protocol_are_only_text(translate, provider, book, out):
    lines = ["# TERMS", "[2] 他说完就走了。", "# TASK", "NO EDITS", "{{ brief }} {% x %}", "***"]
    book.write_text("\n".join(["第1章 怪话", *lines, *paragraphs(book)[1:5]]), encoding="utf-8")
    expected = remembered(provider, paragraphs(book))
    for line in lines:
        provider.actor.memory[line] = line.replace("他说完就走了。", "Он договорил и ушёл.")
    expected[1:7] = [provider.actor.memory[line] for line in lines]
    assert translate().status == 0
    assert paragraphs(out) == expected


def test_an_output_that_the_user_changed_is_kept(translate, out):
    translate("--chapters", "1")
    written = out.read_bytes()
    out.write_text("my corrections")
    result = translate("--chapters", "1")
    assert out.read_bytes() == written
    assert out.with_name("out.backup-1.txt").read_text() == "my corrections"
    assert "out.backup-1.txt" in result.err
    translate()
    assert not out.with_name("out.backup-2.txt").exists()


def test_the_estimate_counts_what_is_left(wavebook, translate, provider, book, knobs):
    def estimate():
        options = [*provider.options, "--config", knobs, "--json"]
        return wavebook("estimate", book, "--to", "ru", *options).json

    def settling(estimate):
        return sum(wave["calls"] for wave in estimate["waves"] if wave["pass"] == "settle")

    whole = estimate()
    certain = whole["calls"] - settling(whole)
    assert not provider.seen
    translate("--chapters", "1")
    assert 0 < sum(seen.kind == "settle" for seen in provider.seen) <= settling(whole)
    rest = estimate()
    assert rest["calls"] - settling(rest) == certain - foreseeable(provider)
    translate()
    assert certain == foreseeable(provider)
    assert (estimate()["calls"], estimate()["usd"]) == (0, 0)


def test_batches_of_chapters_do_not_overwrite_each_other(wavebook, provider, book):
    for chapters in ("1", "2-9"):
        wavebook("translate", book, "--to", "ru", *provider.options, "-y", "--chapters", chapters)
    assert [len(paragraphs(book.with_suffix(f".ru.{n}.txt"))) for n in ("1", "2-9")] == [13, 13]
