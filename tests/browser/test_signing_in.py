"""Sessions, as a browser really keeps them."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import Browser, Page, expect
from served import Served


def sign_in(page: Page, token: str) -> None:
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")


def test_a_link_works_once_and_a_viewer_can_change_nothing(
    page: Page, served: Served, browser: Browser
) -> None:
    assert "#" not in page.url and page.evaluate("document.cookie") == ""
    assert served.decide("bash:make") == "ask"
    with browser.new_context(base_url=served.url) as context:
        other = context.new_page()
        other.goto(served.link)
        expect(other.get_by_text("This link has been used")).to_be_visible()
        other.goto("/ui/approvals")
        sign_in(other, served.rest("POST", "/v1/tokens", {"role": "viewer"})["token"])
        expect(other.get_by_text("An approver or an admin can answer")).to_be_visible()
        other.get_by_role("link", name="bot").click()
        expect(other.get_by_role("heading", name="Permission lists")).to_be_visible()
        expect(other.locator("main button")).to_have_count(0)


def test_a_revoked_token_ends_the_session_and_keeps_the_draft(
    page: Page, served: Served
) -> None:
    issued = served.rest("POST", "/v1/tokens", {"role": "admin"})
    page.get_by_role("button", name="Sign out").click()
    sign_in(page, issued["token"])
    page.get_by_label("Name of a new agent").fill("bot")
    page.keyboard.press("Enter")
    page.get_by_label("Tool to allow").fill("half-typed")
    served.rest("DELETE", f"/v1/tokens/{issued['id']}")
    expect(page.get_by_text("Your session has ended")).to_be_visible()
    sign_in(page, served.token)
    expect(page.get_by_label("Tool to allow")).to_be_visible()
    expect(page.get_by_label("Tool to allow")).to_have_value("half-typed")


def test_what_another_port_of_localhost_receives_opens_nothing(
    page: Page, served: Served
) -> None:
    cookies: list[str] = []

    class DevServer(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            cookies.append(self.headers.get("Cookie", ""))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), DevServer) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/ui/")
        server.shutdown()
    assert cookies[0].startswith("sidegate_")
    assert page.evaluate("localStorage.length") == 0
    headers = {"Cookie": cookies[0], "Sidegate-Key": "none"}
    assert page.request.get("/ui/policies", headers=headers).status == 401
    assert "coding" not in page.request.get("/ui/policies").text()
