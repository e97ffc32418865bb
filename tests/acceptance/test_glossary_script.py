"""The glossary's script in a real browser, on a stored book."""

from playwright.sync_api import expect

from tests.support.glossary_desk import GlossaryDesk
from tests.support.page import TOKEN, served
from workers.store.tables import RunState


def test_what_is_chosen_on_a_card_outlasts_approving_the_rest(page, tmp_path):
    desk = GlossaryDesk(tmp_path)
    desk.change_run(state=RunState.SIGNOFF, signoff=True)
    with served(desk.context) as site:
        page.goto(f"{site}{desk.address}/glossary?token={TOKEN}")
        alias, woman, disputed = (page.locator(f"#t{n}") for n in (2, 3, 5))
        before = desk.rows()
        alias.locator("summary").click()
        alias.get_by_role("button", name="Not a term").click()
        alias.get_by_role("button", name="Undo").click()
        expect(alias).to_contain_text("Also called")
        assert desk.rows() == before

        woman.locator("summary").click()
        woman.get_by_label("The same as").fill("Ли Фань")
        page.keyboard.press("Enter")
        woman.get_by_text("Keep them apart").click()
        woman.get_by_label("Translation").fill("???")
        disputed.get_by_label("Gender").select_option("female")
        page.get_by_role("button", name="Approve the rest and go on").click()
        expect(page.locator("#toast")).to_contain_text("must have letters")
        woman.get_by_label("Translation").fill("Нина")
        page.get_by_role("button", name="go on").click()
        page.wait_for_url(f"**{desk.address}")
    assert (desk.term("白七").gender, desk.term("苏青").target) == ("female", "Нина")
    assert desk.term("苏青").entity == "苏青"
