import socket
from contextlib import ExitStack

import pytest
from stack import POLICY, Stack, free_address, sidegate

from sidegate import Client


@pytest.fixture
def policy(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "policy.yaml"
    path.write_text(POLICY)
    return path


@pytest.fixture
def sidecar(policy):
    """The address of a sidecar that has no control plane, and so no approver."""
    address = free_address()
    with sidegate(
        "sidecar", "--policy", policy, "--listen", address, "--data", policy.parent / "d"
    ):
        yield address


@pytest.fixture
def gate(sidecar):
    with Client(sidecar, agent="bot", timeout=30) as client:
        yield client


@pytest.fixture
def stack(policy):
    stack = Stack()
    addresses = ["--listen", stack.sidecar, "--control-listen", stack.control]
    with sidegate("serve", "--policy", policy, "--data", policy.parent / "serve", *addresses):
        yield stack


@pytest.fixture
def asking(stack):
    with Client(stack.sidecar, agent="bot", timeout=30, approval_timeout=60) as client:
        yield client


@pytest.fixture(params=["down", "not ready", "hanging"])
def faulty(request, tmp_path):
    """A client whose sidecar gives no answer."""
    address = free_address()
    with ExitStack() as cleanup:
        if request.param == "not ready":
            flags = ["--control", free_address(), "--listen", address, "--data", tmp_path]
            cleanup.enter_context(sidegate("sidecar", *flags, probe="healthz"))
        elif request.param == "hanging":
            silent = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
            address = f"127.0.0.1:{silent.getsockname()[1]}"
        yield cleanup.enter_context(Client(address, agent="bot", timeout=0.3))
