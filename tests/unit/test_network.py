"""Which proxy a request takes, and where the setting comes from."""

import os
from pathlib import Path

import pytest
import yaml

from config.errors import InputError
from config.network import certificates, download_settings, proxy_for
from config.providers import profile, provider_names
from config.settings import Settings

API = "https://api.example.com/v1"


@pytest.fixture
def settings(monkeypatch):
    monkeypatch.setattr(os, "environ", {})

    def given(environment, file=""):
        os.environ.update(pair.split("=") for pair in environment.split())
        Path(".env").write_text(file)

    return given


@pytest.mark.parametrize(
    ("environment", "file", "expected"),
    [
        ("", "", None),
        ("ALL_PROXY=socks://a:1/", "", "socks5h://a:1"),
        ("all_proxy=SOCKS5://u:p%40@a:1", "", "socks5h://u:p%40@a:1"),
        ("HTTPS_PROXY=a:1", "", "http://a:1"),
        ("HTTP_PROXY=http://a:1", "", None),
        ("https_proxy=http://a:1 ALL_PROXY=socks4://b:2", "", "http://a:1"),
        ("WAVEBOOK_PROXY=https://a:1 https_proxy=http://b:2", "", "https://a:1"),
        ("HTTPS_PROXY=", "ALL_PROXY=socks://b:2", "socks5h://b:2"),
        ("ALL_PROXY=http://a:1", "WAVEBOOK_PROXY=http://b:2", "http://a:1"),
        ("ALL_PROXY=http://a:1", "NO_PROXY=other.org, .example.com", None),
        ("ALL_PROXY=http://a:1 no_proxy=*", "", None),
        ("ALL_PROXY=http://a:1 no_proxy=127.0.0.0/8,[::1],fe80::/10", "", "http://a:1"),
    ],
)
def test_the_proxy_of_a_request(settings, environment, file, expected):
    settings(environment, file)
    assert proxy_for(API) == expected


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST.", "a.localhost", "127.0.0.1", "127.1.2.3", "[::1]", "0.0.0.0"]
)
def test_loopback_takes_no_proxy_however_wrong_the_setting(settings, host):
    settings("ALL_PROXY=nonsense://")
    assert proxy_for(f"http://{host}:8000/v1") is None


@pytest.mark.parametrize(
    "value", ["socks4://u:secret@a:1", "http://u:secret@", "http://a:secret", "http://u:1/secret@a"]
)
def test_a_bad_proxy_is_named_but_not_quoted(settings, value):
    settings("", f"ALL_PROXY={value}")
    with pytest.raises(InputError, match=r"ALL_PROXY in .*\.env is not") as raised:
        proxy_for(API)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("path", ["gone.pem", ".env", "."])
def test_certificates_that_cannot_be_read_are_named(settings, path):
    settings("", f"SSL_CERT_FILE={path}")
    with pytest.raises(InputError, match="SSL_CERT_FILE in"):
        certificates()


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_a_settings_file_in_another_encoding_is_named(settings, encoding):
    Path(".env").write_text("# прокси\nALL_PROXY=socks://a:1", encoding=encoding)
    for read in (Settings, certificates):
        with pytest.raises(InputError, match=r"\.env: save it as UTF-8"):
            read()


def test_a_download_gets_the_proxy_in_the_environment_if_it_can_use_it(settings):
    settings("ALL_PROXY=socks://a:1", "SSL_CERT_FILE=own.pem")
    with download_settings(API):
        assert (os.environ["ALL_PROXY"], os.environ["SSL_CERT_FILE"]) == (
            "socks5h://a:1",
            "own.pem",
        )
    with download_settings(API, socks=False):
        assert (os.environ["ALL_PROXY"], os.environ["no_proxy"]) == ("", "*")
    assert (os.environ["ALL_PROXY"], os.environ.get("no_proxy")) == ("socks://a:1", None)


def test_compose_passes_on_every_key_and_the_proxy():
    compose = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_bytes())
    keys = {profile(name, "").key_variable for name in provider_names()} - {None}
    proxies = {"WAVEBOOK_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY"}
    assert keys | proxies <= set(compose["services"]["worker"]["environment"])
