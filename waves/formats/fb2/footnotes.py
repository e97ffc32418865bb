"""The translator's notes in an FB2 that is written again."""

from collections.abc import Mapping

from waves.formats.common.note_marks import STAR
from waves.formats.common.xml import XLINK, Element, child


def add_mark(parent: Element, name: str) -> None:
    child(parent, "a", f"[{STAR}]", type="note", **{f"{{{XLINK}}}href": f"#{name}"})


def add_notes(root: Element, notes: Mapping[str, str]) -> None:
    if not notes:
        return
    if (body := root.find("{*}body[@name='notes']")) is None:
        root.findall("{*}body")[-1].addnext(body := child(root, "body", name="notes"))
    for name, text in notes.items():
        section = child(body, "section", id=name)
        child(child(section, "title"), "p", STAR)
        child(section, "p", text)
