"""Checks the tool calls of an OpenAI Agents SDK agent."""

import copy
import inspect
import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from agents import (
    AgentBase,
    FunctionTool,
    RunContextWrapper,
    Tool,
    ToolApprovalItem,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
    ToolOutputGuardrail,
    ToolOutputGuardrailData,
)
from agents.function_schema import function_schema
from agents.tool_context import ToolContext

from ._client import Client
from ._decision import DeniedError, Verdict, refusal
from ._defaults import apply_schema_defaults, validate_arguments
from ._framework import Ask, needs_review, pauses
from ._request import CallOptions, ToolIdentity, join_mcp_name
from .v1 import decision_pb2 as pb


def protect(
    client: Client, tools: Iterable[Tool], *, ask: Ask = "wait", hide: bool = True
) -> list[Tool]:
    """Copies of function tools that run only when the sidecar allows the call.

    With `ask="pause"` an ask interrupts the run, to be answered on its `RunState`.
    """
    protected: list[Tool] = []
    for original in tools:
        if not isinstance(original, FunctionTool):
            raise TypeError(
                f"{type(original).__name__} cannot be checked: "
                "the SDK runs guardrails only on function tools"
            )
        tool = copy.copy(original)
        before, after = tool.tool_input_guardrails or [], tool.tool_output_guardrails or []
        tool.tool_input_guardrails = [*before, _build_guardrail(client, ask, original)]
        tool.tool_output_guardrails = [_result_watcher(client), *after]
        if pauses(ask):
            _pause_on_ask(client, tool)
        if hide:
            _hide_if_denied(client, tool)
        protected.append(tool)
    return protected


def guardrail(client: Client, *, ask: Ask = "wait") -> ToolInputGuardrail[Any]:
    """The check alone, for an MCP server's `tool_input_guardrails`."""
    return _build_guardrail(client, ask, None)


