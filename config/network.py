"""The way out of this machine: the proxy, and the certificates to trust."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import ip_address
from urllib import request
from urllib.parse import urlsplit

import certifi

from config.errors import InputError
from config.settings import PROXY_VARIABLE, Found, look_up

# GNOME and Clash write socks://. With socks5h the proxy looks up the host's name, which the local
# DNS may block.
_SCHEMES = {"http": "http", "https": "https"} | dict.fromkeys(
    ("socks", "socks5", "socks5h"), "socks5h"
)
_CERTIFICATES = ("SSL_CERT_FILE", "SSL_CERT_DIR")


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    # Servers announce themselves at 0.0.0.0, and users copy that.
    return address.is_loopback or address.is_unspecified


def proxy_for(url: str) -> str | None:
    """The proxy's URL, with its login. No proxy can reach this machine's loopback."""
    if is_loopback(url):
        return None
    scheme, host = urlsplit(url)[:2]
    exempt = look_up("no_proxy", "NO_PROXY")
    if exempt and request.proxy_bypass_environment(host, {"no": exempt.value}):  # type: ignore[attr-defined]
        return None
    usual = (f"{scheme}_proxy", f"{scheme.upper()}_PROXY", "all_proxy", "ALL_PROXY")
    if found := look_up(PROXY_VARIABLE, *usual):
        return proxy_url(found.value, str(found))
    # macOS keeps it in the system's settings.
    system = request.getproxies().get(scheme)
    return proxy_url(system) if system else None


def proxy_url(text: str, name: str = "the proxy") -> str:
    """In the form that HTTP libraries take. An error does not quote it: it may hold a password."""
    scheme, _, rest = text.strip().rpartition("://")
    try:
        parts = urlsplit(f"{_SCHEMES[scheme.lower() or 'http']}://{rest}")
        if parts.hostname and parts.port != 0 and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc}"
    except (KeyError, ValueError):
        pass
    raise InputError(f"{name} is not an address like http://HOST:PORT or socks5://HOST:PORT")


def without_login(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def certificates() -> ssl.SSLContext:
    found = look_up(*_CERTIFICATES)
    try:
        return _load_certificates(found)
    except OSError as error:
        raise InputError(
            f"cannot read the certificates of {found or 'this installation'} ({error}): "
            "correct that path, or unset it"
        ) from None


@contextmanager
def download_settings(url: str, socks: bool = True) -> Iterator[None]:
    """For a library that looks only in the environment. If it has no `socks`, it goes direct."""
    proxy = proxy_for(url)
    if proxy and proxy.startswith("socks") and not socks:
        proxy = None
    values = {"no_proxy": "" if proxy else "*"}
    values |= {f"{scheme}_proxy": proxy or "" for scheme in ("http", "https", "all")}
    values |= {name.upper(): value for name, value in values.items()}
    if found := look_up(*_CERTIFICATES):
        values[found.variable] = found.value
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)


@cache
def _load_certificates(found: Found | None) -> ssl.SSLContext:
    """Reading them is slow."""
    if found is None:
        return ssl.create_default_context(cafile=certifi.where())
    if found.variable == "SSL_CERT_DIR":
        return ssl.create_default_context(capath=found.value)
    return ssl.create_default_context(cafile=found.value)
