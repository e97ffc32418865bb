"""Spares a process the work that Python and the libraries would do in vain as it starts."""

import atexit
import gc
import os
import sys
from functools import cache

# Start-up makes some hundred thousand objects that all stay, and a collection would walk them.
_OBJECTS_AT_START, _YOUNG_OBJECTS = 500_000, 50_000


@cache
def tune_process() -> None:
    gc.set_threshold(_OBJECTS_AT_START)
    gc.callbacks.append(_collect_sooner)
    # The system takes the memory back without the last collections.
    atexit.register(gc.freeze)
    # NumPy's threads would only spin, and a process with threads cannot be forked.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # httpx would load its own command line, with Pygments and Rich, since they are installed.
    sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]


def _collect_sooner(*_: object) -> None:
    """From the first collection on, so that a server's garbage does not pile up."""
    gc.set_threshold(_YOUNG_OBJECTS)
    gc.callbacks.remove(_collect_sooner)