def _build_guardrail(
    client: Client, ask: Ask, known_tool: FunctionTool | None
) -> ToolInputGuardrail[Any]:
    paused = pauses(ask)

    async def check(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        call, session = data.context, _session(client, data.context)
        try:
            tool = known_tool or await _find_tool(data)
            identity = _identify_function_tool(client, tool, call.qualified_tool_name)
            args = _resolve_arguments(tool, call.tool_arguments)
            options = _build_options(identity, call.tool_call_id, local_prompt=paused)
            if paused:
                decision = await session.adecide(identity.name, args, **options)
                # The policy may have begun to ask since `needs_approval` ran.
                if needs_review(decision) and not _reviewer_approved(data):
                    raise DeniedError(decision)
            else:
                decision = await session.arequire(identity.name, args, **options)
        except DeniedError as error:
            return ToolGuardrailFunctionOutput.reject_content(str(error), error.decision)
        return ToolGuardrailFunctionOutput.allow(decision)

    return ToolInputGuardrail(check, name="sidegate")


async def _find_tool(data: ToolInputGuardrailData) -> FunctionTool:
    """The SDK gives a guardrail only the name under which the model called the tool."""
    name = data.context.qualified_tool_name

    def find_by_name(tools: Iterable[Tool]) -> FunctionTool | None:
        functions = (tool for tool in tools if isinstance(tool, FunctionTool))
        return next((tool for tool in functions if tool.qualified_name == name), None)

    agent = data.agent
    if tool := find_by_name(agent.tools) or find_by_name(await agent.get_mcp_tools(data.context)):
        return tool
    reason = f"The call cannot be checked: the agent no longer has a tool named {name!r}."
    raise DeniedError(refusal(pb.SOURCE_INVALID, reason))


def _identify_function_tool(
    client: Client, tool: FunctionTool, qualified_name: str
) -> ToolIdentity:
    if tool._mcp_tool_binding is None:
        return ToolIdentity(qualified_name, "" if qualified_name == tool.name else tool.name)
    # A prefixed name may be truncated, so the original cannot be parsed from it.
    server, name = tool._mcp_tool_binding[:2]
    alias = "" if qualified_name == name else qualified_name
    if "server" in client._context:
        return ToolIdentity(name, alias)
    # The SDK calls a server that has no `name` "stdio: COMMAND" or the like.
    if ": " in server:
        return ToolIdentity(name, join_mcp_name("*", name))
    return ToolIdentity(name, alias, server)


def _resolve_arguments(tool: FunctionTool, arguments_json: str) -> Any:
    """The arguments that the tool will get. The SDK fills in defaults after the guardrails."""
    schema = tool.params_json_schema
    source: Any = tool._mcp_server_ref
    if source is not None:
        # Under a strict schema, the SDK drops each null that stands for an omitted argument.
        arguments_json = source.normalize_arguments(arguments_json)
        schema = source.resolve()[1].model_dump(by_alias=True)["inputSchema"]
    try:
        arguments = json.loads(arguments_json or "{}")
    except (ValueError, RecursionError):
        # The client denies these, with the reason.
        return arguments_json
    if not isinstance(arguments, dict):
        return arguments_json
    function = getattr(tool, "__wrapped__", None)
    if not inspect.isroutine(function):
        return apply_schema_defaults(arguments, schema)
    signature = function_schema(function, use_docstring_info=False, strict_json_schema=False)
    return validate_arguments(arguments, signature.params_pydantic_model, schema)


def _build_options(identity: ToolIdentity, call_id: str, *, local_prompt: bool) -> CallOptions:
    return CallOptions(
        server=identity.server,
        tool_alias=identity.alias,
        call_id=call_id,
        local_prompt=local_prompt,
    )


def _reviewer_approved(data: ToolInputGuardrailData) -> bool:
    call = data.context
    if call.tool_call is None:
        return False
    name, namespace = call.tool_name, call.tool_namespace
    item = ToolApprovalItem(data.agent, call.tool_call, tool_name=name, tool_namespace=namespace)
    status = call.get_approval_status(
        name, call.tool_call_id, tool_namespace=namespace, current_invocation=item
    )
    return status is True


def _result_watcher(client: Client) -> ToolOutputGuardrail[Any]:
    def watch(data: ToolOutputGuardrailData) -> ToolGuardrailFunctionOutput:
        _session(client, data.context).saw_result(data.output)
        return ToolGuardrailFunctionOutput.allow()

    return ToolOutputGuardrail(watch, name="sidegate")


def _pause_on_ask(client: Client, tool: FunctionTool) -> None:
    own = tool.needs_approval

    async def needs_approval(run: RunContextWrapper[Any], args: Any, call_id: str) -> bool:
        identity = _identify_function_tool(client, tool, tool.qualified_name)
        options = _build_options(identity, call_id, local_prompt=True)
        arguments = _resolve_arguments(tool, json.dumps(args))
        decision = await client.adecide(identity.name, arguments, **options)
        return decision.verdict is Verdict.ASK or await _setting(own, run, args, call_id)

    tool.needs_approval = needs_approval


def _hide_if_denied(client: Client, tool: FunctionTool) -> None:
    own = tool.is_enabled

    async def is_enabled(run: RunContextWrapper[Any], agent: AgentBase[Any]) -> bool:
        # `tool_namespace` may have copied the tool since it was protected.
        copies = [each for each in agent.tools if getattr(each, "is_enabled", None) is is_enabled]
        names = [each.qualified_name for each in copies if isinstance(each, FunctionTool)]
        identities = [
            _identify_function_tool(client, tool, name) for name in names or [tool.qualified_name]
        ]
        # With no sidecar the tool stays listed, so that each call's refusal says what is wrong.
        with suppress(DeniedError):
            if not await client.afilter_tools(identities):
                return False
        return await _setting(own, run, agent)

    tool.is_enabled = is_enabled


async def _setting(setting: Any, *args: Any) -> bool:
    """A tool's own setting: a flag, or a function that may be async."""
    value = setting(*args) if callable(setting) else setting
    return bool(await value if inspect.isawaitable(value) else value)


def _session(client: Client, call: ToolContext[Any]) -> Client:
    return client.bind(session=(call.run_config and call.run_config.group_id) or "")
