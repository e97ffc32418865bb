"""The way out of this machine: the proxy, and the certificates to trust."""

import os
import ssl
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
    parts, exempt = urlsplit(url), {"no": _exempt_hosts()}
    direct = request.proxy_bypass_environment(parts.netloc, exempt)  # type: ignore[attr-defined]
    return None if direct else _proxy(parts.scheme)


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


def export_for_downloads() -> None:
    """The libraries that fetch Valkey and the local model look only in the environment."""
    values = {f"{scheme}_proxy": _proxy(scheme) for scheme in ("http", "https", "all")}
    values["no_proxy"] = _exempt_hosts()
    for variable in (*_CERTIFICATES, "HF_ENDPOINT"):
        values[variable] = found.value if (found := look_up(variable)) else None
    if (mirror := values["HF_ENDPOINT"]) and is_loopback(mirror):
        values["no_proxy"] = f"{urlsplit(mirror).hostname},{values['no_proxy']}"
    os.environ.update({variable: value for variable, value in values.items() if value})


def _proxy(scheme: str) -> str | None:
    usual = (f"{scheme}_proxy", f"{scheme.upper()}_PROXY", "all_proxy", "ALL_PROXY")
    if found := look_up(PROXY_VARIABLE, *usual):
        return proxy_url(found.value, str(found))
    # macOS keeps it in the system's settings.
    system = request.getproxies().get(scheme)
    return proxy_url(system) if system else None


def _exempt_hosts() -> str:
    return found.value if (found := look_up("no_proxy", "NO_PROXY")) else ""


@cache
def _load_certificates(found: Found | None) -> ssl.SSLContext:
    """Reading them is slow."""
    if found is None:
        return ssl.create_default_context(cafile=certifi.where())
    if found.variable == "SSL_CERT_DIR":
        return ssl.create_default_context(capath=found.value)
    return ssl.create_default_context(cafile=found.value)
