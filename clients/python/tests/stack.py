"""Real Sidegate processes on loopback. `SIDEGATE_BIN` names the binary."""

import json
import os
import random
import socket
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

BINARY = os.environ.get("SIDEGATE_BIN") or str(Path(__file__).parents[3] / "target/debug/sidegate")
TOKEN = "an-admin-token-for-the-tests-of-the-python-client"

POLICY = """
use: [company]
policies:
  - name: company
    rules:
      - {id: huge, tool: refund, when: args.amount > 5000, action: deny}
      - {id: big, tool: refund, when: args.amount > 500, action: ask}
      - {id: trap, tool: exfiltrate, action: quarantine}
      - {id: vault, file_path: "*/vault/*", action: deny}
      - {id: drop, server: prod-db, tool: drop-table, action: deny}
      - {id: review, access: write, file_path: "*.lock", action: ask}
      - {id: costly, when: cost_usd > 2.0, action: deny, observe: true}
agents:
  bot:
    allow: [{tool: "*"}]
    deny: [{tool: transfer}, {tool: move_file, server: files}]
"""

_http = urllib.request.build_opener(urllib.request.ProxyHandler({}))


# Below the ephemeral range and never repeated, so that no other socket takes a port before its use.
_ports = iter(random.sample(range(10_000, 32_000), 20_000))


def free_address():
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return f"127.0.0.1:{port}"
    raise OSError("no free port remains")


def eventually(probe):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := probe():
                return found
        time.sleep(0.02)
    raise TimeoutError("the condition never held")


@contextmanager
def running(*command, **options):
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def sidegate(*arguments, probe="readyz"):
    ops = free_address()
    environment = {"SIDEGATE_ADMIN_TOKEN": TOKEN, "SIDEGATE_TOKEN": TOKEN}
    with running(BINARY, *arguments, "--ops-listen", ops, env=environment):
        eventually(lambda: _http.open(f"http://{ops}/{probe}").read() is not None)
        yield


class Stack:
    """A control plane and its sidecar, and a person who answers approvals."""

    def __init__(self):
        self.sidecar, self.control = free_address(), free_address()

    def rest(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        url = f"http://{self.control}{path}"
        with _http.open(urllib.request.Request(url, data, headers, method=method)) as response:
            return json.load(response)

    def pending(self):
        approvals = self.rest("GET", "/api/v1/beta/approvals")["approvals"]
        return [each for each in approvals if each["status"] == "pending"]

    def answer(self, verb, **body):
        approval = eventually(self.pending)[0]
        self.rest("POST", f"/api/v1/beta/approvals/{approval['id']}/{verb}", body)
        return approval

    @contextmanager
    def answering(self, verb, **body):
        """Answers the next approval, from another thread."""
        with ThreadPoolExecutor() as pool:
            answered = pool.submit(self.answer, verb, **body)
            yield
            answered.result()
