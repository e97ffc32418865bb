"""Translator's notes through real workers."""

import re

from tests.support.commands import SMALL_CHUNKS


def test_notes_asked_for_later_are_priced_and_redo_nothing(
    translate, wavebook, provider, book, knobs, out
):
    passes = "read: false, fidelity: false, style: false, terms: false, seam: false"
    knobs.write_text(f"{SMALL_CHUNKS}passes: {{{passes}}}\n")
    translate()
    before, plain = len(provider.seen), out.read_text(encoding="utf-8")

    knobs.write_text(f"{SMALL_CHUNKS}passes: {{{passes}, footnotes: true}}\n")
    options = (book, "--to", "ru", *provider.options, "--config", knobs, "--json")
    waves = wavebook("estimate", *options).json["waves"]
    assert {row["pass"]: row["calls"] for row in waves if row["usd"]} == {"spot": 2, "footnotes": 2}
    assert translate().status == 0

    assert sorted(seen.kind for seen in provider.seen[before:]) == ["name"] * 2 + ["write"] * 2
    noted = out.read_text(encoding="utf-8")
    assert re.findall(r"\[\d\]", noted) == ["[1]", "[1]", "[2]", "[2]"]
    assert re.sub(r"\n\n\[\d\] .*|\[\d\]", "", noted) == plain
