"""A language is one folder of data, with no change to any code."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# A made-up language in Georgian letters, under a code that BCP 47 keeps for private use.
FOLDER = {
    "language.yaml": "name: Veshti\nscript: Geor\nlength: 0.9\ntokens: 0.4\naddress: [ტუ, ვოს]\n"
    "transcriptions: {ru: veshti}",
    "layout.yaml": "navigation: [ზორან]",
    "numbers.yaml": "numerals: {7: სეპტა}\ncounted: ' '",
    "suffixes.yaml": "slots: [ებ, ის|ზე]",
    "notes/from_qaa.j2": "- Veshti has no verbs.",
    "notes/veshti.j2": "- Spell names letter by letter.",
}
USE = """
from config.languages import Pair, language
from prompts.render import render
from tests.support.books import recipe
from waves.chapters.site_lines import without_site_lines
from waves.checks.flags import check_pair
from waves.formats.any_format import Source, read_chapters
from waves.glossary.bank import Bank, Term

text = "მირაზე სეპტა ლუმ.\\n\\n" * 5 + "ზორან\\n"
(chapter,) = without_site_lines(read_chapters(Source("a.txt", text.encode())))
assert chapter.removed == ("ზორან",)

role = render("draft_role", recipe().model_copy(update={"source": "qaa"}))
assert "from Veshti" in role and "no verbs" in role and "letter by letter" in role
assert "ვოს" in render("read_role", recipe().model_copy(update={"target": "qaa"}))

bank = Bank([Term("მირა", "Мира")])
assert bank.found_in("მირაებზე") and not bank.found_in("მირაკლ")

pair = Pair(language("qaa"), language("ru"))
assert pair.source.measured
assert [flag.name for flag in check_pair("სეპტა ლუმ.", "Шесть лун.", pair)] == ["number"]
"""


def test_a_made_up_language_is_read_matched_checked_and_explained(tmp_path):
    root = Path(__file__).parents[2]
    shutil.copytree(root / "config", tmp_path / "config")
    (folder := tmp_path / "config/languages/qaa/notes").mkdir(parents=True)
    for name, text in FOLDER.items():
        (folder.parent / name).write_text(text, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, root)))}
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=environment, check=True)
