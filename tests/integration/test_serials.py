"""Accepted work stays accepted, and stays with its own book."""

from collections import Counter

import pytest

from tests.support.books import chinese_book, chinese_chapter
from tests.support.commands import foreseeable, paragraphs, until
from tests.support.provider import Provider
from workers.store.db import open_store
from workers.store.jobs import has_work


def asked(provider, start):
    """The source paragraphs of the requests since `start`."""
    passages = [seen.source or seen.chapter for seen in provider.seen[start:]]
    return {line.partition("] ")[2] for passage in passages for line in passage.splitlines()}


def at_work(run_id):
    with open_store().reading() as session:
        return has_work(session, run_id)


def test_inserting_and_renaming_chapters_bills_no_other_text(translate, provider, book, out):
    translate()
    old, before, calls = paragraphs(book), paragraphs(out), len(provider.seen)
    inserted = ["第2章 插曲", *chinese_chapter("inserted", 4)]
    book.write_text("\n".join([*old[:13], *inserted, "第3章 远行", *old[14:]]), encoding="gbk")
    assert translate().status == 0
    assert asked(provider, calls) == {*inserted, "第3章 远行"}
    after = paragraphs(out)
    assert (after[:13], after[19:]) == (before[:13], before[14:])


def test_twelve_chapters_after_ten_pay_for_two_and_change_no_other(translate, provider, book, out):
    text = chinese_book("serial", chapters=12, paragraphs=3)
    first_ten = text.partition("第11章")[0]
    book.write_text(first_ten, encoding="utf-8")
    translate()
    before, calls = out.read_text(encoding="utf-8"), len(provider.seen)
    book.write_text(text, encoding="utf-8")
    assert translate().status == 0
    assert out.read_text(encoding="utf-8").startswith(before)
    assert asked(provider, calls) == set(text.removeprefix(first_ten).splitlines())


def test_another_heading_pattern_costs_only_the_new_joins(translate, provider, out):
    translate()
    before, calls = paragraphs(out), len(provider.seen)
    assert translate("--chapter-pattern", "^第1章").status == 0
    assert {seen.kind for seen in provider.seen[calls:]} <= {"seam"}
    assert paragraphs(out) == before


def test_a_corrected_paragraph_is_the_only_one_drafted_again(translate, provider, book):
    translate()
    lines, calls = paragraphs(book), len(provider.seen)
    lines[2] += "他笑了。"
    book.write_text("\n".join(lines), encoding="utf-8")
    assert translate().status == 0
    assert [s.source for s in provider.seen[calls:] if s.kind == "draft"] == [f"[1] {lines[2]}"]


def test_the_file_saved_another_way_resumes_the_same_run(translate, provider, book):
    run = translate("--chapters", "1").json["run"]
    book.write_bytes("\r\n\r\n".join(f"　　{t} " for t in paragraphs(book)).encode("utf-16"))
    assert translate("--chapters", "1").json["run"] == run


@pytest.mark.usefixtures("unread")
def test_later_chapters_are_drafted_with_the_settled_terms(translate, provider):
    translate("--chapters", "1")
    assert not any("# GLOSSARY" in seen.prompt for seen in provider.seen if seen.kind == "draft")
    calls = len(provider.seen)
    translate("--chapters", "2")
    assert any("# GLOSSARY" in s.prompt for s in provider.seen[calls:] if s.kind == "draft")


def test_unrelated_files_of_one_name_never_share_a_bank(translate, provider, book, tmp_path):
    translate()
    (tmp_path / "elsewhere").mkdir()
    namesake = tmp_path / "elsewhere" / book.name
    # The same headings and the same characters, but other text.
    namesake.write_text(chinese_book("namesake"), encoding="utf-8")
    calls = len(provider.seen)
    refused = translate(path=namesake)
    assert (refused.status, len(provider.seen)) == (2, calls)
    assert "--book" in refused.err
    assert translate("--book", f"{book.stem} 2", path=namesake).status == 0
    assert provider.seen[calls].kind == "read"
    assert not any("# KNOWN" in seen.prompt for seen in provider.seen[calls:])
    with Provider() as alone:
        translate("--book", f"{book.stem} 3", *alone.options, path=namesake)
        assert sorted(provider.bodies(calls)) == sorted(alone.bodies())


