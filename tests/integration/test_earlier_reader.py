"""A book that the first version of the reader stored."""

from functools import partial

from orchestrator.files.inputs import Reading
from orchestrator.planning import options
from orchestrator.planning.survey import survey
from orchestrator.scheduling.starting import save
from tests.support.formats import epub
from workers.store.db import open_store


def chapter(number):
    hidden = f'<p hidden="">Mark {number} of the site.</p>'
    return (
        f"<h1>Chapter {number}</h1><p>On day {number} it read <code>no way out</code>.</p>{hidden}"
    )


def test_its_chapters_are_read_as_they_were_and_new_files_are_not(tmp_path, monkeypatch):
    monkeypatch.setenv("WAVEBOOK_HOME", str(tmp_path))

    def stored(*numbers):
        (path := tmp_path / "day.epub").write_bytes(epub(*map(chapter, numbers)).data)
        given = {"path": path, "to": "ru", "from": "en", "model": "rehearsal", "book": "days"}
        with open_store().writing() as session:
            plan = survey(session, options.Options.parse(given))
            run = save(session, plan)
            run.state = "done"
            assert ("hidden text" in str(plan.file.warnings)) == (run.reading["version"] > 1)
            return plan.resumes, run.reading["version"]

    with monkeypatch.context() as earlier:
        earlier.setattr(options, "Reading", partial(Reading, version=1))
        assert stored(1, 2) == (False, 1)
    assert stored(1, 2) == (True, 1)
    assert stored(3, 4) == (False, 2)
    assert stored(3, 4) == (True, 2)
    assert stored(1, 2) == (False, 1)
