"""Ports for servers that cannot choose their own."""

import os
import socket
from contextlib import suppress
from itertools import count

# Below the range that the system hands out by itself, so that no other socket takes a port before
# its server starts, or while it restarts. Each process has a block of its own.
_FIRST, _BLOCKS, _BLOCK = 20_000, 600, 20
_turns = count()


def free_port():
    for _ in range(_BLOCK):
        port = _FIRST + os.getpid() % _BLOCKS * _BLOCK + next(_turns) % _BLOCK
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"no port is free near {port}")
