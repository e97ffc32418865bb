import json
import os
import re

import pytest
from sqlmodel import select, true

from tests.support.commands import paragraphs
from tests.support.tiny_model import tiny_gguf
from workers.store.call_texts import read_requests, unpack_reply
from workers.store.db import Store
from workers.store.tables import Call, Revision

LINES = ["下雨了。", "他回家了，没有说话。", "天黑了。"]


@pytest.fixture
def _one_core():
    """llama.cpp's threads spin while they wait for each other, so a busy core stalls them all."""
    if not hasattr(os, "sched_getaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.mark.usefixtures("_one_core")
def test_a_real_model_behind_llama_cpp(machine):
    """The model cannot translate, so this checks the protocol and that nothing is lost."""
    (machine.folder / "story.txt").write_text("\n".join(LINES), encoding="utf-8")
    options = ["--from", "zh", "--to", "ru", "--model", f"local:{tiny_gguf()}", "--json"]
    result = machine.run("translate", "story.txt", *options)
    assert "the editing passes are skipped" in result.err

    with Store(f"sqlite:///{machine.folder}/home/wavebook.db").reading() as session:
        sent = read_requests(session, true())
        calls = [(call, sent[call.id]) for call in session.exec(select(Call))]
        revisions = session.exec(select(Revision).order_by(Revision.id)).all()
    # Whether its quotes and dashes get typeset depends on what it happens to say.
    drafts = [each.text for each in revisions if each.author == "draft"]
    accepted = {each.segment_key: each.text for each in revisions}.values()
    asked = set()
    for call, body in calls:
        request = json.loads(body)
        (message,) = request["messages"]
        asked.add(message["content"].splitlines()[-1])
        # It samples at random, so it may also say nothing, or bytes that the server rejects.
        assert call.finish in ("stop", "length") or re.search("empty|server reported", call.error)
        if call.finish:
            assert 0 < call.usage["input"] <= len(body)
            assert 0 < call.usage["output"] <= request["max_tokens"]
    assert asked == set(LINES)
    assert any(call.usage and call.usage["cached"] for call, _ in calls)
    replies = (unpack_reply(call.reply) for call, _ in calls if call.finish == "stop")
    whole = [" ".join(reply.split()) for reply in replies]
    assert all(" ".join(text.split()) in whole for text in drafts)

    texts = iter(accepted)
    written = paragraphs(machine.folder / "story.ru.txt")[-len(LINES) :]
    for line, output in zip(LINES, written, strict=True):
        assert output == f"[UNTRANSLATED: {line}]" or output == next(texts)
    assert result.status == (0 if len(accepted) == len(LINES) else 3)
    assert result.json["spent_usd"] == 0
