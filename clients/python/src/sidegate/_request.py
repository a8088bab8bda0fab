"""Turns a Python call into the request that the sidecar judges."""

import dataclasses
import json
import os
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, TypedDict
from uuid import UUID

from ._links import resolved_paths
from .v1 import decision_pb2 as pb

Arguments = Mapping[str, Any] | str | None
"""A call's arguments by name, or the text of a JSON object."""


class Context(TypedDict, total=False):
    """Who makes calls, and where. `decision.proto` describes each field."""

    agent: str
    server: str
    session: str
    user: str
    cwd: str | os.PathLike[str]
    project_root: str | os.PathLike[str]
    home: str | os.PathLike[str]
    mode: Literal["default", "plan", "dont_ask"]


class CallOptions(Context, total=False):
    """A `Context`, and what belongs to one call."""

    call_id: str
    tool_alias: str
    cost_usd: float
    last_result_digest: str
    resolved_paths: list[str]
    local_prompt: bool


@dataclasses.dataclass(frozen=True)
class ToolIdentity:
    """The names of a tool that a framework may have renamed."""

    name: str
    alias: str = ""
    """The name in `tool_alias`, which only denies and asks match."""
    server: str = ""
    """Overrides the client's `server`."""


def identify_tool(tool: Any) -> ToolIdentity:
    if isinstance(tool, ToolIdentity):
        return tool
    if isinstance(tool, str):
        return ToolIdentity(tool)
    if isinstance(tool, dict):
        # The shapes of model APIs: a schema, one wrapped as a function, or a provider's own tool.
        return ToolIdentity(str(tool.get("function", tool).get("name") or tool["type"]))
    name = str(getattr(tool, "name", None) or tool.__name__)
    qualified_name = getattr(tool, "qualified_name", name)
    return ToolIdentity(qualified_name, alias="" if qualified_name == name else name)


def join_mcp_name(server: str, tool: str) -> str:
    """An alias from which the sidecar reads both names. `*` is an unknown server."""
    return f"mcp__{server}__{tool}"


def decide_request(tool: str, arguments: Arguments, fields: dict[str, Any]) -> pb.DecideRequest:
    """Uses up `fields`, which are `CallOptions`."""
    cwd = fields["cwd"] = os.path.abspath(fields["cwd"]) if "cwd" in fields else os.getcwd()
    project_root = fields["project_root"] = os.path.abspath(fields["project_root"])
    home = fields["home"] = os.fspath(fields["home"])
    if "mode" in fields:
        fields["mode"] = mode_name(fields["mode"])
    if isinstance(arguments, str):
        text, arguments = arguments, json.loads(arguments or "{}")
    else:
        text = encode_json(arguments) if arguments else ""
    if arguments and not isinstance(arguments, (dict, Mapping)):
        raise TypeError("the arguments must be a JSON object")
    request = pb.DecideRequest(tool=tool, arguments_json=text, **fields)
    if arguments and (paths := resolved_paths(arguments, cwd, home, project_root)):
        request.resolved_paths.extend(paths)
    return request


def mode_name(mode: str) -> str:
    return f"MODE_{mode.upper()}"


def _plain(value: Any) -> Any:
    """The JSON form of a common type. A `repr` could hide what a rule looks for, so none is used."""
    if isinstance(value, (os.PathLike, bytes)):
        return os.fsencode(value).decode(errors="replace")
    if isinstance(value, Decimal):
        # Spelling out a huge exponent would take minutes.
        is_whole = value.adjusted() < 300 and value == value.to_integral_value()
        return int(value) if is_whole else float(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (set, frozenset)):
        return list(value)
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "model_dump"):
        return value.model_dump()
    raise TypeError(f"an argument of type {type(value).__name__} has no JSON form")


encode_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode
