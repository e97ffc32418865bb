"""Has a release store a serial in several runs. Run it as `make_store` says."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from tests.support.books import chinese_chapter
from tests.support.provider import Provider
from tests.upgrade.product import wavebook, worker
from tests.upgrade.released_store import pack

# The chapters of each file, and which of them the run was asked for.
RUNS = [
    ([297, 298, 299], "2-3"),
    ([297, 298, 299], "1"),
    ([300], None),
    ([302], None),
    ([301], None),
]


def write_file(folder, numbers):
    path = folder / f"{numbers[0]}.txt"
    lines = (line for n in numbers for line in (f"第{n}章 远行", *chinese_chapter(n, 3)))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def main():
    with (
        tempfile.TemporaryDirectory() as name,
        Provider() as provider,
        worker(Path(name) / "home") as settings,
        patch.dict(os.environ, settings),
        chdir(name),
    ):
        for numbers, selection in RUNS:
            options = ["--book", "serial", "--to", "ru", *provider.options, "--budget", 1]
            options += ["--chapters", selection] if selection else []
            result = wavebook("translate", write_file(Path(name), numbers), *options)
            assert result.status == 0, result.err
        pack(Path(name) / "home" / "wavebook.db", name, provider.url, "serial")


if __name__ == "__main__":
    main()
