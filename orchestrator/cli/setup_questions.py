"""What `wavebook setup` saves: from its options, from questions, or as it was saved before."""

import sys
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

import typer

from config import defaults
from config.errors import InputError
from config.languages import language
from config.models import CUSTOM, Model
from config.money import Price
from config.network import proxy_url, without_login
from config.prices import list_price
from config.resolve import check_url, parse_model, resolve_models
from config.settings import ONLY_FOR, PROXY_VARIABLE, Found, look_up, saved_values
from orchestrator.cli.printing import remark

Checked = TypeVar("Checked")

_VARIABLES = defaults.VARIABLES | {"proxy": PROXY_VARIABLE}
_NOTHING = ("", "none")
_LONGEST_KEYS = 10_000


class Questions:
    def __init__(self, options: Mapping[str, str | None], key_stdin: bool) -> None:
        self._options, self._key_stdin = options, key_stdin
        self._terminal = bool(sys.stdin and sys.stdin.isatty())
        # By variable.
        self.values = saved_values()

    def ask_all(self) -> Model | None:
        """Returns the default model, if there is one."""
        model = self._ask_model()
        self._ask("to", "Language to translate into, such as ru", language)
        if model and model.profile.key_variable:
            self._ask_key(model, model.profile.key_variable)
        elif self._key_stdin:
            raise InputError("--key-stdin needs a --model that takes a key")
        self._ask("proxy", "Proxy, such as socks5://127.0.0.1:1080, or none", proxy_url)
        if not self.values and not any(self._options.values()):
            raise InputError("there is nothing to save: give --model, --to or --proxy")
        return model

    def outranked(self) -> Iterator[Found]:
        for variable, value in self.values.items():
            if (found := look_up(variable)) and found.value != value:
                yield found

    def _ask_model(self) -> Model | None:
        before = self._value("model")
        model = self._ask("model", "Model, such as deepseek:deepseek-flash", parse_model)
        if model:
            # A file's path has become absolute.
            self.values[_VARIABLES["model"]] = str(model)
        if self._value("model") != before:
            for name in ("base_url", "price"):
                self.values.pop(_VARIABLES[name], None)
        if model is None:
            if self._options["base_url"] or self._options["price"]:
                raise InputError("--base-url and --price describe a --model, and none is given")
            return None
        profile = model.profile
        served = model.provider != CUSTOM and (profile.base_url or profile.bundled_server)
        address = self._value("base_url")
        self._ask("base_url", "Its server's address, up to /v1", check_url, needed=not served)
        if address and self._value("base_url") != address:
            self.values.pop(_VARIABLES["price"], None)
        question = "Its price as IN,CACHED,OUT, in dollars per million tokens"
        self._ask("price", question, Price.parse, needed=list_price(model) is None)
        return resolve_models([str(model)], self._value("base_url"), self._value("price"))[0]

    def _ask(
        self, name: str, question: str, check: Callable[[str], Checked], needed: bool = True
    ) -> Checked | None:
        answer, saved = self._options[name], self._value(name) or ""
        asking = answer is None and self._terminal and needed
        shown = without_login(proxy_url(saved)) if saved and name == "proxy" and asking else saved
        while True:
            if asking:
                answer = typer.prompt(question, shown, show_default=bool(shown), err=True)
            answer = saved if answer in (None, shown) else str(answer).strip()
            if answer.lower() in _NOTHING:
                self.values.pop(_VARIABLES[name], None)
                return None
            try:
                checked = check(answer)
            except InputError as error:
                if not asking:
                    raise
                remark(str(error))
            else:
                self.values[_VARIABLES[name]] = answer
                return checked

    def _ask_key(self, model: Model, variable: str) -> None:
        found, key = model.find_key(), ""
        if self._terminal:
            question = f"Key (Enter takes {found})" if found else "Key (it will not be shown)"
            key = typer.prompt(question, "", hide_input=True, show_default=False, err=True)
        elif self._key_stdin:
            piped = sys.stdin.buffer.read(_LONGEST_KEYS) if sys.stdin else b""
            if not (key := piped.decode("utf-8-sig", errors="replace").strip()):
                raise InputError("--key-stdin found no key on standard input")
        key = ",".join((key or (found.value if found else "")).replace(",", " ").split())
        if not (key.isascii() and key.isprintable()):
            raise InputError("the key holds characters that no key has; copy it again")
        if key:
            self.values[variable] = key
            # Such a provider is many servers, with one variable for all their keys.
            if not model.profile.base_url:
                self.values[variable + ONLY_FOR] = model.host
        elif model.profile.key_required:
            raise InputError(f"{model} needs a key: set {variable}, or pipe it in with --key-stdin")

    def _value(self, name: str) -> str | None:
        return self.values.get(_VARIABLES[name])
