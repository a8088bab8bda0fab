"""Serves a stdio MCP server's tools through the official SDK, which speaks every protocol revision.

Usage: mcp_bridge.py (stdio | sse:PORT | json:PORT) COMMAND...
"""

import asyncio
import sys

import uvicorn
from mcp import Client, StdioServerParameters
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler
from mcp.types import CallToolResult, ListToolsResult


async def main(transport, program, *arguments):
    async with Client(StdioServerParameters(command=program, args=arguments)) as inner:
        tools = (await inner.list_tools()).tools
        for tool in tools:
            # The SDK then refuses a call whose header does not repeat the argument.
            tool.input_schema.get("properties", {}).get("path", {})["x-mcp-header"] = "Path"

        async def list_tools(context, params):
            return ListToolsResult(tools=tools)

        async def call_tool(context, params):
            result = await inner.call_tool(params.name, params.arguments)
            fields = ("content", "structured_content", "is_error")
            return CallToolResult(**{field: getattr(result, field) for field in fields})

        server = Server(
            "bridge",
            on_list_tools=list_tools,
            on_call_tool=call_tool,
            on_subscriptions_listen=ListenHandler(InMemorySubscriptionBus()),
        )
        kind, _, port = transport.partition(":")
        if kind == "stdio":
            async with stdio_server() as streams:
                await server.run(*streams, server.create_initialization_options())
        else:
            app = server.streamable_http_app(json_response=kind == "json")
            await uvicorn.Server(uvicorn.Config(app, port=int(port), log_level="error")).serve()


asyncio.run(main(*sys.argv[1:]))
