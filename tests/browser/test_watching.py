"""The live pages: the inbox, the journal and the search for agents."""

import json

from playwright.sync_api import Page, expect
from served import Served


def test_a_pattern_is_edited_approved_and_revoked_on_a_phone(
    page: Page, served: Served
) -> None:
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("link", name="Approvals").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    call = "bash:make build " + "x" * 300
    assert served.decide(call) == "ask"
    page.get_by_label("Always").check()
    pattern = page.get_by_label("Pattern", exact=True)
    expect(pattern).to_have_value(f"{call} *")
    pattern.fill("bash:make *")
    pattern.press("Enter")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert (
        served.rest("GET", "/api/v1/beta/approvals")["approvals"][0]["status"]
        == "pending"
    )
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".cover")).to_contain_text("It covers bash:make *")
    served.comes_to("allow", "bash:make test")

    page.get_by_role("link", name="Remembered").click()
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("No remembered answers")).to_be_visible()
    served.comes_to("ask", "bash:make lint")


def test_the_inbox_keeps_focus_typing_and_the_place_of_buttons(
    page: Page, served: Served
) -> None:
    page.set_viewport_size({"width": 1280, "height": 1200})
    assert served.decide("bash:make one") == served.decide("bash:make two") == "ask"
    page.get_by_role("link", name="Approvals").click()
    cards = page.locator(".request")
    comment, deny = (
        cards.nth(1).get_by_label("Comment"),
        cards.nth(1).get_by_text("Deny"),
    )
    comment.fill("not tod")
    deny.hover()
    place = deny.bounding_box()

    first = served.rest("GET", "/api/v1/beta/approvals")["approvals"][-1]["id"]
    served.rest("POST", f"/api/v1/beta/approvals/{first}/approve")
    assert served.decide("bash:make three") == "ask"
    expect(cards).to_have_count(3)
    expect(cards.first.get_by_text("No longer waiting")).to_be_visible()
    assert deny.bounding_box() == place
    page.keyboard.type("ay")
    deny.click()
    expect(cards.nth(1)).to_contain_text("not today")
    assert served.decide("bash:make two") == "deny"
    page.mouse.move(0, 0)
    expect(cards).to_have_count(1)
    expect(page).to_have_title("(1) Approvals · Sidegate")


def test_an_agents_text_stays_text_and_hides_nothing(
    page: Page, served: Served
) -> None:
    markup = "<img src=x onerror=alert(1)>"
    script = f"echo '{markup}' \u202e\x1b[2K" + "\n" * 40 + "the last line"
    arguments = json.dumps({"script": script, markup: 10**25})
    assert (
        served.decide(markup, "--args", arguments, "--session", markup, agent=markup)
        == "ask"
    )
    for section in ["Approvals", "Journal"]:
        page.get_by_role("link", name=section).first.click()
        if section == "Journal":
            page.locator(".glimpse").click()
        shown = page.locator(".arguments")
        expect(shown.locator("mark")).to_have_text([r"\u{202e}\u{1b}"])
        for text in [markup, "the last line", "41 lines", str(10**25)]:
            expect(shown).to_contain_text(text)
        assert shown.locator(".string").evaluate(
            "it => it.scrollHeight <= it.clientHeight"
        )
        expect(page.locator("main img")).to_have_count(0)


def test_the_journal_follows_its_filter_and_explains_an_entry(
    page: Page, served: Served
) -> None:
    page.get_by_role("link", name="Journal").click()
    assert (served.decide("payments.list"), served.decide("bash:rm old")) == (
        "allow",
        "deny",
    )
    rows = page.locator(".decisions tbody tr")
    expect(rows).to_have_count(2)
    page.keyboard.press("/")
    page.keyboard.type("bo*")
    page.get_by_label("Verdict", exact=False).first.select_option("deny")
    expect(rows).to_have_count(1)
    assert served.decide("bash:rm new") == "deny"
    expect(rows).to_contain_text(["rm new", "rm old"])
    expect(page.get_by_label("Agent")).to_be_focused()
    expect(page.locator(".totals .deny strong")).to_have_text("2")
    page.get_by_role("link", name="rm new").click()
    expect(page.locator(".facts").first).to_contain_text("coding / bash:rm *")
    page.go_back()
    expect(page.get_by_label("Agent")).to_have_value("bo*")


def test_agents_are_paged_and_searched_from_the_keyboard(
    page: Page, served: Served
) -> None:
    for number in range(60):
        served.rest(
            "PUT", f"/v1/agents/a{number:02}/permissions", {"allow": [], "deny": []}
        )
    page.reload()
    page.get_by_role("link", name="Next page").press("Enter")
    expect(page.locator("tbody tr")).to_have_count(10)
    page.keyboard.press("/")
    page.keyboard.type("A07")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="a07")).to_be_focused()
