"""The demo's files, and the options that its replies were recorded under."""

import json
from pathlib import Path

from orchestrator.runs.options import Options

FOLDER = Path(__file__).parent
STORY = FOLDER / "story.txt"
REPLIES = FOLDER / "replies.json"


def recordings() -> dict[str, str]:
    """Each reply by the key of the conversation that it answers."""
    replies = json.loads(REPLIES.read_bytes())["replies"]
    return {key: "\n".join(lines) for key, lines in replies.items()}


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
