import json

import pytest

from config.errors import InputError
from orchestrator.cli.names_command import names

# The first word is decomposed, so the offsets hold only if the text is read as it is.
TEXT = "Мои\u0306 друг\u2028Иван Петров пришёл. Петрова ждали."
SPANS = [{"start": 10, "end": 21}, {"start": 30, "end": 37}]
JOINED = [{"name": "Иван Петров", "mentions": [0, 1]}]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("WAVEBOOK_HOME", str(tmp_path / "home"))

    def run(mentions=SPANS, **options):
        path = tmp_path / "texts.jsonl"
        line = json.dumps({"text": TEXT, "mentions": mentions}, ensure_ascii=False)
        path.write_text(f"\n{line}\n", encoding="utf-8-sig")
        names(str(path), json=True, **options)
        out, err = capsys.readouterr()
        return json.loads(out)["groups"], err

    return run


def test_without_a_model_confident_pairs_stand_with_a_warning(run):
    groups, warning = run()
    assert groups == JOINED
    assert "rules decided 1 pair" in warning


def test_a_mention_outside_its_text_is_named(run):
    with pytest.raises(InputError, match="line 2: mention 0, from 10 to 99, is no part"):
        run([{"start": 10, "end": 99}])


def test_a_models_no_parts_a_pair_and_is_not_paid_for_twice(run, provider):
    options = {"model": "custom:test", "base_url": provider.url, "price": "1,1,1", "budget": "1"}
    provider.rewrite = lambda answer, messages: "[1] no"
    groups, warning = run(**options)
    assert ([group["mentions"] for group in groups], warning) == ([[0], [1]], "")
    provider.rewrite = lambda answer, messages: "[1] yes"
    assert run(**options) == (groups, "")


def test_at_the_cap_the_rules_decide(run, provider):
    groups, warning = run(model="custom:test", base_url=provider.url, price="9,9,9", budget="0.001")
    assert groups == JOINED
    assert "the model did not answer" in warning
