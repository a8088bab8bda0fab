"""What the framework integrations share."""

from typing import Literal

from ._decision import Decision, DeniedError, Verdict

Ask = Literal["wait", "pause"]
"""Who answers an ask: a Sidegate approver while the call waits, or the paused run's reviewer."""


def pauses(ask: Ask) -> bool:
    if ask not in ("wait", "pause"):
        raise ValueError(f"ask must be 'wait' or 'pause', not {ask!r}")
    return ask == "pause"


def needs_review(decision: Decision) -> bool:
    """Whether the run's reviewer must answer. Raises on a refusal, which no reviewer can lift."""
    if decision.verdict not in (Verdict.ALLOW, Verdict.ASK):
        raise DeniedError(decision)
    return not decision.allowed
