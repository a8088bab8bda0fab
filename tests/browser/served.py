"""A `sidegate serve` process on free ports, and what an agent or a script does with it."""

import json
import os
import re
import subprocess
import time
import urllib.request
from pathlib import Path
from typing import Any

BINARY = os.environ.get(
    "SIDEGATE_BIN", str(Path(__file__).parents[2] / "target/debug/sidegate")
)
POLICY = """
name: coding
patterns:
  "tool:payments.*": allow
  "bash:git status *": allow
  "bash:rm *": deny
  "tool:payments.refund": {action: deny, observe: true}
"""


class Served:
    def __init__(self, home: Path) -> None:
        (home / "policy.yaml").write_text(POLICY)
        self.home = home
        command = [BINARY, "serve", "--policy", "policy.yaml", "--data", "data"]
        for flag in ["--listen", "--ops-listen", "--control-listen"]:
            command += [flag, "127.0.0.1:0"]
        self.process = subprocess.Popen(
            command,
            cwd=home,
            env={"HOME": str(home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout
        welcome = ""
        while "sidegate status" not in welcome:
            line = self.process.stdout.readline()
            assert line, f"serve ended after: {welcome}"
            welcome += line
        # `serve` prints a sign-in link only to a terminal.
        self.link = subprocess.check_output(
            [BINARY, "dashboard", "--data", "data"],
            cwd=home,
            env={"HOME": str(home)},
            text=True,
        ).strip()
        self.url = self.link.split("/ui/")[0]
        self.sidecar = re.findall(r"--sidecar (\S+)", welcome)[0]
        self.token = (home / "data/admin.key").read_text().strip()

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()

    def rest(self, method: str, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self.token}"}
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request
        ) as answer:
            return json.load(answer)

    def decide(self, call: str, *flags: str, agent: str = "bot") -> str:
        """The sidecar's verdict. The call is judged, never run."""
        command = [
            BINARY,
            "check",
            call,
            "--agent",
            agent,
            "--sidecar",
            self.sidecar,
            "--json",
        ]
        ran = subprocess.run(
            [*command, *flags],
            env={"HOME": str(self.home)},
            capture_output=True,
            check=False,
        )
        assert ran.stdout, ran.stderr
        return str(json.loads(ran.stdout)["verdict"])

    def comes_to(self, verdict: str, call: str) -> None:
        deadline = time.monotonic() + 30
        while (found := self.decide(call)) != verdict:
            assert time.monotonic() < deadline, f"{call} is still {found}"
