"""Tries each limit at its edge and just past it, and awkward shapes within the limits.

Usage: uv run --with ./clients/python tests/bench/limits.py target/release/sidegate [REGEX]

Each input goes through every interface that takes it, under a cap on memory and time. A row gives
the processor time and peak memory of each process concerned. REGEX picks rows by their
`INPUT, INTERFACE`. It needs `prlimit` and GNU `time`, and exits 1 if an answer is wrong.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

import grpc

from sidegate import Client
from sidegate.v1 import decision_pb2 as pb

KIB, MIB = 1 << 10, 1 << 20
SECONDS = 300
CAP = ["prlimit", f"--data={8 << 30}", f"--cpu={SECONDS}"]
TOKEN = "an-admin-token-that-is-only-for-trying-limits"
POLICY = """
rules:
  - {command: rm *, action: deny}
  - {file_path: /etc/*, action: deny}
  - {tool: sum, when: 'args.a.exists(x, x > 0)', action: deny}
"""
ECHO_SERVER = """
import json, sys
for line in sys.stdin:
    print('{"jsonrpc": "2.0", "id": 1, "result": {}}', flush=True)
"""


@dataclass
class Call:
    name: str
    tool: str
    arguments: str
    refusal: str = ""
    """The limit, or other text, that a refusal must name. Empty where the input is within the limits."""


@dataclass
class File:
    name: str
    text: Callable[[], str]
    refusal: str = ""


def filled(size: int, part: str, between: str = "") -> str:
    """As many parts as fit, with a new number in place of each `#`."""
    if "#" not in part:
        return between.join([part] * (size // len((part + between).encode())))
    parts = (part.replace("#", f"{number:07}") for number in count())
    return between.join(islice(parts, size // len((part.replace("#", "0" * 7) + between).encode())))


def shell(name: str, command: str, refusal: str = "") -> Call:
    return Call(f"shell: {name}", "bash", json.dumps({"command": command}), refusal)


def calls() -> Iterator[Call]:
    # The rest of a request takes some room.
    room = 4 * MIB - KIB
    for past in (0, 1):
        size = 4 * MIB if past else room
        yield Call(f"request of {size} B", "t", json.dumps({"a": "x" * size}), past * "4194304")
        yield Call(f"name of {512 + past} B", "é" * 256 + past * "x", "{}", past * "512")
        nested = '{"a":' * (128 + past) + "1" + "}" * (128 + past)
        yield Call(f"JSON {128 + past} deep", "t", nested, past * "128")
        yield shell(f"{MIB + past} B", "echo " + "x" * (MIB - 5 + past), past * "1048576")
        yield shell(f"{64 + past} deep", "( " * (64 + past) + "a" + " )" * (64 + past), past * "64")
        yield shell(f"{10_000 + past} words", f"echo {{1..{10_000 + past}}}", past * "10000")
        steps = json.dumps({"a": [0] * (100_000 + past)})
        yield Call(f"condition of {100_000 + past} steps", "sum", steps, past * "100000")
    yield shell("many options, then many files", "grep" + " -ea" * 100_000 + " f" * 100_000)
    for part in ("0", "[]", "{}", '""', '"\\n"', "1e9", '{"a":0}'):
        yield Call(f"JSON: 4 MiB of {part}", "t", f'{{"a":[{filled(room, part, ",")}]}}')
    yield Call("JSON: 4 MiB of keys", "t", "{" + filled(room, '"#":0', ",") + "}")
    yield Call("JSON: 4 MiB of token=", "t", json.dumps({"a": filled(room, "token=")}))
    yield Call("JSON: 2 MiB of [", "t", '{"a":' + "[" * MIB + "]" * MIB + "}", "128")
    for part in ("a/", "../", "a/../", "*", "{a,b}"):
        yield Call(f"path: 1 MiB of {part}", "read", json.dumps({"path": filled(MIB, part)}))
    for name, part in (("short", '"#"'), ("deep", f'"#{"/a" * 1900}"')):
        paths = f'{{"paths":[{filled(MIB, part, ",")}]}}'
        yield Call(f"path: 1 MiB of {name} ones", "read_multiple_files", paths)
    yield Call("URL: 1 MiB of é.", "fetch", json.dumps({"url": "https://" + filled(MIB, "é.")}))
    for part in (
        "a;",
        "a|",
        "a&&",
        "a\n",
        "A=1 ",
        "$(a) ",
        "`a` ",
        "$a",
        "'a'",
        "cat f#;",
        "a>f#;",
    ):
        yield shell(f"1 MiB of {part!r}", filled(MIB - 1, part) + "a")
    for part in ("f(){ a;};", "cat<<E\nE\n", "if a;then b;fi;", "sh -c a;", "curl h#;", "rm a;"):
        yield shell(f"1 MiB of {part!r}", filled(MIB, part))
    for start, part in (("psql ", "a?host="), ("tmux ", "a \\; "), ("mpirun ", "a : ")):
        yield shell(f"1 MiB of {start + part!r}", start + filled(MIB - len(start), part))
    variables = "x=" + "a" * 8000 + ";" + "".join(f"v{each}=$x;" for each in range(100))
    for part in ("y=1;", ": ${#x};", "IFS=$x;: $x;"):
        start = "f(){ :;};" + variables
        script = start + filled(MIB - len(start), part)
        yield shell(f"1 MiB of {part!r} after variables", script, "limit of")
    for part in ("sudo ", "sudo -x a ", "setarch ", "$(", "{a,b}", "eval ", "${a:-"):
        yield shell(f"1 MiB of {part!r}", filled(MIB, part), "limit of")


def agents(number: int, agent: str = "{}") -> str:
    return '{"agents":{' + ",".join(f'"a{each}":{agent}' for each in range(number)) + "}}"


def rules(number: int, field: str, text: str) -> str:
    each = ({field: text.replace("#", str(each)), "action": "deny"} for each in range(number))
    return json.dumps({"rules": list(each)})


def lists(entries: int, tool: str = "tool#") -> str:
    tools = [{"tool": tool.replace("#", str(each))} for each in range(entries)]
    return json.dumps({"allow": tools, "deny": []}, separators=(",", ":"))


def edges(past: int) -> Iterator[File]:
    def edge(name: str, limit: int, text: Callable[[int], str]) -> File:
        return File(f"{limit + past} {name}.json", lambda: text(limit + past), past * str(limit))

    yield edge("list entries", 100, lambda n: agents(1, lists(n)))
    yield edge("B name", 512, lambda n: json.dumps({"agents": {"é" * 256 + "x" * (n - 512): {}}}))
    yield edge("B pattern", 4096, lambda n: rules(1, "file_path", "*a" * 2048 + "x" * (n - 4096)))
    yield edge("B condition", 4096, lambda n: rules(1, "when", f'tool == "{"x" * (n - 10)}"'))
    yield edge(
        "deep condition", 64, lambda n: rules(1, "when", "tool" + ".trim()" * (n - 1) + ' == ""')
    )
    yield edge("rules", 100_000, lambda n: rules(n, "command", "tool# run *"))
    yield edge("agents", 1_000_000, agents)
    yield edge("B file", 256 * MIB, lambda n: agents(140_000, lists(100)).ljust(n))


def files() -> Iterator[File]:
    yield from edges(0)
    yield from edges(1)
    for field, text in [
        ("file_path", "/srv/#/*"),
        ("file_path", "*/[a-z]#/*.{rs,py}"),
        ("network_host", "*.h#.example"),
        ("when", "args.a > #"),
    ]:
        yield File(f"100000 rules like {text}.json", lambda f=field, t=text: rules(100_000, f, t))
    yield File("1000 regexes.json", lambda: rules(1000, "when", r'tool.matches(r"^\w+#$")'))
    yield File("100000 patterns.yaml", lambda: "patterns:\n" + yaml(100_000, '"bash:t# *": allow'))
    yield File("10000 agent patterns.yaml", lambda: "agents:\n" + yaml(10_000, "t#-*: {}"))
    yield File("1000000 agents.yaml", lambda: "agents:\n" + yaml(1_000_000, "a#: {}"))
    yield File("32 MiB in one line.yaml", lambda: agents(17_000, lists(100)))
    yield File("256 MiB.yaml", lambda: "agents:\n" + yaml(140_000, f"a#: {lists(100)}"))
    aliased = f"agents:\n  first: &shared {lists(100)}\n"
    yield File("1000 aliases.yaml", lambda: aliased + yaml(1000, "a#: *shared"))
    yield File("100000 aliases.yaml", lambda: aliased + yaml(100_000, "a#: *shared"), "a million")
    yield File("100000 faults in one line.json", lambda: rules(100_000, "when", "("), "compile")


