"""A chapter reaches a real browser's clipboard as rich and as plain text."""

from playwright.sync_api import expect

from config.settings import Settings
from orchestrator.review.page_context import PageContext
from tests.support.edited_book import story_desk
from tests.support.page import TOKEN, served

# What a site's editor is given.
PASTED = """() => addEventListener("paste", ({ clipboardData: data }) => {
  window.pasted = [data.getData("text/html"), data.getData("text/plain")];
})"""


def pasted(page):
    page.evaluate(PASTED)
    page.keyboard.press("Control+v")
    return page.wait_for_function("window.pasted", polling=20).json_value()


def test_a_chapter_is_copied_with_or_without_a_secure_context(page, tmp_path):
    desk = story_desk(tmp_path)
    with served(PageContext(desk.store, Settings())) as address:
        page.goto(f"{address}/runs/{desk.run.id}/chapters/0?token={TOKEN}")
        page.get_by_role("link", name="Copy the chapter").click()
        expect(page.get_by_role("link", name="Copied")).to_be_visible()
        rich, plain = pasted(page)
        assert "<p>— Ты пришёл.</p>" in rich
        assert "\n— Ты пришёл.\n" in plain

        # As over plain HTTP from another machine.
        page.add_init_script("delete Navigator.prototype.clipboard; delete window.ClipboardItem")
        page.get_by_role("link", name="Next chapter").last.click()
        page.get_by_role("link", name="Copy the chapter").click()
        page.get_by_role("button", name="Copy the chapter").click()
        rich, plain = pasted(page)
        assert "<p>Вода в реке была ледяной.</p>" in rich
        assert "\nВода в реке была ледяной." in plain
