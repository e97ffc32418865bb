"""Puts a question about zones to a model, and believes only a reply in the form asked for."""

import json
from collections.abc import Sequence
from datetime import tzinfo

from pydantic import BaseModel, Field

from orchestrator.timezones.zones import by_name
from prompts.prompt import Prompt
from prompts.render import render_alone

_OUTPUT_LIMIT = 300
# A model that is less sure than the rules are adds nothing to them.
_LEAST_CONFIDENCE = 0.6


class _Reply(BaseModel):
    source_tz: str
    confidence: float = Field(ge=_LEAST_CONFIDENCE, le=1)


def request(
    messages: Sequence[str], times: Sequence[str], user_zone: tzinfo, team: Sequence[tzinfo]
) -> Prompt:
    role = render_alone("when", {})
    facts = {
        "user_zone": str(user_zone),
        "team_zones": sorted(map(str, team)),
        "times": times,
        "messages": messages,
    }
    return Prompt(role, json.dumps(facts, ensure_ascii=False), _OUTPUT_LIMIT)


def judge(text: str) -> tuple[tzinfo, float] | None:
    try:
        reply = _Reply.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValueError:
        return None
    zone = by_name(reply.source_tz)
    return (zone, reply.confidence) if zone else None
