"""Follows a request until it leaves. What fails before that has cost nothing."""

import socket
import threading
from contextlib import suppress
from typing import Any, Self

from config.money import Usage
from config.network import without_login
from config.settings import PROXY_VARIABLE
from workers.llm.reply import CallError, Trouble

CONNECT_SECONDS = 15.0


class Connecting:
    """Around a request that has `trace` as its httpcore extension of that name."""

    def __init__(self, url: str, proxy: str | None) -> None:
        self._url, self._proxy = url, proxy
        self._left = False
        self._timer: threading.Timer | None = None

    def trace(self, event: str, info: dict[str, Any]) -> None:
        if event.endswith("send_request_headers.started"):
            # CONNECT only asks an HTTP proxy for a tunnel.
            self._left = self._left or info["request"].method != b"CONNECT"
        elif event.endswith("setup_socks5_connection.started"):
            # httpcore would wait for a silent SOCKS proxy for ever.
            self._socket: socket.socket = info["stream"].get_extra_info("socket")
            self._timer = threading.Timer(CONNECT_SECONDS, self._hang_up)
            self._timer.start()
        elif self._timer and "setup_socks5_connection" in event:
            self._timer.cancel()
            if event.endswith("failed"):
                self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not self._left:
            raise CallError(Trouble.UNREACHABLE, self._explain(error), usage=Usage()) from None

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _explain(self, error: Exception) -> str:
        route = f" through the proxy {without_login(self._proxy)}" if self._proxy else ""
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            remedy = "If your network has certificates of its own, name them in SSL_CERT_FILE"
        elif self._proxy:
            remedy = "Check that the proxy is running, and its kind, port and login"
        else:
            remedy = f"Check the address, the server and any VPN, or set {PROXY_VARIABLE}"
        return f"cannot reach {self._url}{route} ({error}). {remedy}"
