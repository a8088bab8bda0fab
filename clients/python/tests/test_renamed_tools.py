"""A deny applies under the name that a framework gives a tool, and an allow does not."""

import asyncio
import sys
from pathlib import Path

import agents
import agents.mcp
import agents.testing
import fastmcp
import pydantic_ai
import pytest
from fastmcp.client.group import ClientGroup
from langchain.agents import create_agent
from langchain.mcp import MCPAdapter
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from stack import eventually

from sidegate.langchain import SidegateMiddleware
from sidegate.openai_agents import guardrail, protect
from sidegate.pydantic_ai import SidegateCapability

SERVER_PATH = Path(__file__).with_name("database_server.py")
MCP_TOOLS = ["drop-table", "refund", "list-tables"]


def assert_mcp_outputs(outputs):
    assert "`drop`" in outputs[0] and "`huge`" in outputs[1] and "executed" in outputs[2]


async def run_openai_agent(name, *, namespace=None, **agent_options):
    """Returns the output of one call, and the names of the tools that were offered."""
    call = agents.testing.function_call(name, {}, call_id="c1", namespace=namespace)
    model = agents.testing.ScriptedModel([[call], [agents.testing.assistant_message("done")]])
    await agents.Runner.run(agents.Agent(name="bot", model=model, **agent_options), "start")
    return model.last_call.input[-1]["output"], [tool.name for tool in model.first_call.tools]


@pytest.mark.parametrize("hide", [False, True])
def test_openai_namespace(gate, policy, hide):
    def build_tools(*names):
        tools = [agents.function_tool(lambda: "executed", name_override=name) for name in names]
        return agents.tool_namespace(
            name="billing", description="Billing", tools=protect(gate, tools, hide=hide)
        )

    def run(name):
        tools = build_tools("transfer", "balance")
        return asyncio.run(run_openai_agent(name, namespace="billing", tools=tools))

    if hide:
        assert run("balance") == ("executed", ["balance"])
        return
    assert "deny entry" in run("transfer")[0]
    policy.write_text(policy.read_text().replace('{tool: "*"}', "{tool: balance}"))
    eventually(lambda: not gate.decide("other"))
    assert "no allow entry" in run("balance")[0]


@pytest.mark.parametrize("server_name", ["prod-db", None])
def test_openai_server_prefix(gate, server_name):
    async def run():
        params = {"command": sys.executable, "args": [str(SERVER_PATH)]}
        async with agents.mcp.MCPServerStdio(
            params,
            name=server_name,
            client_session_timeout_seconds=120,
            tool_input_guardrails=[guardrail(gate)],
        ) as server:
            options = {
                "mcp_servers": [server],
                "mcp_config": {"include_server_in_tool_names": True},
            }
            agent = agents.Agent(name="bot", **options)
            tools = await agent.get_mcp_tools(agents.RunContextWrapper(None))
            drop, list_tables, refund = (tool.name for tool in tools)
            names = (drop, refund, list_tables)
            return [str((await run_openai_agent(name, **options))[0]) for name in names]

    assert_mcp_outputs(asyncio.run(run()))


def test_langchain_server_prefix(gate):
    async def run():
        async with MCPAdapter(ClientGroup({"prod-db": fastmcp.Client(SERVER_PATH)})) as adapter:
            calls = [{"id": name, "name": f"prod-db_{name}", "args": {}} for name in MCP_TOOLS]
            model = type(
                "Model", (GenericFakeChatModel,), {"bind_tools": lambda self, *_, **__: self}
            )
            agent = create_agent(
                model(messages=iter([AIMessage("", tool_calls=calls), "done"])),
                await adapter.list_tools(),
                middleware=[SidegateMiddleware(gate, hide=False)],
            )
            state = await agent.ainvoke({"messages": ["start"]})
            return [str(message.content) for message in state["messages"][2:5]]

    assert_mcp_outputs(asyncio.run(run()))


@pytest.mark.parametrize("hide", [False, True])
def test_pydantic_ai_prefix_and_rename(gate, hide):
    offered = []

    def respond(messages, info):
        offered[:] = [tool.name for tool in info.function_tools]
        if len(messages) == 1:
            return ModelResponse([ToolCallPart(offered[0], {})])
        return ModelResponse([TextPart(str(messages[-1].parts[0].content))])

    tools = [pydantic_ai.Tool(lambda: "executed", name=name) for name in ("drop-table", "query")]
    toolset = pydantic_ai.FunctionToolset(tools).renamed({"tidy": "drop-table"}).prefixed("prod_db")
    capability = SidegateCapability(gate, hide=hide)
    agent = pydantic_ai.Agent(FunctionModel(respond), toolsets=[toolset], capabilities=[capability])
    output = asyncio.run(agent.run("start")).output
    assert offered == ["prod_db_query"] if hide else "`drop`" in output
