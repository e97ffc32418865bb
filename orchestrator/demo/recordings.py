"""The demo's files, and the options that its replies were recorded under."""

import json
from collections.abc import Mapping
from pathlib import Path

from orchestrator.planning.options import Options

FOLDER = Path(__file__).parent
STORY = FOLDER / "story.txt"
REPLIES = FOLDER / "replies.json"


# The model's drafts joined without a fault, so one is put in for the seam pass to find. The line
# is sound alone, but the answer to it, in the next chunk, plays on its verb.
PLANTED = ("— Я тебя не знаю.", "— Мы с тобой незнакомы.")


def recordings() -> dict[str, str]:
    """Each reply as the model wrote it, by the key of the conversation that it answers."""
    replies = json.loads(REPLIES.read_bytes())["replies"]
    return {key: "\n".join(lines) for key, lines in replies.items()}


def planted(replies: Mapping[str, str]) -> dict[str, str]:
    """The replies, with the fault in one of the drafts."""
    return {
        key: text.replace(*PLANTED) if "# TERMS" in text else text for key, text in replies.items()
    }


def options(server_url: str, output: Path) -> Options:
    return Options.parse(
        {
            "path": STORY,
            "book": "The Rain-Listening Sword",
            "to": "ru",
            "model": "rehearsal",
            "base_url": server_url,
            "config": FOLDER / "knobs.yaml",
            "output": output,
        }
    )
