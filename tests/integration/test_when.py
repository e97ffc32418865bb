import json

import pytest
from typer.testing import CliRunner

from config.errors import InputError
from orchestrator.cli.main import app

QUESTION = ["а это по москве?", "--recent", "завтра в 15:00", "--team-tz", "Asia/Omsk"]


@pytest.fixture
def when(tmp_path, monkeypatch):
    monkeypatch.setenv("WAVEBOOK_HOME", str(tmp_path))

    def run(*args):
        setting = ["--user-tz", "Asia/Tbilisi", "--now", "2026-03-04T09:00"]
        return CliRunner().invoke(app, ["when", *setting, *args], catch_exceptions=False)

    return run


def test_the_team_sees_the_time_only_when_asked(when):
    args = ["16:30 Мск", "--team-tz", "Берлин", "--json"]
    alone = json.loads(when(*args).stdout)
    assert (alone["trigger"], alone["source_tz"]) == ("explicit_tz", "Europe/Moscow")
    assert alone["times"] == ["2026-03-04T16:30:00+03:00"]
    assert alone["converted"] == {"Asia/Tbilisi": ["2026-03-04T17:30:00+04:00"]}
    together = json.loads(when(*args, "--include-team-timezones").stdout)
    assert together["converted"]["Europe/Berlin"] == ["2026-03-04T14:30:00+01:00"]


def test_plain_output_has_the_users_time_or_the_choices(when):
    assert "Asia/Tbilisi  Thu 2026-03-05 03:00" in when("3pm PST").stdout
    assert "America/Chicago" in when("3pm CST").stdout


@pytest.mark.parametrize(
    "args", [["--user-tz", "Narnia"], ["--now", "yesterday"], ["--include-team-timezones"]]
)
def test_a_bad_option_is_named(when, args):
    with pytest.raises(InputError, match=args[-1]):
        when("в 15:00", *args)


def test_a_question_goes_to_the_model_and_is_paid_for_once(when, provider):
    provider.rewrite = lambda *_: '```json\n{"source_tz": "Asia/Omsk", "confidence": 0.9}\n```'
    for _ in range(2):
        answer = json.loads(when(*QUESTION, *provider.options, "--budget", "1", "--json").stdout)
        assert (answer["times"], answer["confidence"]) == (["2026-03-05T15:00:00+06:00"], 0.9)
    [seen] = provider.seen
    assert "завтра в 15:00" in seen.prompt
    assert "Asia/Omsk" in seen.prompt


@pytest.mark.parametrize(("budget", "calls"), [("1", 1), ("0.000001", 0)])
def test_rules_answer_after_an_unusable_reply_or_at_the_cap(when, provider, budget, calls):
    provider.rewrite = lambda *_: "Probably Omsk."
    result = when(*QUESTION, *provider.options, "--budget", budget, "--json")
    answer = json.loads(result.stdout)
    assert (answer["source_tz"], answer["confidence"]) == ("Europe/Moscow", 0.6)
    assert "rules answer" in result.stderr
    assert len(provider.seen) == calls
