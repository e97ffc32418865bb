import json
from pathlib import Path

import pytest

from config.knobs import Knobs
from config.money import DOLLAR, Price, Usage
from config.resolve import resolve_models
from orchestrator.files.inputs import read_config
from orchestrator.planning.options import chapter_numbers
from prompts.prompt import Prompt
from tests.support.books import recipe
from waves.passes.order import PASSES, differences
from workers.llm.dialect import Body

PROMPT = Prompt("роль", "текст", 100)


def fields(name):
    (model,) = resolve_models([name], None, None)
    return json.loads(Body.build(model, PROMPT).data)


def test_deepseek_is_told_not_to_think():
    body = fields("deepseek:deepseek-flash")
    assert (body["max_tokens"], body["thinking"]) == (100, {"type": "disabled"})
    assert body["messages"][0] == {"role": "system", "content": "роль"}
    assert "temperature" not in body


@pytest.mark.parametrize(
    ("name", "effort", "limit", "breakpoint_"),
    [
        ("gpt-6-luna", "none", 100, True),
        ("gpt-6.2-sol", "low", 4100, True),
        ("gpt-4o", None, 100, False),
    ],
)
def test_openai_models(name, effort, limit, breakpoint_):
    body = fields(f"openai:{name}")
    assert (body.get("reasoning_effort"), body["max_completion_tokens"]) == (effort, limit)
    assert "max_tokens" not in body
    assert body["prompt_cache_key"]
    assert ("prompt_cache_breakpoint" in json.dumps(body["messages"][0])) == breakpoint_


def test_an_address_and_a_price_describe_the_custom_model_only():
    hosted, own = resolve_models(["openai:gpt-6-luna", "custom:x"], "http://127.0.0.1/v1", "0,0,0")
    assert (hosted.base_url, hosted.price.free) == (None, False)
    assert (own.base_url, own.price.free) == ("http://127.0.0.1/v1", True)


def test_cost_separates_fresh_cached_and_written_input_and_rounds_up():
    price = Price(input=DOLLAR, cached=DOLLAR // 10, written=2 * DOLLAR, output=4 * DOLLAR)
    assert price.cost(Usage(input=1000, cached=500, written=100, output=10)) == 690_000
    assert price.worst_case(body_bytes=1000, output_limit=10) == 2_040_000
    assert Price(input=1).cost(Usage(input=1)) == 1


def changed(old, new):
    return {name: found for name in PASSES if (found := differences(old, new, name))}


def test_only_choices_that_shape_a_request_count_as_a_change():
    plain = recipe()
    assert changed(plain, recipe(knobs={"calls": {"attempts": 9}})) == {}
    assert changed(plain, recipe(templates={"style.j2": "Style."})) == {"style": ["style.j2"]}
    on_passages = PASSES.keys() - {"read", "settle", "names", "spot", "footnotes"}
    assert changed(plain, recipe(brief="Be terse.")) == {
        name: ["the brief"] for name in on_passages
    }


def test_a_default_that_an_upgrade_changed_is_no_change():
    name, small = "chunker.target_output_tokens", {"chunker": {"target_output_tokens": 900}}
    assert changed(recipe(knobs=small), recipe()) == {}
    assert changed(recipe(knobs=small, chosen=[name]), recipe())["draft"] == [name]


def test_chapter_selections():
    assert chapter_numbers("2, 4-5,9-", 10) == {2, 4, 5, 9, 10}
    assert chapter_numbers("9-99", 10) == {9, 10}


def test_the_example_config_shows_the_defaults():
    example = Path(__file__).parents[2] / "examples" / "knobs.yaml"
    assert read_config(example) == (Knobs(), {})
