"""An address and a price that were only left standing in a form do not pass to another model."""

import pytest

from orchestrator.review.model_fields import left_over

OWN = {"model": "custom:a", "base_url": "http://127.0.0.1:1/v1", "price": "0,0,0"}
HOSTED, ELSEWHERE = "deepseek:deepseek-flash", "https://example.invalid/v1"


@pytest.mark.parametrize(
    ("shown", "typed", "dropped"),
    [
        (OWN, {}, []),
        (OWN, {"model": HOSTED}, ["base_url", "price"]),
        (OWN, {"model": HOSTED, "base_url": ELSEWHERE}, ["price"]),
        (OWN, {"model": HOSTED, "price": "1,1,1"}, ["base_url"]),
        (OWN, {"model": "custom:b"}, ["price"]),
        (OWN, {"model": HOSTED, "editor_model": "custom:a"}, []),
        (
            OWN | {"model": HOSTED, "editor_model": "custom:a"},
            {"editor_model": ""},
            ["base_url", "price"],
        ),
        (OWN | {"model": HOSTED}, {"model": "openai:gpt-5"}, ["base_url", "price"]),
        (OWN | {"model": HOSTED}, {"fallback_model": "custom:a"}, ["base_url", "price"]),
        (OWN | {"model": HOSTED}, {"base_url": ""}, ["price"]),
        (OWN, {"base_url": ELSEWHERE}, ["price"]),
        (OWN, {"base_url": "http://localhost:2/v1"}, []),
        (OWN | {"price": "1,1,1"}, {"base_url": ELSEWHERE}, []),
        ({}, OWN, []),
    ],
)
def test_what_is_left_over(shown, typed, dropped):
    assert left_over(shown | typed | {f"shown_{k}": v for k, v in shown.items()}) == dropped
