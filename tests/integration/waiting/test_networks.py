"""Runs behind a proxy, a gateway and a VPN that drops."""

from tests.support.proxy import Proxy, behind_proxy

BAD_GATEWAY = b"<html><body><h1>502 Bad Gateway</h1></body></html>"


def test_a_run_outlives_its_socks_proxy_being_off_and_a_gateways_page(bench, provider, monkeypatch):
    with Proxy() as stopped:
        monkeypatch.setenv("ALL_PROXY", f"socks://{stopped.address}")
    bench.submit(paragraphs=24, base_url=behind_proxy(provider.url))
    assert (bench.finish(), bench.spent) == ("halted", 0)
    assert f"through the proxy socks5h://{stopped.address}" in bench.run.reason

    provider.intercept = lambda seen: seen.number == 7 and BAD_GATEWAY
    with Proxy() as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.address}")
        bench.resume()
        assert (bench.finish(), bench.paid_once()) == ("done", True)
    assert provider.bodies().count(provider.seen[6].body) == 2
    assert (set(proxy.seen), bench.spent) == ({"socks"}, round(provider.tally(), 9))


def test_trouble_that_is_no_passages_fault_halts_any_wave_at_once(bench, provider):
    troubles = [
        ("read", (400, "Model Not Exist"), "Check the name in --model"),
        ("read", BAD_GATEWAY, "something other than the API"),
        ("read", (400, "User location is not supported for the API use."), "Check your VPN"),
        ("draft", (403, "This model is not available in your region."), "Check your VPN"),
        ("fidelity", (401, "Incorrect API key"), "CUSTOM_API_KEY in the environment"),
    ]
    for kind, error, remedy in troubles:
        before = len(provider.seen)
        provider.intercept = lambda seen, kind=kind, error=error: seen.kind == kind and error
        bench.resume() if before else bench.submit("custom:test")
        assert (bench.finish(), remedy in bench.run.reason) == ("halted", True)
        refused = sum(seen.refused for seen in provider.seen[before:])
        assert refused == (3 if error is BAD_GATEWAY else 1)
