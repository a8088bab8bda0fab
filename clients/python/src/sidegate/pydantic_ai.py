"""Checks the tool calls of a Pydantic AI agent."""

from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pydantic_ai import RunContext, ToolDefinition
from pydantic_ai.capabilities import AbstractCapability, CapabilityOrdering
from pydantic_ai.exceptions import ApprovalRequired, ToolFailed
from pydantic_ai.messages import ToolCallPart
from pydantic_ai.toolsets import (
    AbstractToolset,
    PrefixedToolset,
    RenamedToolset,
    ToolsetTool,
    WrapperToolset,
)

from ._client import Client
from ._decision import DeniedError
from ._defaults import apply_schema_defaults
from ._framework import Ask, needs_review, pauses
from ._request import CallOptions, ToolIdentity, join_mcp_name


@dataclass
class SidegateCapability(AbstractCapability[Any]):
    """Judges each call's validated arguments, after any `override_args`.

    With `ask="pause"` an ask raises `ApprovalRequired`, so the agent's `output_type` must
    include `DeferredToolRequests`.
    """

    client: Client
    _: KW_ONLY
    ask: Ask = "wait"
    hide: bool = True

    def __post_init__(self) -> None:
        self._pauses = pauses(self.ask)

    @classmethod
    def get_serialization_name(cls) -> None:
        """A connection cannot be built from an agent spec."""

    def get_ordering(self) -> CapabilityOrdering:
        """Runs last, so that no other capability changes a call after it is judged."""
        return CapabilityOrdering(position="innermost")

    def get_wrapper_toolset(self, toolset: AbstractToolset[Any]) -> AbstractToolset[Any] | None:
        return _FilteringToolset(toolset, self.client) if self.hide else None

    async def before_tool_execute(
        self, ctx: RunContext[Any], *, call: ToolCallPart, tool_def: ToolDefinition, args: Any
    ) -> Any:
        client, name = _bind_session(self.client, ctx), call.tool_name
        tools = (ctx.tool_manager and ctx.tool_manager.tools) or {}
        alias = _identify_toolset_tool(name, tools.get(name)).alias
        options = CallOptions(
            call_id=call.tool_call_id, tool_alias=alias, local_prompt=self._pauses
        )
        arguments = args
        # A tool that has only a JSON schema, as an MCP tool does, gets its arguments unvalidated.
        if args == call.args_as_dict():
            arguments = apply_schema_defaults(args, tool_def.parameters_json_schema)
        try:
            if self._pauses:
                decision = await client.adecide(name, arguments, **options)
                if needs_review(decision) and not ctx.tool_call_approved:
                    raise ApprovalRequired({"reason": decision.reason})
            else:
                await client.arequire(name, arguments, **options)
        except DeniedError as error:
            raise ToolFailed(str(error)) from error
        return args

    async def after_tool_execute(self, ctx: RunContext[Any], *, result: Any, **_: Any) -> Any:
        _bind_session(self.client, ctx).saw_result(result)
        return result


@dataclass
class _FilteringToolset(WrapperToolset[Any]):
    client: Client

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await super().get_tools(ctx)
        identities = [_identify_toolset_tool(name, tool) for name, tool in tools.items()]
        # With no sidecar the tools stay listed, so that each call's refusal says what is wrong.
        with suppress(DeniedError):
            identities = await _bind_session(self.client, ctx).afilter_tools(identities)
        return {identity.name: tools[identity.name] for identity in identities}


def _identify_toolset_tool(name: str, tool: ToolsetTool[Any] | None) -> ToolIdentity:
    """Reverses each prefix and rename. The server is an MCP toolset's `id`, else the prefix."""
    original_name, server = name, ""
    visited: set[int] = set()
    while tool is not None:
        toolset = tool.toolset
        while isinstance(toolset, WrapperToolset) and id(toolset) not in visited:
            visited.add(id(toolset))
            if isinstance(toolset, PrefixedToolset):
                server = toolset.prefix
                original_name = original_name.removeprefix(f"{server}_")
            elif isinstance(toolset, RenamedToolset):
                original_name = toolset.name_map.get(original_name, original_name)
            toolset = toolset.wrapped
        if type(toolset).__module__ == "pydantic_ai.mcp":
            server = toolset.id or server
        tool = getattr(tool, "source_tool", None)
    if server:
        return ToolIdentity(name, join_mcp_name(server, original_name))
    return ToolIdentity(name, "" if original_name == name else original_name)


def _bind_session(client: Client, ctx: RunContext[Any]) -> Client:
    return client.bind(session=ctx.conversation_id or "", user=ctx.user_id or "")
