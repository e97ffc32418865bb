"""The reader's script in a real browser, on a stored book, over a connection that misbehaves."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from config.settings import Settings
from orchestrator.review.app import create_app
from orchestrator.review.page_context import PageContext
from tests.support.edited_book import story_desk
from tests.support.page import TOKEN

SELECT = """(element, words) => {
  const at = element.firstChild.data.indexOf(words);
  getSelection().setBaseAndExtent(element.firstChild, at, element.firstChild, at + words.length);
}"""


@pytest.fixture
def desk(tmp_path):
    return story_desk(tmp_path)


@pytest.fixture
def chapter(desk):
    app = create_app(PageContext(desk.store, Settings()), TOKEN)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}/runs/{desk.run.id}/chapters/0"
    server.shutdown()
    server.server_close()


def test_nothing_that_is_typed_is_lost(page, desk, chapter):
    page.goto(f"{chapter}?token={TOKEN}")
    mishaps = cancelling, a_conflict, a_slow_connection, a_bad_gateway, a_new_login
    for step in (*mishaps, moving_on, selecting):
        step(page, desk)


def type_in(page, index, text):
    page.locator(f"#p{index} [data-text]").click()
    page.locator(f"#p{index} textarea").fill(text)
    return page.locator(f"#p{index} textarea")


def shows(page, index, text):
    expect(page.locator(f"#p{index} [data-text]")).to_have_text(text)


def cancelling(page, desk):
    editor = type_in(page, 1, "Моё.")
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("link", name="Cancel").click()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(editor).to_have_value("Моё.")
    page.once("dialog", lambda question: question.accept())
    editor.press("Escape")
    shows(page, 1, "Дождь лил всю ночь.")


def a_conflict(page, desk):
    editor = type_in(page, 1, "Моё.")
    desk.correct(1, "Чужое.")
    editor.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#p1 del")).to_contain_text(["Чужое"])
    editor.press("Enter")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert desk.text()[1][1] == "Чужое."
    page.get_by_role("button", name="Save mine instead").click()
    shows(page, 1, "Моё.")


def a_slow_connection(page, desk):
    def slowly(keys):
        held = []
        page.route("**/chapters/**", lambda route: held.append(route))
        for key in keys:
            page.keyboard.press(key)
        for route in held:
            route.continue_()
        page.unroute("**/chapters/**")

    editor = type_in(page, 1, "Раз")
    slowly(["Enter", ",", "Space", "j"])
    expect(page.locator("[aria-busy]")).to_have_count(0)
    expect(editor).to_have_value("Раз, j")
    assert desk.text()[1][1] == "Раз"
    slowly(["Enter", ".", "Enter"])
    shows(page, 1, "Раз, j.")

    type_in(page, 1, "Два.")
    slowly(["Enter", "j", "e", "Space", "a", "n"])
    shows(page, 1, "Два.")
    expect(page.locator("#p2 textarea")).to_have_value("На горной дороге не было ни души. an")
    page.keyboard.press("Enter")
    shows(page, 2, "На горной дороге не было ни души. an")


def a_bad_gateway(page, desk):
    editor = type_in(page, 1, "Три.")
    page.route("**/0/1", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    editor.press("Enter")
    expect(page.locator("#toast")).to_contain_text("does not answer")
    editor.press("Enter")
    shows(page, 1, "Три.")
    expect(page.locator("#toast")).to_be_hidden()


def a_new_login(page, desk):
    editor = type_in(page, 1, "Четыре.")
    page.context.clear_cookies()
    editor.press("Enter")
    expect(page.locator("#toast")).to_contain_text("log in from another tab")
    page.request.get(f"{page.url}?token={TOKEN}")
    editor.press("Enter")
    shows(page, 1, "Четыре.")


def moving_on(page, desk):
    page.locator("#p3 [data-text]").click()
    expect(page.locator("#p3 textarea")).to_be_focused()
    page.locator("#p6 [data-text]").click()
    expect(page.locator("#p3 textarea")).to_have_count(0)
    expect(page.locator("#p6 textarea")).to_be_focused()
    page.get_by_role("link", name="Join or split").click()
    page.get_by_role("button", name="Split here").click()
    expect(page.locator(".breaks .prose")).to_have_count(2)


def selecting(page, desk):
    for side, words in [("source", "茶碗"), ("target", "чашку")]:
        page.locator(f"#p4 .{side} .prose").evaluate(SELECT, words)
        expect(page.locator(f"#selection [name={side}]")).to_have_value(words)
    page.get_by_role("button", name="Add as a term").click()
    expect(page.locator("#selection")).to_contain_text("茶碗 is now чашку")
    page.get_by_role("link", name="Find and replace").click()
    expect(page.locator("input[value='чашку']:visible")).to_have_count(1)
