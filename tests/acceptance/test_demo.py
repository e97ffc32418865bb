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
    # Only the last chapter shows that Bai Qi is a woman, and the second is mended for it.
    assert "[сказал → сказала] Бай Ци" in result.out
    assert "planted" in result.out
    assert recordings.PLANTED[1] in "".join(recordings.planted(recordings.recordings()).values())
    assert recordings.PLANTED[0] in story
    assert not (machine.folder / "home").exists()
