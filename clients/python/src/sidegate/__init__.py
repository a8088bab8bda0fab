"""Asks a Sidegate sidecar before an agent's tool call runs."""

from ._client import Client
from ._decision import Approval, Decision, DeniedError, Observed, Permission, Rule, Source, Verdict
from ._request import CallOptions, Context

__all__ = [
    "Approval",
    "CallOptions",
    "Client",
    "Context",
    "Decision",
    "DeniedError",
    "Observed",
    "Permission",
    "Rule",
    "Source",
    "Verdict",
]
