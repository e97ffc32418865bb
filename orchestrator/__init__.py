"""Decides what runs when, and faces the user."""

import sys
from importlib import import_module
from pathlib import Path

# `celery -A orchestrator` puts the current folder first on the path, where a user's own config.py
# or prompts.py would be taken for ours. Importing ours now settles which is meant.
sys.path.insert(0, str(Path(__file__).parent.parent))
try:
    for _sibling in ("config", "prompts", "waves", "workers"):
        import_module(_sibling)
finally:
    del sys.path[0]
