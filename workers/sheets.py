"""The story sheet of each run that a worker serves. That of a long serial is slow to load."""

from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass, field
from threading import Lock

from waves.sheet.facts import Sheet
from workers.store.db import Session, Store
from workers.store.tables import Run
from workers.store.terms import load_sheet


@dataclass
class _Kept:
    # With the version of the bank that it was asked for.
    sheet: tuple[int, Sheet] | None = None
    # A wave's jobs all ask for a new version at once.
    loading: Lock = field(default_factory=Lock)


class Sheets:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, _Kept] = {}

    def get(self, run_id: str, version: int, session: Session | None = None) -> Sheet:
        """That version of the bank, or a later one. A caller that is reading gives its session:
        if every reader waited for a second connection, none would get one."""
        kept = self._kept.setdefault(run_id, _Kept())
        if not kept.sheet or kept.sheet[0] < version:
            with nullcontext(session) if session else self._store.reading() as own, kept.loading:
                if not kept.sheet or kept.sheet[0] < version:
                    kept.sheet = version, load_sheet(own, own.get_one(Run, run_id).translation_id)
        return kept.sheet[1]

    def keep_only(self, run_ids: Collection[str]) -> None:
        for run_id in self._kept.copy().keys() - run_ids:
            del self._kept[run_id]
