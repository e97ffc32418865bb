"""The store that release 0e19727 wrote, kept as an SQL dump, with what the release made of it."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASE = Path(__file__).with_name("release_0e19727")
_DUMP = RELEASE / "store.sql.xz"
# These stand for the two things in a store that belong to a machine.
_FOLDER, _SERVER = "@FOLDER@", "@SERVER@"


def pack(database, folder, url):
    with closing(sqlite3.connect(database)) as connection:
        dump = "\n".join(connection.iterdump())
    _DUMP.write_bytes(
        lzma.compress(dump.replace(str(folder), _FOLDER).replace(url, _SERVER).encode())
    )


def unpack(folder, url):
    """Returns a home, as if the release had worked in this folder with the server at `url`."""
    dump = lzma.decompress(_DUMP.read_bytes()).decode()
    home = folder / "home"
    home.mkdir()
    with closing(sqlite3.connect(home / "wavebook.db")) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.executescript(dump.replace(_FOLDER, str(folder)).replace(_SERVER, url))
    return home


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8"))


def record(name, value):
    text = json.dumps(value, ensure_ascii=False, indent=1)
    (RELEASE / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
