"""`sidegate mcp` between the official SDK's client and the reference filesystem server.

`MCP_FILESYSTEM_SERVER` names that server's program; `.ci/python` installs it.
"""

import asyncio
import os
import socket
import sys
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from stack import BINARY, eventually, free_address, running

LEGACY, MODERN = "2025-11-25", "2026-07-28"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault/key").write_text("secret")
    (tmp_path / "shortcut").symlink_to("vault")
    (tmp_path / "résumé.txt").write_text("hello")
    return tmp_path


@pytest.fixture
def connect(files):
    """Makes a client whose server is the proxy, in front of the files over some transport."""
    server = [os.environ["MCP_FILESYSTEM_SERVER"], str(files)]
    bridge = [sys.executable, str(Path(__file__).with_name("mcp_bridge.py"))]

    def connect(sidecar, transport, revision, **options):
        behind = ["--", *server] if transport == "direct" else ["--", *bridge, "stdio", *server]
        if transport in ("sse", "json"):
            host, port = free_address().split(":")
            cleanup.enter_context(running(*bridge, f"{transport}:{port}", *server))
            eventually(lambda: socket.create_connection((host, port)).close() is None)
            behind = ["--cwd", str(files), "--url", f"http://{host}:{port}/mcp"]
        flags = ["mcp", "--sidecar", sidecar, "--agent", "bot", "--server", "files", *behind]
        mode = "legacy" if revision == LEGACY and transport != "direct" else "auto"
        return Client(StdioServerParameters(command=BINARY, args=flags), mode=mode, **options)

    with ExitStack() as cleanup:
        yield connect


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario, 90))


async def tool_names(client):
    return {tool.name for tool in (await client.list_tools()).tools}


@pytest.mark.parametrize(
    ("transport", "revision"),
    [("direct", LEGACY), ("sse", LEGACY), ("json", LEGACY), ("stdio", MODERN), ("sse", MODERN)],
)
def test_tools_are_hidden_refused_held_and_announced(stack, connect, files, transport, revision):
    changed = asyncio.Event()

    async def on_message(message):
        if getattr(message, "method", "") == "notifications/tools/list_changed":
            changed.set()

    def deny_writing():
        lists = {"allow": [{"tool": "*"}], "deny": [{"tool": "write_*"}]}
        stack.rest("PUT", "/v1/agents/bot/permissions", lists)

    async def scenario():
        connection = connect(stack.sidecar, transport, revision, message_handler=on_message)
        async with connection as client:
            assert client.protocol_version == revision
            assert await tool_names(client) & {"write_file", "move_file"} == {"write_file"}

            write = {"path": str(files / "a.lock"), "content": "approved"}
            held = asyncio.create_task(client.call_tool("write_file", write))
            await asyncio.to_thread(eventually, stack.pending)
            read = await client.call_tool("read_text_file", {"path": str(files / "résumé.txt")})
            assert read.content[0].text == "hello"
            for path in (files / "vault/key", files / "shortcut/key", "shortcut/key"):
                refused = await client.call_tool("read_text_file", {"path": str(path)})
                assert refused.is_error and "Sidegate refused" in refused.content[0].text
            assert not held.done() and not (files / "a.lock").exists()
            stack.answer("approve")
            assert not (await held).is_error and (files / "a.lock").read_text() == "approved"

            if revision == MODERN:
                async with client.listen(tools_list_changed=True) as events:
                    deny_writing()
                    await anext(aiter(events))
            else:
                deny_writing()
                await changed.wait()
            assert await tool_names(client) & {"write_file", "move_file"} == {"move_file"}

    run(scenario())


def test_session_is_renewed_after_server_restart(sidecar, files):
    host, port = free_address().split(":")
    bridge = [sys.executable, Path(__file__).with_name("mcp_bridge.py"), f"json:{port}"]
    flags = ["mcp", "--sidecar", sidecar, "--agent", "bot", "--url", f"http://{host}:{port}/mcp"]

    async def scenario():
        async with AsyncExitStack() as cleanup:
            client = None
            for _ in range(2):
                with running(*bridge, os.environ["MCP_FILESYSTEM_SERVER"], files):
                    eventually(lambda: socket.create_connection((host, port)).close() is None)
                    proxy = StdioServerParameters(command=BINARY, args=flags)
                    client = client or await cleanup.enter_async_context(
                        Client(proxy, mode="legacy")
                    )
                    result = await client.call_tool(
                        "read_file", {"path": str(files / "résumé.txt")}
                    )
                    assert result.content[0].text == "hello"

    run(scenario())
