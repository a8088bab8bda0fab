"""Checks the tool calls of a LangChain agent or a LangGraph `ToolNode`."""

import copy
import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import ToolCall, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.pydantic import get_fields
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.types import Command, interrupt

from ._client import Client
from ._decision import Decision, DeniedError
from ._defaults import apply_schema_defaults, validate_arguments
from ._framework import Ask, needs_review, pauses
from ._request import CallOptions, ToolIdentity, identify_tool, join_mcp_name
from .v1 import decision_pb2 as pb

_Result = ToolMessage | Command[Any]


class SidegateMiddleware(AgentMiddleware):
    """Checks each call, and checks it again if later middleware edits its arguments.

    With `ask="pause"` an ask becomes an `interrupt`. The run continues with the call on
    `Command(resume={"call_id": ..., "approve": True})`, and without it on any other value.
    """

    def __init__(self, client: Client, *, ask: Ask = "wait", hide: bool = True) -> None:
        self._client, self._pauses, self._hide = client, pauses(ask), hide

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _Result]
    ) -> _Result:
        if denial := self._check_call(request):
            return denial
        return _seen(self._session(request), handler(self._recheck_on_edit(request)))

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_Result]]
    ) -> _Result:
        if denial := await self._acheck_call(request):
            return denial
        return _seen(self._session(request), await handler(self._recheck_on_edit(request)))

    def wrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], ModelResponse]
    ) -> ModelResponse:
        # With no sidecar the tools stay listed, so that each call's refusal says what is wrong.
        with suppress(DeniedError):
            if self._hide:
                tools = {_identify_langchain_tool(tool): tool for tool in request.tools}
                shown = self._client.filter_tools(tools)
                request = request.override(tools=[tools[identity] for identity in shown])
        return handler(request)

    async def awrap_model_call(
        self, request: ModelRequest, handler: Callable[[ModelRequest], Awaitable[ModelResponse]]
    ) -> ModelResponse:
        with suppress(DeniedError):
            if self._hide:
                tools = {_identify_langchain_tool(tool): tool for tool in request.tools}
                shown = await self._client.afilter_tools(tools)
                request = request.override(tools=[tools[identity] for identity in shown])
        return await handler(request)

    def _check_call(self, request: ToolCallRequest) -> ToolMessage | None:
        """Returns the result for the model if the call is denied."""
        client, call = self._session(request), request.tool_call
        name, args, options = call["name"], _resolve_arguments(request), _build_options(request)
        try:
            if self._pauses:
                options["local_prompt"] = True
                _review(call, args, client.decide(name, args, **options))
            else:
                client.require(name, args, **options)
        except DeniedError as error:
            return _refused(call, error)
        return None

    async def _acheck_call(self, request: ToolCallRequest) -> ToolMessage | None:
        client, call = self._session(request), request.tool_call
        name, args, options = call["name"], _resolve_arguments(request), _build_options(request)
        try:
            if self._pauses:
                options["local_prompt"] = True
                _review(call, args, await client.adecide(name, args, **options))
            else:
                await client.arequire(name, args, **options)
        except DeniedError as error:
            return _refused(call, error)
        return None

    def _recheck_on_edit(self, request: ToolCallRequest) -> ToolCallRequest:
        """Substitutes a copy of the tool that checks arguments which differ from the checked ones."""
        tool = request.tool
        if tool is None:
            return request
        injected = _list_injected_arguments(tool)

        def strip_injected(call: ToolCall) -> dict[str, Any]:
            return {name: value for name, value in call["args"].items() if name not in injected}

        checked_arguments = copy.deepcopy(strip_injected(request.tool_call))

        def find_edit(call: ToolCall) -> ToolCallRequest | None:
            arguments = strip_injected(call)
            if arguments == checked_arguments:
                return None
            return request.override(tool_call={**request.tool_call, "args": arguments})

        def invoke(call: ToolCall, *args: Any, **kwargs: Any) -> Any:
            denial = (edited := find_edit(call)) and self._check_call(edited)
            return denial or tool.invoke(call, *args, **kwargs)

        async def ainvoke(call: ToolCall, *args: Any, **kwargs: Any) -> Any:
            denial = (edited := find_edit(call)) and await self._acheck_call(edited)
            return denial or await tool.ainvoke(call, *args, **kwargs)

        checking_tool = copy.copy(tool)
        vars(checking_tool).update(invoke=invoke, ainvoke=ainvoke)
        return request.override(tool=checking_tool)

    def _session(self, request: ToolCallRequest) -> Client:
        thread = request.runtime.config.get("configurable", {}).get("thread_id")
        return self._client.bind(session=str(thread or ""))


