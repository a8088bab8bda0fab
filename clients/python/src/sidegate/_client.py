"""The client that agents call."""

import copy
import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

import grpc

from ._approval import Waiting
from ._decision import Decision, DeniedError, refusal
from ._guard import guarded
from ._request import Arguments, CallOptions, Context, decide_request, identify_tool, mode_name
from ._sidecar import Sidecar, get_default_address
from .v1 import decision_pb2 as pb

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Tool = TypeVar("_Tool")

_TRACKED_SESSIONS = 10_000
_TOO_DEEP = "the arguments nest past the limit of 128 levels"


class Client:
    """A connection to a sidecar, safe to share between threads and event loops.

    Each method that talks to the sidecar has an async twin whose name starts with `a`.

    Args:
        address: `HOST:PORT`, `unix:PATH` or `https://HOST:PORT`. Defaults to `SIDEGATE_SIDECAR`,
            then to `sidecar.sock` in the user's data directory, then to `127.0.0.1:7411`.
        timeout: Seconds that a decision may take.
        approval_timeout: Seconds that a call may wait for an approver.
        credentials: For a sidecar behind TLS with a private authority.
        context: Defaults for every call. `agent` defaults to `SIDEGATE_AGENT`. `project_root`
            defaults to the first `cwd` given here or to `bind`, else to the current directory.
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        timeout: float = 5.0,
        approval_timeout: float = 600.0,
        credentials: grpc.ChannelCredentials | None = None,
        **context: "Unpack[Context]",
    ) -> None:
        address = address or os.environ.get("SIDEGATE_SIDECAR") or get_default_address()
        self._sidecar = Sidecar(address, credentials)
        self._timeout = timeout
        self._approval_timeout = approval_timeout
        self._context: Context = {
            "agent": os.environ.get("SIDEGATE_AGENT", ""),
            "home": os.path.expanduser("~"),
        }
        self._context = _merge_contexts(self._context, context)
        # Recorded now, since a tool can change the process's directory.
        self._initial_directory = os.getcwd()
        self._digests: OrderedDict[str, str] = OrderedDict()
        self._digests_lock = threading.Lock()

    def bind(self, **context: "Unpack[Context]") -> "Self":
        """A client on the same connection with other defaults. Empty values change nothing."""
        bound = copy.copy(self)
        bound._context = _merge_contexts(self._context, context)
        return bound

    def decide(
        self, tool: str, arguments: Arguments = None, **options: "Unpack[CallOptions]"
    ) -> Decision:
        """Decides one call without waiting for an approver. Any failure is a deny that says why."""
        try:
            request = self._request(tool, arguments, options)
            return Decision(self._sidecar.decide.call(request, self._timeout))
        except DeniedError as error:
            return error.decision

    async def adecide(
        self, tool: str, arguments: Arguments = None, **options: "Unpack[CallOptions]"
    ) -> Decision:
        try:
            request = self._request(tool, arguments, options)
            return Decision(await self._sidecar.decide.acall(request, self._timeout))
        except DeniedError as error:
            return error.decision

    def require(
        self, tool: str, arguments: Arguments = None, **options: "Unpack[CallOptions]"
    ) -> Decision:
        """Returns once the call is allowed, waiting for an approver if need be.

        Raises:
            DeniedError: In every other case.
        """
        options["call_id"] = options.get("call_id") or os.urandom(16).hex()
        waiting = Waiting(self._approval_timeout)
        while not (decision := self.decide(tool, arguments, **options)):
            request = waiting.request(decision)
            try:
                answer = self._sidecar.wait_approval.call(request, waiting.remaining)
            except DeniedError as error:
                raise waiting.failure(decision, error) from None
            waiting.check(decision, answer)
        return decision

    async def arequire(
        self, tool: str, arguments: Arguments = None, **options: "Unpack[CallOptions]"
    ) -> Decision:
        options["call_id"] = options.get("call_id") or os.urandom(16).hex()
        waiting = Waiting(self._approval_timeout)
        while not (decision := await self.adecide(tool, arguments, **options)):
            request = waiting.request(decision)
            try:
                answer = await self._sidecar.wait_approval.acall(request, waiting.remaining)
            except DeniedError as error:
                raise waiting.failure(decision, error) from None
            waiting.check(decision, answer)
        return decision

    @overload
    def guard(self, tool: _Function, /) -> _Function: ...

    @overload
    def guard(
        self, tool: str = "", /, *, ignore: Collection[str] = (), **context: "Unpack[Context]"
    ) -> Callable[[_Function], _Function]: ...

    def guard(
        self, tool: Any = "", /, *, ignore: Collection[str] = (), **context: "Unpack[Context]"
    ) -> Any:
        """Decorates a function, blocking or async, so that `require` runs before each call.

        Args:
            tool: The tool's name in the policy. Defaults to the function's.
            ignore: Parameters that are not the tool's arguments, such as a connection.
        """
        client = self.bind(**context)
        if callable(tool):
            return guarded(client, tool, tool.__name__, ignore)
        return lambda function: guarded(client, function, tool or function.__name__, ignore)

    def filter_tools(self, tools: Iterable[_Tool], **context: "Unpack[Context]") -> list[_Tool]:
        """Drops the tools to which every call would be denied.

        A tool is a name, a function, or an object or mapping with a `name`.

        Raises:
            DeniedError: If the sidecar gives no answer.
        """
        tools = list(tools)
        request = self._filter_request(tools, context)
        return _shown(tools, request, self._sidecar.filter_tools.call(request, self._timeout))

    async def afilter_tools(
        self, tools: Iterable[_Tool], **context: "Unpack[Context]"
    ) -> list[_Tool]:
        tools = list(tools)
        request = self._filter_request(tools, context)
        return _shown(
            tools, request, await self._sidecar.filter_tools.acall(request, self._timeout)
        )

    def saw_result(self, result: object) -> None:
        """Notes the session's latest tool result, so that polling for a change is not a loop."""
        if session := self._context.get("session"):
            digest = hashlib.sha256(repr(result).encode(errors="replace")).hexdigest()
            with self._digests_lock:
                self._digests[session] = digest
                self._digests.move_to_end(session)
                if len(self._digests) > _TRACKED_SESSIONS:
                    self._digests.popitem(last=False)

    def close(self) -> None:
        self._sidecar.channel.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, tool: str, arguments: Arguments, options: CallOptions) -> pb.DecideRequest:
        fields: dict[str, Any] = {**self._context, **(options and _filled(options))}
        fields.setdefault("project_root", self._initial_directory)
        try:
            if digest := self._digests.get(fields.get("session", "")):
                fields.setdefault("last_result_digest", digest)
            return decide_request(tool, arguments, fields)
        except (TypeError, ValueError, ArithmeticError, RecursionError, OSError) as error:
            cause = _TOO_DEEP if isinstance(error, RecursionError) else error
            reason = f"The call cannot be checked: {cause}."
            raise DeniedError(refusal(pb.SOURCE_INVALID, reason)) from error

    def _filter_request(self, tools: list[_Tool], context: Context) -> pb.FilterToolsRequest:
        context = {**self._context, **_checked(context)}
        return pb.FilterToolsRequest(
            agent=context.get("agent"),
            user=context.get("user"),
            mode=mode_name(context.get("mode", "default")),
            tools=[
                pb.Tool(
                    name=tool.name, alias=tool.alias, server=tool.server or context.get("server")
                )
                for tool in map(identify_tool, tools)
            ],
        )


def _merge_contexts(base: Context, overrides: Context) -> Context:
    merged: Context = {**base, **_checked(overrides)}
    if project_root := merged.get("project_root") or merged.get("cwd"):
        merged["project_root"] = os.path.abspath(project_root)
    return merged


def _checked(context: Context) -> Context:
    if unknown := context.keys() - Context.__annotations__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    return cast(Context, _filled(context))


def _filled(options: Mapping[str, Any]) -> dict[str, Any]:
    """An empty value keeps the client's own: a call without its `user` would meet fewer rules."""
    return {key: value for key, value in options.items() if value}


def _shown(
    tools: list[_Tool], request: pb.FilterToolsRequest, response: pb.FilterToolsResponse
) -> list[_Tool]:
    # A name that is both shown and hidden, under different aliases, counts as hidden.
    shown, hidden = (
        {(tool.name, tool.server) for tool in group} for group in (response.tools, response.hidden)
    )
    shown -= hidden
    pairs = zip(tools, request.tools, strict=True)
    return [tool for tool, sent in pairs if (sent.name, sent.server) in shown]
