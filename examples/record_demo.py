"""Brings the demo's recorded replies up to date after a change to the prompts or the story.

    python examples/record_demo.py FOLDER

Each run takes in FOLDER/*.reply.txt, plays the demo, and writes FOLDER/KEY.prompt.txt for every
request of the earliest pass that has no reply. Give each prompt to a model that sees no other
chapter's, save its answer unchanged as KEY.reply.txt, and run this again until none is missing.
"""

import json
import sys
import tempfile
from pathlib import Path

from config.settings import Settings
from orchestrator.cli.driver import Driver
from orchestrator.demo import recordings
from orchestrator.rehearsal.answers import Actor, conversation_key
from orchestrator.rehearsal.server import RehearsalServer
from waves.passes.order import ORDER


def main(folder):
    folder.mkdir(exist_ok=True)
    replies = recordings.recordings()
    for file in folder.glob("*.reply.txt"):
        replies[file.name.partition(".")[0]] = file.read_text(encoding="utf-8").strip()
    requests = {}

    class Listener(Actor):
        def answer(self, messages):
            answer = super().answer(messages)
            requests[conversation_key(messages)] = (ORDER.index(answer.kind), messages)
            return answer

    with (
        tempfile.TemporaryDirectory() as home,
        RehearsalServer(0, Listener(recordings=recordings.planted(replies))) as server,
    ):
        driver = Driver(Settings(home=Path(home), redis_url=None, database_url=None))
        driver.follow(driver.start(recordings.options(server.url, Path(home) / "story.txt")))

    used = sorted(requests.keys() & replies.keys(), key=requests.get)
    stored = json.loads(recordings.REPLIES.read_bytes())
    stored["replies"] = {key: replies[key].split("\n") for key in used}
    recordings.REPLIES.write_text(json.dumps(stored, ensure_ascii=False, indent=1) + "\n", "utf-8")

    missing = {key: request for key, request in requests.items() if key not in replies}
    for key, (stage, messages) in missing.items():
        if stage == min(stage for stage, _ in missing.values()):
            text = "".join(f"===== {role} =====\n{content}\n\n" for role, content in messages)
            (folder / f"{key}.prompt.txt").write_text(text, encoding="utf-8")
            print(folder / f"{key}.prompt.txt")
    print(f"{len(used)} replies recorded, {len(missing)} missing")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
