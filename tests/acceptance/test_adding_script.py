"""Dropping chapters and going Back in a real browser, in Russian, with no workers."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from config.settings import Settings
from orchestrator.review.app import create_app
from tests.support.desk import Desk
from tests.support.page import TOKEN, Idle

DROP = """(element, number) => {
  const dataTransfer = new DataTransfer();
  const text = `第${number}章 山路\\n林风第${number}次上山。`;
  dataTransfer.items.add(new File([text], `${number}.txt`));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def site(tmp_path):
    desk = Desk(tmp_path)
    desk.translate(["第1章 山路", "林风走上山路。"])
    app = create_app(Idle(desk.store, Settings()), TOKEN)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


def test_dropped_chapters_start_with_the_budget_that_was_typed(page, site):
    page.goto(f"{site}/language/ru")
    page.goto(f"{site}/books/1/add?token={TOKEN}")
    for number in (3, 2):
        page.locator("h1").evaluate(DROP, number)
    page.get_by_role("button", name="Показать смету").click()
    expect(page.locator(".lead")).to_contain_text("2 главы")
    budget = page.get_by_label("Лимит")
    budget.fill("0,07")
    page.goto(site)
    page.go_back()
    expect(budget).to_have_value("0,07")
    budget.press("Enter")
    expect(page.locator("#progress")).to_contain_text("из 0,07 $")
