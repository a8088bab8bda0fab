"""Times the hook, the MCP proxy and the Python client against their floors, in one run.

Usage: uv run --with ./clients/python tests/bench/adapters.py target/release/sidegate

Contenders take turns call by call, so that noise hits them alike, and every answer is checked.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import grpc

from sidegate import Client
from sidegate.v1 import decision_pb2 as pb

Contenders = dict[str, Callable[[int], object]]

POLICY = """
rules:
  - {command: rm *, action: deny}
  - {file_path: /etc/*, action: deny}
  - {tool: transfer, action: deny}
"""
ECHO_SERVER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {}}), flush=True)
"""
METHOD = "/sidegate.v1.DecisionService/Decide"
CODEC = (pb.DecideRequest.SerializeToString, pb.DecideResponse.FromString)
AUTHORITY = [("grpc.default_authority", "localhost")]


def medians(rounds: int, contenders: Contenders) -> list[float]:
    """Prints and returns each contender's median, in microseconds."""
    times: dict[str, list[int]] = {name: [] for name in contenders}
    for turn in range(rounds):
        for name, contender in contenders.items():
            started = time.perf_counter_ns()
            right = contender(turn)
            times[name].append(time.perf_counter_ns() - started)
            assert right, f"{name} gave a wrong answer"
    found = [statistics.median(each) / 1000 for each in times.values()]
    for name, median in zip(times, found, strict=True):
        print(f"  {name:<44}{median:8.0f} µs")
    return found


@contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[bytes]]:
    pipes = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
    }
    with subprocess.Popen(command, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def bare_call(channel: grpc.Channel, tool: str, arguments: dict[str, object]) -> Callable:
    """What a generated stub does."""
    decide = channel.unary_unary(METHOD, *CODEC, _registered_method=True)
    return lambda: decide(pb.DecideRequest(tool=tool, arguments_json=json.dumps(arguments)))


def time_hook(binary: str, address: str) -> None:
    def run(command: list[str], turn: int) -> bool:
        tool_input = {"command": f"git log -{turn} | grep fix > notes.txt"}
        event = json.dumps({"tool_name": "Bash", "tool_input": tool_input, "cwd": os.getcwd()})
        ran = subprocess.run(command, input=event.encode(), capture_output=True, check=True)
        return not ran.stdout

    def connect(_: int) -> bool:
        options = [*AUTHORITY, ("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(address, options) as channel:
            return bare_call(channel, "search", {})().verdict == pb.VERDICT_ALLOW

    hook = [binary, "hook", "claude-code", "--sidecar", address]
    true, connection, ours = medians(
        300,
        {
            "/bin/true": lambda turn: run(["/bin/true"], turn),
            "a new gRPC connection and one call": connect,
            "sidegate hook": lambda turn: run(hook, turn),
        },
    )
    print(f"hook: {ours / (3 * true + connection):.2f} of 3x /bin/true plus a connection\n")


def time_proxy(binary: str, address: str) -> None:
    def calling(server: subprocess.Popen[bytes]) -> Callable[[int], bool]:
        def call(turn: int) -> bool:
            params = {"name": "read_file", "arguments": {"path": f"src/{turn}.rs"}}
            request = {
                "jsonrpc": "2.0",
                "id": turn,
                "method": "tools/call",
                "params": params,
            }
            server.stdin.write(json.dumps(request).encode() + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())["result"] == {}

        return call

    server = [sys.executable, "-c", ECHO_SERVER]
    with ExitStack() as started:
        direct = started.enter_context(running(*server))
        proxy = started.enter_context(running(binary, "mcp", "--sidecar", address, "--", *server))
        floor, ours = medians(
            3000,
            {
                "tools/call, direct": calling(direct),
                "through sidegate mcp": calling(proxy),
            },
        )
    print(f"proxy: adds {ours - floor:.0f} µs\n")


def time_client(address: str, tool: str, arguments: dict[str, object]) -> None:
    with (
        grpc.insecure_channel(address, AUTHORITY) as channel,
        Client(address) as client,
    ):
        bare = bare_call(channel, tool, arguments)
        floor, ours = medians(
            5000,
            {
                "bare grpcio": lambda _: bare().verdict == pb.VERDICT_ALLOW,
                "Client.decide": lambda _: client.decide(tool, arguments),
            },
        )
    print(f"Python client, {tool}: {ours / floor:.2f}x\n")


def time_async_client(address: str, tool: str, arguments: dict[str, object]) -> None:
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    channel = grpc.aio.insecure_channel(address, AUTHORITY)
    bare, run = bare_call(channel, tool, arguments), loop.run_until_complete
    with Client(address) as client:
        floor, ours = medians(
            3000,
            {
                "bare grpc.aio": lambda _: run(bare()).verdict == pb.VERDICT_ALLOW,
                "Client.adecide": lambda _: run(client.adecide(tool, arguments)),
            },
        )
    run(channel.close())
    print(f"Python client, async: {ours / floor:.2f}x")


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        address = f"unix:{folder}/socket"
        Path(folder, "policy.yaml").write_text(POLICY)
        files = ["--policy", f"{folder}/policy.yaml", "--data", f"{folder}/data"]
        with running(
            binary,
            "sidecar",
            *files,
            "--listen",
            address,
            "--ops-listen",
            "127.0.0.1:0",
        ):
            with grpc.insecure_channel(address, AUTHORITY) as channel:
                grpc.channel_ready_future(channel).result(30)
            time_hook(binary, address)
            time_proxy(binary, address)
            time_client(address, "refund", {"order": "A-17", "amount": 250})
            time_client(address, "read_file", {"path": "src/cli/mod.rs"})
            time_async_client(address, "refund", {"order": "A-17", "amount": 250})


if __name__ == "__main__":
    main(*sys.argv[1:])
