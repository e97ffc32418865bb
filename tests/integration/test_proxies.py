"""The client through a real proxy, to a host that only the proxy knows."""

import socket
import threading
from contextlib import closing
from pathlib import Path

import pytest

from config.models import Model
from config.money import Usage
from prompts.prompt import Prompt
from tests.support.proxy import HOST, Proxy, behind_proxy
from workers.llm.client import Client, Endpoint
from workers.llm.dialect import Body
from workers.llm.reply import CallError, Trouble

BODY = Body.build(Model(provider="custom", name="x"), Prompt("role", "text", 100))


def call(url, proxy):
    Path(".env").write_text(f"ALL_PROXY={proxy}")
    with closing(Client()) as client:
        return client.send(
            Endpoint(url, None),
            BODY,
            deadline_seconds=5,
            cancelled=threading.Event(),
            on_first_token=lambda: None,
        )


def never_left(url, proxy):
    with pytest.raises(CallError) as raised:
        call(url, proxy)
    assert raised.value.usage == Usage()
    assert "secret" not in str(raised.value)
    return raised.value


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h", "http"])
def test_a_call_goes_through_the_proxy_unless_it_is_for_loopback(provider, scheme):
    with Proxy(b"me:s@cret") as proxy:
        for url in (provider.url, behind_proxy(provider.url)):
            assert call(url, f"{scheme}://me:s%40cret@{proxy.address}").finish == "stop"
    assert (proxy.seen, len(provider.seen)) == ([scheme[:5]], 2)


@pytest.mark.parametrize("scheme", ["socks", "http"])
@pytest.mark.parametrize(
    ("login", "host"), [("me:secret", "unknown.test"), ("me:bad-secret", HOST), ("", HOST)]
)
def test_a_proxy_that_turns_a_call_down_costs_nothing(provider, scheme, login, host):
    with Proxy(b"me:secret") as proxy:
        url = f"https://{host}:{provider.server_port}/v1"
        error = never_left(url, f"{scheme}://{login}@{proxy.address}")
    assert error.trouble is Trouble.UNREACHABLE
    assert proxy.address in str(error)


@pytest.mark.parametrize("scheme", ["socks", "http"])
@pytest.mark.parametrize("fault", ["off", "silent", "hangs up"])
def test_a_broken_proxy_costs_nothing_and_hangs_nothing(monkeypatch, scheme, fault):
    monkeypatch.setattr("workers.llm.connecting.CONNECT_SECONDS", 0.05)
    monkeypatch.setattr("httpx.Timeout.as_dict", lambda _: {"read": 0.05})
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if fault != "off":
            port.listen()
        if fault == "hangs up":
            threading.Thread(target=lambda: port.accept()[0].close()).start()
        error = never_left(f"https://{HOST}/v1", f"{scheme}://127.0.0.1:{port.getsockname()[1]}")
    assert error.trouble is Trouble.UNREACHABLE


def test_a_proxy_setting_that_no_wait_would_mend_halts(provider):
    with Proxy(b"me:secret") as proxy:
        for scheme, cause in [("socks4", "ALL_PROXY in"), ("http", "wants a login")]:
            error = never_left(behind_proxy(provider.url), f"{scheme}://{proxy.address}")
            assert (error.trouble, cause in str(error)) == (Trouble.FATAL, True)
