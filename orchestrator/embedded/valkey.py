"""A private Valkey or Redis server on a unix socket."""

import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from config.errors import InputError
from config.network import download_settings
from orchestrator.embedded.child_processes import Child

# A socket's path is limited to about 100 bytes.
_LONGEST_TEMP_FOLDER = 60
_START_SECONDS = 30
_CHANNEL = "https://conda.anaconda.org/conda-forge"


def server_program() -> str:
    """From PATH, or else conda-forge's build, installed once into the user's cache."""
    if sys.platform == "win32":
        raise InputError("there is no Valkey server for Windows: use WSL, or docker compose")
    if found := shutil.which("valkey-server") or shutil.which("redis-server"):
        return found
    cache = user_cache_path("wavebook", ensure_exists=True)
    prefix = cache / "valkey"
    with FileLock(cache / "valkey.lock"):
        if not (prefix / "complete").exists():
            print(f"Installing valkey-server from conda-forge into {prefix}", file=sys.stderr)
            try:
                with download_settings(_CHANNEL, socks=False):
                    asyncio.run(_install(prefix, cache / "packages"))
            except Exception as error:  # Rattler's errors have no common base.
                raise InputError(
                    f"cannot install valkey-server ({str(error).splitlines()[0]}): put "
                    "valkey-server or redis-server on PATH, or set WAVEBOOK_REDIS_URL"
                ) from None
            (prefix / "complete").touch()
    return str(prefix / "bin" / "valkey-server")


async def _install(prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        [_CHANNEL],
        ["valkey-server"],
        gateway=rattler.Gateway(cache_dir=downloads / "repodata"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)


def unreachable(redis_url: str) -> str | None:
    """Why the server does not answer, if it does not."""
    from redis import RedisError

    from workers.app import connect

    try:
        with connect(redis_url) as redis:
            redis.ping()
    except RedisError as error:
        return str(error)
    return None


@contextmanager
def valkey(log: Path) -> Iterator[tuple[str, Child]]:
    """Yields the server's URL. It keeps nothing on disk: SQL can rebuild all that it holds."""
    program = server_program()
    short = len(tempfile.gettempdir().encode()) <= _LONGEST_TEMP_FOLDER
    with tempfile.TemporaryDirectory(prefix="wavebook-", dir=None if short else "/tmp") as folder:
        socket = f"{folder}/valkey.sock"
        options = ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        child = Child([program, *options], log)
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not Path(socket).exists() or unreachable(f"unix://{socket}"):
                if not child.alive or time.monotonic() > deadline:
                    raise InputError(f"{program} did not start: {child.why_it_ended()}")
                time.sleep(0.01)
            yield f"unix://{socket}", child
        finally:
            child.kill()
