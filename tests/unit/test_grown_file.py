"""A long serial that is downloaded whole again is read only from near its old end."""

import pytest

from orchestrator.planning.options import Addition
from orchestrator.planning.survey import survey
from orchestrator.scheduling import starting
from workers.store import stages
from workers.store.db import open_store


def chapter(number, more=""):
    return f"第{number}章 雨\n这是第{number}天的事，他走了{number * 7}里路。{more}\n"


def write(path, chapters, encoding):
    if path.suffix:
        path.write_text("".join(chapters), encoding=encoding)
        return
    path.mkdir(exist_ok=True)
    for number, text in enumerate(chapters, 1):
        (path / f"{number}.txt").write_text(text, encoding=encoding)


def planned(session, path):
    return survey(session, Addition(path=path, to="ru", model="rehearsal", book="serial"))


@pytest.mark.parametrize(
    ("name", "encoding"), [("all.txt", "utf-8"), ("all.txt", "utf-16"), ("folder", "utf-8")]
)
def test_nothing_new_or_changed_is_passed_over(tmp_path, name, encoding):
    path, old = tmp_path / name, [chapter(number) for number in range(1, 101)]
    write(path, old, encoding)
    with open_store().writing() as session:
        run = starting.save(session, planned(session, path))
        for position in range(100):
            stages.mark_chapter(session, run.id, position, done=True)
        stages.end(session, run)

        write(path, [*old[:-1], old[-1] + "他终于到了。\n", chapter(101)], encoding)
        plan = planned(session, path)
        assert len(plan.file.chapters) < 15
        assert [each.number for each in plan.chapters] == [100, 101]

        write(path, [old[0], chapter(2, "天黑了。"), *old[2:], chapter(101)], encoding)
        assert [each.number for each in planned(session, path).chapters] == [2, 101]