def _resolve_arguments(request: ToolCallRequest) -> Any:
    """The arguments that the tool will get. LangChain fills in defaults after all middleware."""
    tool, arguments = request.tool, request.tool_call["args"]
    if tool is None:
        return arguments
    model: Any = tool.tool_call_schema
    if isinstance(model, dict):
        arguments = apply_schema_defaults(arguments, model)
    else:
        # `tool_call_schema` omits the injected arguments, but also the class's validators.
        if set(get_fields(tool.get_input_schema())) <= set(get_fields(model)):
            model = tool.get_input_schema()
        arguments = validate_arguments(arguments, model, {"properties": tool.args})
    # The function's own defaults apply to whatever its schema leaves out.
    function = getattr(tool, "func", None) or getattr(tool, "coroutine", None)
    parameters = inspect.signature(function).parameters.values() if function else ()
    defaults = {
        parameter.name: parameter.default
        for parameter in parameters
        if isinstance(parameter.default, (int, float, str))
    }
    return {**defaults, **arguments}


def _list_injected_arguments(tool: BaseTool) -> set[str]:
    """The arguments that the runtime supplies, and not the model."""
    names, model = set(tool._injected_args_keys), tool.tool_call_schema
    if not isinstance(model, dict):
        names |= set(get_fields(tool.get_input_schema())) - set(get_fields(model))
    return names


def _build_options(request: ToolCallRequest) -> CallOptions:
    alias = _identify_langchain_tool(request.tool).alias if request.tool else ""
    return {"call_id": request.tool_call["id"] or "", "tool_alias": alias}


def _identify_langchain_tool(tool: BaseTool | dict[str, Any]) -> ToolIdentity:
    """The MCP adapters may prefix a name with its server, and keep both only in a closure."""
    identity, function = identify_tool(tool), getattr(tool, "coroutine", None)
    module = getattr(function, "__module__", None)
    if function is None or module not in ("langchain.mcp.tools", "langchain_mcp_adapters.tools"):
        return identity
    closure = inspect.getclosurevars(function).nonlocals
    name, server = closure["tool"].name, closure.get("server_name")
    group_members = getattr(closure.get("client"), "clients", ())
    if prefixes := [member for member in group_members if name.startswith(f"{member}_")]:
        server = max(prefixes, key=len)
        name = name.removeprefix(f"{server}_")
    return ToolIdentity(identity.name, alias=join_mcp_name(server, name) if server else "")


def _review(call: ToolCall, arguments: Any, decision: Decision) -> None:
    if not needs_review(decision):
        return
    question = {"call_id": call["id"], "tool": call["name"], "args": arguments}
    answer = interrupt({**question, "reason": decision.reason})
    # LangGraph hands out answers by position, so one meant for a parallel call can arrive here.
    mine = isinstance(answer, dict) and answer.get("call_id") == call["id"]
    if not (mine and answer.get("approve") is True):
        reason = f"{decision.reason} The reviewer did not approve it."
        raise DeniedError(decision._overruled(pb.SOURCE_APPROVER, reason))


def _refused(call: ToolCall, error: DeniedError) -> ToolMessage:
    return ToolMessage(str(error), name=call["name"], tool_call_id=call["id"], status="error")


def _seen(client: Client, result: _Result) -> _Result:
    client.saw_result(result.content if isinstance(result, ToolMessage) else result)
    return result