def yaml(lines: int, line: str) -> str:
    return "".join(f"  {line.replace('#', str(each))}\n" for each in range(lines))


class Trial:
    """A `sidegate serve` in a folder of its own, and the ways to reach it."""

    def __init__(self, binary: str, folder: Path, server: subprocess.Popen[str]) -> None:
        self.binary, self.folder, self.server = binary, folder, server
        welcome = "".join(islice(server.stdout, 5))
        self.sidecar, self.control = re.findall(r"127\.0\.0\.1:\d+", welcome)[:2]
        self.costs: list[str] = []

    def run(self, *arguments: str, given: str = "") -> str:
        cost = self.folder / "cost"
        timed = ["/usr/bin/time", "-o", cost, "-f", "%U %S %M", *CAP, self.binary, *arguments]
        environment = {"SIDEGATE_SIDECAR": self.sidecar, "SIDEGATE_CONTROL": self.control}
        ran = subprocess.run(
            timed,
            check=False,
            input=given,
            text=True,
            capture_output=True,
            cwd=self.folder,
            env={**os.environ, **environment, "SIDEGATE_TOKEN": TOKEN},
        )
        user, system, peak = cost.read_text().split()[-3:]
        self.costs.append(f"command {float(user) + float(system):.2f} s, {int(peak) >> 10} MiB")
        failure = "" if ran.returncode in (0, 3, 4) else "FAILED "
        return failure + ran.stderr + ran.stdout

    def rest(self, method: str, path: str, body: str = "") -> str:
        headers = {"Authorization": f"Bearer {TOKEN}"}
        url = f"http://{self.control}{path}"
        request = urllib.request.Request(url, body.encode() or None, headers, method=method)
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return opener.open(request, timeout=SECONDS).read().decode()
        except urllib.error.HTTPError as error:
            return f"FAILED {error.read().decode()}"

    def grpc(self, method: str, request: Any) -> str:
        with grpc.insecure_channel(self.sidecar) as channel:
            call = channel.unary_unary(f"/sidegate.v1.DecisionService/{method}")
            try:
                return call(request.SerializeToString(), SECONDS).decode(errors="replace")
            except grpc.RpcError as error:
                return f"FAILED {error.details()}"

    def hook(self, event: str) -> str:
        return self.run("hook", "claude-code", given=event)

    def mcp(self, message: str) -> str:
        server = [sys.executable, "-c", ECHO_SERVER]
        answer = self.run("mcp", "--wait=0s", "--", *server, given=message)
        return "FAILED " * ('"error"' in answer or "no answer from" in answer) + answer

    def python(self, call: Call) -> str:
        started = time.process_time()
        with Client(self.sidecar, cwd=self.folder, timeout=SECONDS) as client:
            decision = client.decide(call.tool, call.arguments, local_prompt=True)
        self.costs.append(f"client {time.process_time() - started:.2f} s")
        return "FAILED " * (decision.source == "unavailable") + decision.reason

    def server_seconds(self) -> float:
        fields = Path(f"/proc/{self.server.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def report(self, name: str, way: str, attempt: "Attempt", refusal: str) -> bool:
        before = self.server_seconds()
        try:
            answer = attempt(self)
        except OSError as error:
            answer = f"FAILED {error}"
        with suppress(IndexError):
            status = Path(f"/proc/{self.server.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) >> 10
            self.costs.append(f"serve {self.server_seconds() - before:.2f} s, {peak} MiB")
        if refusal.isdigit():
            # Sizes are named in either unit.
            named = f"{refusal}|{int(refusal) >> 20} MiB"
            right = re.search(rf"(limit|most|budget|from 1 to)\D*({named})", answer)
        elif refusal:
            right = refusal in answer
        else:
            right = not answer.startswith("FAILED") and "limit of" not in answer
        outcome = ("refused" if refusal else "accepted") if right else f"WRONG: {answer[:300]!r}"
        print(
            f"| {name.replace('|', '¦')} | {way} | {outcome} | {'; '.join(self.costs)} |",
            flush=True,
        )
        return bool(right)


@contextmanager
def trial(binary: str, policy: str) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "policy.yaml").write_text(policy)
        ports = [f"--{name}listen=127.0.0.1:0" for name in ("", "control-", "ops-")]
        command = [*CAP, binary, "serve", "--data=data", "--policy=policy.yaml", *ports]
        environment = {**os.environ, "SIDEGATE_ADMIN_TOKEN": TOKEN}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes) as server:
            try:
                yield Trial(binary, Path(folder), server)
            finally:
                server.kill()


