"""The gRPC connection. Its methods raise `DeniedError` when the sidecar gives no answer."""

import asyncio
import os
from typing import Any, Generic, TypeVar

import grpc
from google.protobuf.message import Message

from ._decision import DeniedError, refusal
from .v1 import decision_pb2 as pb

_Response = TypeVar("_Response", bound=Message)

_OPTIONS = [
    # The sidecar is next door, whatever `http_proxy` says.
    ("grpc.enable_http_proxy", 0),
    # By default a restarted sidecar could go unnoticed for two minutes.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 200),
    ("grpc.enable_retries", 0),
]
_SOURCES = {
    grpc.StatusCode.INVALID_ARGUMENT: pb.SOURCE_INVALID,
    grpc.StatusCode.OUT_OF_RANGE: pb.SOURCE_INVALID,
    grpc.StatusCode.RESOURCE_EXHAUSTED: pb.SOURCE_INVALID,
    grpc.StatusCode.PERMISSION_DENIED: pb.SOURCE_PERMISSIONS,
}


def get_default_address() -> str:
    """Prefers the socket in the user's data directory, since any local process can bind a port."""
    data_home = os.environ.get("XDG_DATA_HOME", "")
    if not os.path.isabs(data_home):
        data_home = os.path.expanduser("~/.local/share")
    directory = os.path.join(data_home, "sidegate")
    # The socket itself is absent while the sidecar is down.
    return f"unix:{directory}/sidecar.sock" if os.path.isdir(directory) else "127.0.0.1:7411"


class Sidecar:
    def __init__(self, address: str, credentials: grpc.ChannelCredentials | None) -> None:
        self.address = address
        target = address.removeprefix("http://").removeprefix("https://").rstrip("/")
        options: list[tuple[str, Any]] = [*_OPTIONS]
        if target.startswith("unix:"):
            # A socket's path is not a valid HTTP/2 authority.
            options.append(("grpc.default_authority", "localhost"))
        if credentials or address.startswith("https://"):
            credentials = credentials or grpc.ssl_channel_credentials()
            self.channel = grpc.secure_channel(target, credentials, options)
        else:
            self.channel = grpc.insecure_channel(target, options)
        self.decide = _Method(self, "Decide", pb.DecideResponse)
        self.filter_tools = _Method(self, "FilterTools", pb.FilterToolsResponse)
        self.wait_approval = _Method(self, "WaitApproval", pb.WaitApprovalResponse)


class _Method(Generic[_Response]):
    def __init__(self, sidecar: Sidecar, name: str, response: type[_Response]) -> None:
        self._address = sidecar.address
        self._rpc: grpc.UnaryUnaryMultiCallable[Message, _Response] = sidecar.channel.unary_unary(
            f"/sidegate.v1.DecisionService/{name}",
            lambda request: request.SerializeToString(),
            response.FromString,
        )

    def call(self, request: Message, timeout: float) -> _Response:
        try:
            return self._rpc(request, timeout)
        except grpc.RpcError as error:
            raise self._denied(error) from error

    async def acall(self, request: Message, timeout: float) -> _Response:
        """A `grpc.aio` channel belongs to one event loop, and frameworks start one for each run."""
        loop, done = asyncio.get_running_loop(), asyncio.Event()
        call = self._rpc.future(request, timeout)

        def wake(_: object) -> None:
            if not call.cancelled():
                loop.call_soon_threadsafe(done.set)

        call.add_done_callback(wake)
        try:
            await done.wait()
            return call.result()
        except grpc.RpcError as error:
            raise self._denied(error) from error
        finally:
            call.cancel()

    def _denied(self, error: grpc.RpcError) -> DeniedError:
        if source := _SOURCES.get(error.code()):
            return DeniedError(refusal(source, error.details() or error.code().name))
        reason = (
            f"No answer from the sidecar at {self._address}: {error.details()}. "
            "Check that it is running and has a policy."
        )
        return DeniedError(refusal(pb.SOURCE_UNAVAILABLE, reason))