@pytest.mark.usefixtures("unread")
def test_a_real_run_inherits_nothing_from_a_rehearsal(
    wavebook, translate, provider, book, tmp_path
):
    brief = tmp_path / "brief.txt"
    brief.write_text("Only for the rehearsal.")
    rehearsal = wavebook(
        "translate", book, "--to", "ru", "--from", "ja", "--model", "rehearsal", "--brief", brief
    )
    assert rehearsal.status == 0
    assert paragraphs(book.with_suffix(".ru.rehearsal.txt"))[0].startswith("[REHEARSAL")
    assert translate().status == 0
    drafts = [seen for seen in provider.seen if seen.kind == "draft"]
    assert "from Chinese" in drafts[0].messages[0]["content"]
    assert asked(provider, 0) == set(paragraphs(book))
    assert sum(seen.source.count("\n") + 1 for seen in drafts) == len(paragraphs(book))
    assert not any(b"# GLOSSARY" in seen.body or b"Only for" in seen.body for seen in drafts)


@pytest.mark.usefixtures("unread")
def test_changed_settings_need_a_decision(translate, provider, out):
    translate("--chapters", "1")
    first, calls = out.read_bytes(), len(provider.seen)
    undecided = translate("--chapters", "1", "--model", "custom:other")
    assert (undecided.status, len(provider.seen)) == (2, calls)
    assert f"work again ({foreseeable(provider)} calls, about $0.0" in undecided.err
    assert "the draft model, from custom:test to custom:other" in undecided.err

    assert translate("--chapters", "1", "--model", "custom:other", "--redo", "none").status == 0
    assert translate("--chapters", "1", "--model", "custom:other").status == 0
    assert (out.read_bytes(), len(provider.seen)) == (first, calls)

    assert translate("--chapters", "1", "--model", "custom:other", "--redo", "changed").status == 0
    redone = provider.seen[calls:]
    assert len(redone) == calls
    assert not any("# GLOSSARY" in seen.prompt for seen in redone if seen.kind == "draft")

    # Going back costs nothing: every answer is in the ledger.
    assert translate("--chapters", "1", "--redo", "changed").status == 0
    assert (out.read_bytes(), len(provider.seen)) == (first, 2 * calls)


def test_a_new_model_settles_again_and_reads_nothing_again(translate, provider, out):
    translate("--chapters", "1")
    first, calls = out.read_bytes(), len(provider.seen)
    unread = Counter(seen.prompt for seen in provider.seen if seen.kind != "read")
    assert translate("--chapters", "1", "--model", "custom:other", "--redo", "changed").status == 0
    assert Counter(seen.prompt for seen in provider.seen[calls:]) == unread

    calls = len(provider.seen)
    assert translate("--chapters", "1", "--redo", "changed").status == 0
    assert (out.read_bytes(), len(provider.seen)) == (first, calls)


def test_a_new_editor_redoes_no_reading_and_no_draft(translate, provider):
    translate("--chapters", "1")
    calls = len(provider.seen)
    edits = Counter(s.kind for s in provider.seen if s.kind not in ("read", "settle", "draft"))
    translate("--chapters", "1", "--editor-model", "custom:other", "--redo", "changed")
    assert Counter(seen.kind for seen in provider.seen[calls:]) == edits


def test_a_capped_run_is_taken_over_without_paying_twice(wavebook, translate, provider):
    capped = translate("--budget", "0.012")
    assert capped.status == 4
    assert provider.seen
    # The command ends when the last reply is recorded, a moment before its job takes it in.
    until(lambda: not at_work(capped.json["run"]))
    assert translate("--chapters", "1").status == 0
    assert wavebook("status", capped.json["run"], "--json").json["state"] == "replaced"
    assert wavebook("resume", capped.json["run"]).status == 2
    assert translate().status == 0
    drafted = [seen.source for seen in provider.seen if seen.kind == "draft"]
    assert len(drafted) == len(set(drafted))


def test_an_earlier_run_still_exports_its_own_book(wavebook, translate, provider, out):
    first = translate("--chapters", "1").json["run"]
    written = out.read_bytes()
    provider.intercept = lambda seen: (402, "Insufficient Balance")
    assert translate("--chapters", "1", "--model", "custom:other", "--redo", "changed").status == 4
    out.unlink()
    assert (wavebook("export", first).status, out.read_bytes()) == (0, written)


def test_another_server_of_the_same_name_resumes_unless_asked_to_redo(translate, provider):
    run = translate("--chapters", "1").json["run"]
    with Provider() as other:
        assert translate("--chapters", "1", *other.options).json["run"] == run
        assert not other.seen
        translate("--chapters", "1", *other.options, "--redo", "changed")
        assert sorted(other.bodies()) == sorted(s.body for s in provider.seen if s.kind != "read")


def test_volumes_with_the_same_headings_can_be_joined_later(translate, provider, book):
    volumes = [chinese_book(f"volume {n}", chapters=1) for n in (1, 2)]
    for text in volumes:
        book.write_text(text, encoding="utf-8")
        translate("--book", book.stem)
    calls = len(provider.seen)
    book.write_text("".join(volumes), encoding="utf-8")
    assert (translate().status, len(provider.seen)) == (0, calls)
