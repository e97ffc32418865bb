"""The review page as a browser without scripts uses it: by its own links and forms."""

import threading
from contextlib import contextmanager
from urllib.parse import urljoin

import lxml.html
from jinja2 import MemcachedBytecodeCache
from werkzeug.serving import make_server

from orchestrator.review.app import create_app
from orchestrator.review.page_context import PageContext

TOKEN = "a-token-of-some-length"


class _Memory(dict):
    set = dict.__setitem__


# Every visitor has an app of its own, which would compile the templates again.
_COMPILED = MemcachedBytecodeCache(_Memory())


class Idle(PageContext):
    """Its runs are stored, and never begun."""

    def has_worker(self):
        return True

    def dispatch(self, run):
        pass


@contextmanager
def served(context):
    """The page's address, for a real browser."""
    server = make_server("127.0.0.1", 0, create_app(context, TOKEN), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()


class Visitor:
    def __init__(self, context):
        app = create_app(context, TOKEN)
        app.testing, app.jinja_env.bytecode_cache = True, _COMPILED
        self.client = app.test_client()
        self.open(f"/?token={TOKEN}")

    def open(self, address):
        return self._show(self.client.get(address, follow_redirects=True))

    def follow(self, label):
        return self.open(urljoin(self.address, self._labelled("a", label, self.page).get("href")))

    def press(self, label, within=None, **typed):
        button = self._labelled("button", label, self.page if within is None else within)
        form = next(button.iterancestors("form"))
        values = dict(form.form_values()) | typed
        if button.get("name"):
            values[button.get("name")] = button.get("value")
        address = urljoin(self.address, button.get("formaction", form.get("action")))
        options = {"follow_redirects": True, "headers": {"Referer": self.address}}
        if form.method == "POST":
            return self._show(self.client.post(address, data=values, **options))
        return self._show(self.client.get(address, query_string=values, **options))

    def part(self, name):
        return self.page.get_element_by_id(name)

    @property
    def text(self):
        return " ".join(self.page.text_content().split())

    def _labelled(self, tag, label, within):
        found = [each for each in within.iter(tag) if label in each.text_content()]
        assert found, f"no {label!r} in: {self.text}"
        return found[0]

    def _show(self, response):
        with response:
            if response.mimetype == "text/html":
                self.address, self.page = response.request.url, lxml.html.fromstring(response.text)
            response.get_data()
        return response
