"""Who may use the page, and what a browser may do with it."""

import secrets
from hmac import compare_digest
from urllib.parse import urlsplit

from flask import Flask, current_app, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from orchestrator.review.page_context import go
from waves.book import digest

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # A page from the cache would show a paragraph as it was before its correction.
    "Cache-Control": "no-store",
}


def protect(app: Flask, token: str) -> None:
    """The token also signs the cookie, so changing it logs everyone out."""
    app.secret_key = token
    # Browsers keep one set of cookies for all the ports of a host.
    app.config["SESSION_COOKIE_NAME"] = f"wavebook-{digest(token)[:6]}"
    app.config["SESSION_COOKIE_SAMESITE"] = "Lax"
    # A poll that renewed the cookie could bring back a message that was already shown.
    app.config["SESSION_REFRESH_EACH_REQUEST"] = False
    app.before_request(_admit)
    app.after_request(_restrict)


def way_back() -> str | None:
    """The page that a form was sent from, as a path on this site."""
    parts = urlsplit(request.referrer or "")
    if parts.netloc != request.host or parts.path[1:2] in ("/", "\\"):
        return None
    return parts.path + f"?{parts.query}" * bool(parts.query)


def _admit() -> ResponseReturnValue | None:
    if request.endpoint in ("static", "wording.choose"):
        return None
    offered = request.args.get("token")
    if offered is not None and _same(offered.strip(), str(current_app.secret_key)):
        session.permanent = True
        session.setdefault("csrf", secrets.token_urlsafe())
        # The token leaves the address bar.
        return go(request.path if request.endpoint else url_for("books.shelf"))
    if "csrf" not in session:
        return render_template("login.html", wrong=offered is not None, typed=_typed()), 401
    # The cookie's SameSite does not tell this page from another port's.
    if request.method == "POST" and not _same(request.form.get("csrf", ""), session["csrf"]):
        return render_template("stale.html", typed=_typed(), back=way_back()), 403
    return None


def _typed() -> str | None:
    """The text of a refused form of this page, to be handed back. An upload is not read for it."""
    small = request.mimetype == "application/x-www-form-urlencoded"
    return request.form.get("text") if small and way_back() else None


def _same(given: str, secret: str) -> bool:
    return compare_digest(given.encode(), secret.encode())


def _restrict(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
