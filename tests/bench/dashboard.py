"""Times the dashboard's pages at a running control plane, from request to last byte.

    SIDEGATE_TOKEN=... python3 tests/bench/dashboard.py http://127.0.0.1:7420 AGENT

The token is an admin's, and AGENT is in the policy. The review that it times saves nothing.
"""

import argparse
import json
import os
import statistics
import time
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("agent")
    parser.add_argument("--runs", type=int, default=50)
    options = parser.parse_args()
    server = HTTPConnection(urlsplit(options.url).netloc)
    headers = {"Sidegate-Key": "none"}

    def fetch(page: str, fields: object = None) -> int:
        body = None if fields is None else json.dumps(fields)
        server.request("POST" if body else "GET", f"/ui/{page}", body, headers)
        answer = server.getresponse()
        text = answer.read()
        assert answer.status in (200, 409), f"{page}: {text!r}"
        if cookie := answer.headers["Set-Cookie"]:
            headers["Cookie"] = cookie.split(";")[0]
            headers["Sidegate-Key"] = answer.headers["Sidegate-Key"]
        return len(text)

    fetch("sign-in", {"token": os.environ["SIDEGATE_TOKEN"]})
    agent = quote(options.agent, safe="")
    pages = ["agents", f"agents?cursor={agent}", "agents?search=matches-nothing"]
    pages += [f"agent?name={agent}", "approvals", "journal", f"journal?agent={agent}"]
    pages += ["policies", "history", "commit?revision=1", "fleet"]
    review = {
        "name": options.agent,
        "base": "",
        "allow_tools": ["x"],
        "allow_servers": [""],
    }
    print(f"{'page':40}{'least ms':>10}{'median ms':>11}{'KiB':>6}")
    for page, fields in [
        *((page, None) for page in pages),
        ("agent/permissions", review),
    ]:
        times = []
        for _ in range(options.runs):
            started = time.perf_counter()
            size = fetch(page, fields)
            times.append((time.perf_counter() - started) * 1000)
        print(
            f"{page:40}{min(times):10.1f}{statistics.median(times):11.1f}{size >> 10:6}"
        )
    fetch("sign-out", {})


if __name__ == "__main__":
    main()