Attempt = Callable[[Trial], str]


def ways_to_call(call: Call) -> dict[str, Attempt]:
    tool, arguments = json.dumps(call.tool), call.arguments
    params = f'{{"name":{tool},"arguments":{arguments}}}'
    fields = {"tool": call.tool, "arguments_json": arguments, "cwd": "/ws"}
    ways: dict[str, Attempt] = {
        "gRPC": lambda at: at.grpc("Decide", pb.DecideRequest(**fields, local_prompt=True)),
        "hook": lambda at: at.hook(f'{{"tool_name":{tool},"tool_input":{arguments}}}'),
        "Python": lambda at: at.python(call),
    }
    # A failed condition asks, and the proxy then holds the call.
    if not (call.tool == "sum" and call.refusal):
        ways["MCP"] = lambda at: at.mcp(f'{{"id":1,"method":"tools/call","params":{params}}}')
    # Quoting makes the arguments longer, and the kernel limits a command line.
    if call.refusal or len(json.dumps(fields)) <= 4 * MIB:
        ways["REST"] = lambda at: at.rest("POST", "/v1/explain", json.dumps(fields))
    if len(arguments) < 100 * KIB:
        ways["check"] = lambda at: at.run("check", call.tool, "--args", arguments)
    return ways


def ways_to_load(file: File) -> dict[str, Attempt]:
    def written(at: Trial) -> str:
        path = (at.folder / "file").with_suffix(Path(file.name).suffix)
        path.write_text(file.text())
        return path.name

    ways: dict[str, Attempt] = {
        "validate": lambda at: at.run("validate", written(at)),
        "apply": lambda at: at.run("apply", written(at), "--wait", f"{SECONDS}s"),
    }
    # `apply` goes through REST, but refuses some files before it sends them.
    if file.refusal and file.name.endswith(".json"):
        ways["REST"] = lambda at: at.rest("PUT", "/v1/files/file", file.text())
    return ways


