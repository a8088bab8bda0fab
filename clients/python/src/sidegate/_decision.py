"""The answer to a call. A value that this version does not know never becomes an allow."""

from dataclasses import dataclass
from datetime import datetime, timezone
from enum import Enum

from .v1 import decision_pb2 as pb


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Verdict(_Word):
    ALLOW = "allow"
    ASK = "ask"
    DENY = "deny"
    QUARANTINE = "quarantine"


class Source(_Word):
    """The kind of thing that decided."""

    DEFAULT = "default"
    PERMISSIONS = "permissions"
    RULE = "rule"
    GUARD = "guard"
    MODE = "mode"
    APPROVER = "approver"
    QUARANTINE = "quarantine"
    INVALID = "invalid"
    UNAVAILABLE = "unavailable"


_EFFECTS: dict[int, str] = {
    number: name.removeprefix("EFFECT_").lower() for name, number in pb.Effect.items() if number
}
_VERDICTS: dict[int, Verdict] = {getattr(pb, f"VERDICT_{each.name}"): each for each in Verdict}
_SOURCES: dict[int, Source] = {getattr(pb, f"SOURCE_{each.name}"): each for each in Source}


@dataclass(frozen=True)
class Permission:
    """The list entry that covered the call. With no tool, none did."""

    allowed: bool
    tool: str
    server: str


@dataclass(frozen=True)
class Rule:
    """The rule that decided. Its id is empty where the policy's default did."""

    policy: str
    id: str


@dataclass(frozen=True)
class Observed:
    """What a rule or guard in observe mode would have said."""

    policy: str
    id: str
    verdict: Verdict


@dataclass(frozen=True)
class Approval:
    """The approval that a call waits for, or that decided it."""

    id: str
    expires_at: datetime | None
    answered_by: str


class Decision:
    """True only if the call may run. Fields are read on demand, since most go unread."""

    __slots__ = ("_response",)

    def __init__(self, response: pb.DecideResponse) -> None:
        self._response = response

    @property
    def allowed(self) -> bool:
        return self._response.verdict == pb.VERDICT_ALLOW

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS.get(self._response.verdict, Verdict.DENY)

    @property
    def source(self) -> Source:
        return _SOURCES.get(self._response.source, Source.DEFAULT)

    @property
    def reason(self) -> str:
        """One sentence that a model or a person can act on."""
        return self._response.reason or f"Sidegate's verdict is {self.verdict}."

    @property
    def effects(self) -> list[str]:
        """What the call does, in a policy's words, such as `remote_write`."""
        return [_EFFECTS.get(number, "unknown") for number in self._response.effects]

    @property
    def permission(self) -> Permission | None:
        """What the agent's permission lists said. `None` for an open agent."""
        if not self._response.HasField("permission"):
            return None
        entry = self._response.permission
        return Permission(entry.allowed, entry.tool, entry.server)

    @property
    def rule(self) -> Rule | None:
        rule = self._response.rule
        return Rule(rule.policy, rule.id) if self._response.HasField("rule") else None

    @property
    def guard(self) -> str | None:
        return self._response.guard or None

    @property
    def observed(self) -> list[Observed]:
        return [
            Observed(each.policy, each.id, _VERDICTS.get(each.verdict, Verdict.DENY))
            for each in self._response.observed
        ]

    @property
    def approval(self) -> Approval | None:
        approval = self._response.approval
        if not approval.id:
            return None
        expires_at = None
        if approval.HasField("expires_at"):
            expires_at = approval.expires_at.ToDatetime(timezone.utc)
        return Approval(approval.id, expires_at, approval.answered_by)

    @property
    def revision(self) -> int:
        return self._response.revision

    @property
    def decision_id(self) -> str:
        """Names this decision in the journal."""
        return self._response.decision_id

    def __bool__(self) -> bool:
        return self.allowed

    def __repr__(self) -> str:
        return f"Decision({self.verdict}, source={self.source}, reason={self.reason!r})"

    def _overruled(self, source: pb.Source, reason: str, answered_by: str = "") -> "Decision":
        """A deny that keeps the record of what the lists and rules said."""
        response = pb.DecideResponse()
        response.CopyFrom(self._response)
        response.verdict, response.source, response.reason = pb.VERDICT_DENY, source, reason
        response.approval.answered_by = answered_by
        return Decision(response)


class DeniedError(Exception):
    """The call must not run."""

    def __init__(self, decision: Decision) -> None:
        super().__init__(decision)
        self.decision = decision

    @property
    def source(self) -> Source:
        """What refused the call."""
        quarantined = self.decision.verdict is Verdict.QUARANTINE
        return Source.QUARANTINE if quarantined else self.decision.source

    def __str__(self) -> str:
        return f"Sidegate refused this call ({self.source}): {self.decision.reason}"


def refusal(source: pb.Source, reason: str) -> Decision:
    """A deny made here, because the sidecar gave no answer."""
    return Decision(pb.DecideResponse(verdict=pb.VERDICT_DENY, source=source, reason=reason))
