"""A throwaway PostgreSQL server."""

import os
import shutil
import socket
import socketserver
import struct
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.ports import free_port


class Postgres:
    def __enter__(self):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")][0]
        if not found:
            pytest.skip("PostgreSQL is not installed")
        self._programs, self._folder = Path(found).parent, tempfile.mkdtemp()
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._port = free_port()
        self.url = f"postgresql://test@127.0.0.1:{self._port}/postgres"
        self._run("initdb", "--no-sync", "--auth=trust", "--username=test", "-EUTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        if Path(self._folder, "data", "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return int(Path(self._folder, "data", "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self._port} -k {self._folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "-l", f"{self._folder}/log", "-o", options)

    def stop(self):
        """As in a crash."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    @contextmanager
    def resetting(self):
        """While it is stopped: its port takes each connection and resets it, as a proxy may."""

        class Reset(socketserver.BaseRequestHandler):
            def handle(self):
                self.request.recv(8)
                self.request.setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                )
                self.request.close()

        class Server(socketserver.TCPServer):
            allow_reuse_address = True

        with Server(("127.0.0.1", self._port), Reset) as server:
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            try:
                yield
            finally:
                server.shutdown()

    def _run(self, program, *args):
        command = [self._programs / program, "-D", f"{self._folder}/data", *args]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def postgres():
    with Postgres() as server:
        yield server.url
