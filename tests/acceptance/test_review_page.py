"""The review page in a real browser."""

import zipfile

import httpx
from playwright.sync_api import expect

from orchestrator.demo.recordings import STORY
from tests.support.ports import free_port

NAME, SENTENCE = "Семёрка", "Эту строку поправили руками."


def test_a_translator_takes_the_story_from_upload_to_epub(page, machine):
    serve = machine.start("serve", "--port", free_port(), "--review-port", free_port())
    page.goto(serve.stdout.readline().split()[-1])
    page.get_by_role("link", name="Add a book").click()
    page.get_by_role("button", name="The book").set_input_files(STORY)
    page.get_by_role("button", name="See the estimate").click()
    page.get_by_role("button", name="Start").click()

    # The page moves on by itself when the run stops.
    page.get_by_role("link", name="Review the glossary").click()
    # The keys work only once the script has loaded.
    page.wait_for_url("**/glossary*")
    term = page.locator(".term").first
    term.locator("summary").press("e")
    former = term.get_by_label("Translation").input_value()
    term.get_by_label("Translation").fill(NAME)
    page.keyboard.press("Enter")
    expect(term.locator("summary")).to_contain_text("Approved")
    page.get_by_role("button", name="go on").click()

    page.get_by_role("link", name="Start reading").click()
    page.wait_for_url("**/chapters/0")
    for key in "jje":
        page.keyboard.press(key)
    page.locator("#p1").get_by_role("textbox").fill(SENTENCE)
    page.keyboard.press("Enter")
    expect(page.locator("#p1 [data-text]")).to_have_text(SENTENCE)

    page.get_by_role("link", name="Book", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="EPUB").click()
    with zipfile.ZipFile(download.value.path()) as epub:
        text = "".join(epub.read(name).decode() for name in epub.namelist() if "html" in name)
    assert SENTENCE in text
    assert NAME in text
    assert former not in text


def test_the_page_runs_alone_on_loopback_and_keeps_its_token(machine):
    port = free_port()
    first = machine.start("review", "--port", port)
    address = first.stdout.readline().split()[-1]
    assert address.startswith(f"http://127.0.0.1:{port}/?token=")
    assert (machine.folder / "home" / "review.token").stat().st_mode & 0o077 == 0
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        assert "No books yet" in browser.get(address).text
        first.terminate()
        assert machine.wait(first).status == 0
        machine.start("review", "--port", port).stdout.readline()
        assert browser.get(f"http://127.0.0.1:{port}/").status_code == 200
