"""The page's own words in the visitor's language: the one that they chose, or their browser's.

The catalogues are gettext's. They are compiled as they are loaded, so none can be out of date.
"""

import re
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import (
    Blueprint,
    Flask,
    abort,
    g,
    get_flashed_messages,
    has_request_context,
    redirect,
    request,
)
from werkzeug import Response

from config.languages import language
from orchestrator.review.access import way_back
from orchestrator.review.phrasebook import Phrasebook

CATALOGUES = Path(__file__).with_name("locales")
MESSAGES = CATALOGUES / "messages"
# The first is the one that the page is written in.
LANGUAGES = {"en": "English", "ru": "Русский"}
_COOKIE, _YEAR = "wavebook-language", 365 * 86400
_OPTION = re.compile(r"--[a-z][a-z-]*")

pages = Blueprint("wording", __name__)


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: _catalogue().gettext(text),
        lambda one, many, number: _catalogue().ngettext(one, many, number),
        newstyle=True,
        pgettext=lambda context, text: _catalogue().pgettext(context, text),
    )
    environment.globals |= {"page_language": page_language, "page_languages": LANGUAGES}
    environment.globals["is_named"] = is_named
    environment.filters |= {"message": message, "sentence": sentence}
    environment.filters |= {"language_name": language_name, "month_name": month_name}
    app.register_blueprint(pages)


def page_language() -> str:
    if not has_request_context():
        return "en"
    chosen = request.cookies.get(_COOKIE, "")
    wanted = (chosen, *(tag.partition("-")[0].lower() for tag in request.accept_languages.values()))
    return next((tag for tag in wanted if tag in LANGUAGES), "en")


def _(text: str, **values: object) -> str:
    return _catalogue().gettext(text) % values


def ngettext(one: str, many: str, number: int, **values: object) -> str:
    """`%(num)d` is the number, as in the templates."""
    return _catalogue().ngettext(one, many, number) % {"num": number, **values}


def message(text: object) -> str:
    """Finished English from below the page, such as an error or a flag's detail."""
    tag, said = page_language(), str(text)
    if tag != "en" or _OPTION.search(said):
        said = _phrasebook(tag).translate(said)
    _named_options().update(_OPTION.findall(said))
    return said


def is_named(option: str) -> bool:
    """Whether a message so far on this page speaks of this option of the command line."""
    flashed = get_flashed_messages()
    return option in _named_options().union(*(_OPTION.findall(str(each)) for each in flashed))


def _named_options() -> set[str]:
    named: set[str] = g.setdefault("named_options", set()) if has_request_context() else set()
    return named


def sentence(text: object) -> str:
    """Errors are worded to follow "wavebook: ". One that begins with a name keeps its spelling."""
    said = message(text)
    if said.partition(" ")[0].isalpha():
        said = said[0].upper() + said[1:]
    return said if said.endswith((".", "?")) else f"{said}."


def language_name(tag: str) -> str:
    known = {} if page_language() == "en" else Locale(page_language()).languages
    return str(known.get(tag.replace("-", "_")) or language(tag).name)


def month_name(month: str) -> str:
    """Takes one such as 2026-12."""
    return format_date(date.fromisoformat(f"{month}-01"), "LLLL y", page_language()).capitalize()


@pages.get("/language/<tag>")
def choose(tag: str) -> Response:
    if tag not in LANGUAGES:
        abort(404)
    response = redirect(way_back() or "/", 303)
    response.set_cookie(_COOKIE, tag, max_age=_YEAR, samesite="Lax")
    return response


def _catalogue() -> NullTranslations:
    return _compiled(page_language())


@cache
def _compiled(tag: str) -> NullTranslations:
    if tag == "en":
        return NullTranslations()
    with (CATALOGUES / f"{tag}.po").open("rb") as file:
        write_mo(compiled := BytesIO(), read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def _phrasebook(tag: str) -> Phrasebook:
    with (MESSAGES / f"{tag}.po").open("rb") as file:
        return Phrasebook(read_po(file))
