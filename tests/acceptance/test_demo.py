from orchestrator.demo import recordings
from tests.support.commands import paragraphs


def test_every_request_of_the_demo_has_a_recorded_reply(machine):
    """If this fails after a change to a prompt, see examples/record_demo.py."""
    result = machine.run("demo")
    assert result.status == 0, result.err

    notice, *story = paragraphs(machine.folder / "wavebook-demo.ru.txt")
    assert "REHEARSAL" in notice
    assert len(story) < len(paragraphs(recordings.STORY))
    assert "wavebook-demo.ru.txt" in result.err
    # Bai Qi passes for a man until the last chapter, and the sheet keeps the secret till then.
    assert "gender 白七: female, from 3:9" in result.out
    before, after = "\n".join(story).split("Глава 3")
    assert ("сказал Бай Ци" in before, "сказала Бай Ци" in after) == (True, True)
    assert "planted" in result.out
    assert recordings.PLANTED[1] in "".join(recordings.planted(recordings.recordings()).values())
    assert recordings.PLANTED[0] in story
    assert not (machine.folder / "home").exists()
