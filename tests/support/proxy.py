"""A SOCKS5 and HTTP proxy on one port, as Clash has. It knows one host, which is loopback."""

import base64
import select
import socket
import socketserver
import threading
from contextlib import suppress

HOST = "api.wavebook.test"


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError):
            socks = self.request.recv(1, socket.MSG_PEEK) == b"\5"
            self._socks() if socks else self._http()

    def _read(self, size):
        return self.request.recv(size, socket.MSG_WAITALL)

    def _counted(self):
        return self._read(self._read(1)[0])

    def _socks(self):
        self._read(1)
        method = b"\2" if self.server.login else b"\0"
        if method not in self._counted():
            return self.request.sendall(b"\5\xff")
        self.request.sendall(b"\5" + method)
        if self.server.login:
            self._read(1)
            if b":".join((self._counted(), self._counted())) != self.server.login:
                return self.request.sendall(b"\1\1")
            self.request.sendall(b"\1\0")
        # The host must come as a name.
        assert self._read(4) == b"\5\1\0\3"
        host, port = self._counted().decode(), int.from_bytes(self._read(2))
        self.request.sendall(b"\5" + (b"\0" if host == HOST else b"\4") + b"\0\1" + bytes(6))
        return self._relay("socks", host, port)

    def _http(self):
        head = b""
        while not head.endswith(b"\r\n\r\n") and (byte := self._read(1)):
            head += byte
        if self.server.login and base64.b64encode(self.server.login) not in head:
            return self.request.sendall(b"HTTP/1.1 407 Login\r\nContent-Length: 0\r\n\r\n")
        method, target = head.decode().split()[:2]
        address = target.removeprefix("http://").partition("/")[0]
        host, port = address.split(":")
        if method == "CONNECT":
            self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            return self._relay("tunnel", host, int(port))
        head = head.replace(f"http://{address}".encode(), b"", 1)
        return self._relay("http", host, int(port), head)

    def _relay(self, kind, host, port, head=b""):
        self.server.seen.append(kind)
        if host != HOST:
            return
        with socket.create_connection(("127.0.0.1", port)) as target:
            target.sendall(head)
            other = {self.request: target, target: self.request}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, login=b""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.login, self.seen = login, []
        self.address = f"127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def behind_proxy(url):
    """The address of a loopback server that only the proxy can find."""
    return url.replace("127.0.0.1", HOST)