def others() -> Iterator[tuple[str, str, int, Callable[[int, Trial], str]]]:
    """Limits that one interface has. Each attempt takes the size to try."""
    event, ping = '{"tool_name":"t","tool_input":{}}', '{"id":1,"method":"ping"}'
    lists_path, open_lists = "/v1/agents/a/permissions", lists(0)

    def batch(size: int, at: Trial) -> str:
        requests = [pb.DecideRequest(tool="t")] * size
        return at.grpc("DecideBatch", pb.DecideBatchRequest(requests=requests))

    def tools(size: int, at: Trial) -> str:
        names = [pb.Tool(name=f"t{each}") for each in range(size)]
        return at.grpc("FilterTools", pb.FilterToolsRequest(tools=names))

    yield "calls in a batch", "gRPC", 10_000, batch
    yield "tools to filter", "gRPC", 100_000, tools
    yield "B hook event", "hook", 8 * MIB, lambda n, at: at.hook(event.ljust(n))
    yield "B MCP message", "MCP", 64 * MIB, lambda n, at: at.mcp(ping.rjust(n) + "\n")
    yield "B body", "REST", 4 * MIB, lambda n, at: at.rest("PUT", lists_path, open_lists.ljust(n))
    yield "list entries", "REST", 100, lambda n, at: at.rest("PUT", lists_path, lists(n))
    yield "in a page", "REST", 10_000, lambda n, at: at.rest("GET", f"/v1/agents?limit={n}")
    yield "s wait", "CLI", 300, lambda n, at: at.run("agents", "release", "a", f"--wait={n}s")
    yield "B name", "CLI", 512, lambda n, at: at.run("agents", "quarantine", "a" * n)
    yield "B pattern", "CLI", 4096, lambda n, at: at.run("permissions", "deny", "a" * n)


def rows() -> Iterator[tuple[str, str, Attempt, str, str]]:
    """The input, the interface, the attempt, the refusal, and the policy to start with."""
    for what, way, limit, attempt in others():
        for size, refusal in ((limit, ""), (limit + 1, str(limit))):
            yield f"{size} {what}", way, partial(attempt, size), refusal, "{}"
    for call in calls():
        for way, attempt in ways_to_call(call).items():
            yield call.name, way, attempt, call.refusal, POLICY
    for file in files():
        for way, attempt in ways_to_load(file).items():
            yield file.name, way, attempt, file.refusal, "{}"


def main(binary: str, wanted: str = "") -> None:
    results = []
    print("| Input | Through | Answer | Cost |\n|---|---|---|---|")
    for name, way, attempt, refusal, policy in rows():
        if re.search(wanted, f"{name}, {way}"):
            with trial(os.path.abspath(binary), policy) as at:
                results.append(at.report(name, way, attempt, refusal))
    print(f"{sum(results)} passed, {results.count(False)} failed")
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main(*sys.argv[1:])
