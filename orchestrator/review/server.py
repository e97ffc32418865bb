"""Serves the page from threads of this process."""

import logging
import os
import secrets
import socket
import threading
from ipaddress import ip_address
from urllib.parse import quote

from waitress.server import create_server

from config.errors import InputError
from config.settings import Settings, secret
from orchestrator.books.finding import keep_indexed
from orchestrator.review.app import MOST_REQUEST_BYTES, create_app
from orchestrator.review.page_context import PageContext
from workers.store.db import Store

TOKEN_VARIABLE = "WAVEBOOK_REVIEW_TOKEN"
LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8555
_SHORTEST_TOKEN = 16
# A view may hold two of the store's eight reading connections.
_THREADS = 4


def listen(host: str, port: int | None, option: str) -> socket.socket:
    """With no port given, the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, _USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return listen(host, 0, option)
        raise InputError(
            f"cannot listen on {host}, port {port} ({error.strerror}): see {option}"
        ) from None


def open_page(settings: Settings, listener: socket.socket, own_keys: bool) -> str:
    """Start serving until the process ends. Returns the line that tells how to get in."""
    given = secret(TOKEN_VARIABLE)
    if given and len(given) < _SHORTEST_TOKEN:
        raise InputError(f"{TOKEN_VARIABLE} must have at least {_SHORTEST_TOKEN} characters")
    context = PageContext(Store(settings.database), settings, own_keys)
    token = given or _stored_token(settings)
    # It warns whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(context, token),
        sockets=[listener],
        threads=_THREADS,
        # Above the app's own limit, whose refusal explains itself.
        max_request_body_size=2 * MOST_REQUEST_BYTES,
    )
    threading.Thread(target=server.run, daemon=True).start()
    threading.Thread(target=keep_indexed, args=[context.store], daemon=True).start()
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    address = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    way_in = f"  token: {TOKEN_VARIABLE}" if given else f"?token={quote(token)}"
    return f"Review page: {address}{way_in}"


def _stored_token(settings: Settings) -> str:
    """It outlives a restart, and so does a browser's login, with whatever is half typed there."""
    path = settings.home / "review.token"
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
            if not (token := file.read().strip()):
                file.write(token := secrets.token_urlsafe(24))
    except OSError as error:
        raise InputError(f"cannot use {path}: {error.strerror}; set {TOKEN_VARIABLE}") from None
    return token
