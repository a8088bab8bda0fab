"""Edits in the browser, each followed to the sidecar's verdict."""

from playwright.sync_api import Page, expect
from served import Served


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def test_closing_an_agent_is_previewed_confirmed_and_enforced(
    page: Page, served: Served
) -> None:
    assert (
        served.decide("payments.list") == served.decide("payments.transfer") == "allow"
    )
    page.goto("/ui/agent?name=bot")
    expect(page.locator(".decisions tbody tr")).to_have_count(2)
    page.get_by_label("Tool to allow").fill("payments.typo")
    page.keyboard.press("Enter")
    expect(page.get_by_text("2 of 2 recent calls would change verdict")).to_be_visible()

    page.get_by_label("Tool to allow").fill("payments.list")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    press(page, "Review changes")
    expect(page.get_by_text("This closes bot")).to_be_visible()
    expect(page.locator(".effect li")).to_contain_text(["payments.transfer"])
    assert served.decide("payments.transfer") == "allow"
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved the agent bot")
    expect(page.locator("#sidecars")).to_contain_text("current")
    assert (served.decide("payments.list"), served.decide("payments.transfer")) == (
        "allow",
        "deny",
    )

    page.get_by_label("Remove this entry").first.click()
    press(page, "Review changes")
    expect(page.get_by_text("This opens bot")).to_be_visible()


def test_a_concurrent_edit_is_caught_and_the_typing_is_kept(
    page: Page, served: Served
) -> None:
    page.goto("/ui/agent?name=bot")
    page.get_by_label("Tool to allow").fill("payments.mine")
    press(page, "Review changes")
    expect(page.get_by_text("This closes bot")).to_be_visible()
    theirs = {"allow": [{"tool": "payments.theirs"}], "deny": []}
    served.rest("PUT", "/v1/agents/bot/permissions", theirs)
    press(page, "Save")
    expect(page.get_by_text("Someone else saved this first")).to_be_visible()
    expect(page.locator("del")).to_contain_text("payments.theirs")
    expect(page.get_by_label("Tool to allow")).to_have_value("payments.mine")
    assert served.rest("GET", "/v1/agents/bot/permissions") == theirs
    press(page, "Replace their version")
    served.comes_to("allow", "payments.mine")


def test_a_quarantine_and_its_release_leave_a_draft_alone(
    page: Page, served: Served
) -> None:
    page.goto("/ui/agent?name=bot")
    page.get_by_label("Tool to deny").fill("half-typed")
    page.get_by_label("Reason").fill("leaking data")
    press(page, "Quarantine")
    expect(page.locator("#quarantine")).to_contain_text("leaking data")
    served.comes_to("quarantine", "payments.list")
    press(page, "Release")
    expect(page.locator("#toast")).to_contain_text("Released bot")
    served.comes_to("allow", "payments.list")
    expect(page.get_by_label("Tool to deny")).to_have_value("half-typed")


def test_a_policy_is_mended_saved_restored_and_rolled_back(
    page: Page, served: Served
) -> None:
    page.get_by_role("link", name="Policies").click()
    page.get_by_role("link", name="coding").first.click()
    expect(page.get_by_role("heading", name="coding")).to_be_visible()
    page.get_by_role("link", name="Edit").click()
    editor = page.get_by_label("YAML")
    editor.fill('name: coding\npatterns:\n  "bash:rm *": alow\n')
    editor.press("Control+Enter")
    expect(page.locator(".gutter .deny")).to_have_text("3")
    page.get_by_role("button", name="line 3").click()
    page.keyboard.type("allow")
    press(page, "Review changes")
    press(page, "Save")
    served.comes_to("allow", "bash:rm notes")

    page.get_by_role("link", name="apply policy.yaml").click()
    page.get_by_role("link", name="Restore this version").click()
    press(page, "Review changes")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Saved the policy coding")
    served.comes_to("deny", "bash:rm notes")

    page.goto("/ui/commit?revision=2")
    press(page, "Review rollback")
    press(page, "Roll back 1 item")
    served.comes_to("allow", "bash:rm notes")


def test_a_call_is_tried_and_an_observed_rule_is_counted(
    page: Page, served: Served
) -> None:
    assert served.decide("payments.refund") == "allow"
    page.goto("/ui/journal")
    expect(page.locator(".decisions")).to_contain_text("payments.refund")
    page.get_by_role("link", name="Policies").click()
    expect(page.get_by_role("row", name="tool:payments.refund")).to_contain_text(
        "deny1"
    )
    page.get_by_label("Call", exact=True).fill("bash:git status && rm -rf x")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome .pill")).to_have_text("deny")
    expect(page.locator(".reasoning")).to_contain_text("bash:rm -rf x")
