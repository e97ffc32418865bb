"""Reads the YAML files that come with Wavebook."""

from typing import Any

import yaml

# Ten times as fast, where PyYAML was built with it. A user's file could overflow its stack.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def parse_bundled(data: bytes) -> Any:
    return yaml.load(data, _LOADER)
