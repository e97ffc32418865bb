"""Reads one PDF. The library cannot be shared by threads, and unpacks a page whatever its size."""

import sys
from contextlib import suppress
from pathlib import Path

from config.errors import InputError
from orchestrator.files.converters import REFUSED
from waves.formats.pdf.reader import pdf_as_html

MOST_MEMORY = 2 * 2**30


def main(source: str, result: str, name: str) -> int:
    # Only Linux keeps to the limit, and a lower one may be in force already.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        page, warnings = pdf_as_html(Path(source).read_bytes(), name)
    except InputError as error:
        print(error)
        return REFUSED
    Path(result).write_bytes(page)
    sys.stdout.writelines(f"{warning}\n" for warning in warnings)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
