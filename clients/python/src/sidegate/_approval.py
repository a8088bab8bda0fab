"""The rules for waiting on an approver, shared by blocking and async callers."""

import time

from ._decision import Decision, DeniedError, Verdict
from .v1 import decision_pb2 as pb

# An approval for once can be spent by another process first, and the call then asks again.
_ROUNDS = 3


class Waiting:
    """One call's wait, over however many approvals it opens."""

    def __init__(self, patience: float) -> None:
        self._deadline = time.monotonic() + patience
        self._rounds = 0

    @property
    def remaining(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def request(self, decision: Decision) -> pb.WaitApprovalRequest:
        """Raises unless `decision` is an ask that an approver can still answer."""
        if decision.verdict is not Verdict.ASK:
            raise DeniedError(decision)
        if decision.approval is None:
            reason = f"{decision.reason} No approver can be asked here, so it is refused."
            raise DeniedError(decision._overruled(decision._response.source, reason))
        self._rounds += 1
        if self._rounds > _ROUNDS:
            raise self._unanswered(decision)
        return pb.WaitApprovalRequest(id=decision.approval.id)

    def check(self, decision: Decision, answer: pb.WaitApprovalResponse) -> None:
        """Raises unless the call should now be decided again."""
        if answer.status == pb.APPROVAL_STATUS_DENIED:
            denied = decision._overruled(pb.SOURCE_APPROVER, answer.reason, answer.answered_by)
            raise DeniedError(denied)
        if answer.status != pb.APPROVAL_STATUS_APPROVED:
            raise self._unanswered(decision)

    def failure(self, decision: Decision, error: DeniedError) -> DeniedError:
        """A wait that ran out is the approver's silence, not a fault of the sidecar."""
        # The sidecar's copy of the deadline can fire just before ours.
        return self._unanswered(decision) if self.remaining < 0.05 else error

    def _unanswered(self, decision: Decision) -> DeniedError:
        reason = (
            f"{decision.reason} Approval {decision._response.approval.id} has no answer yet. "
            "Make the same call again once it is approved."
        )
        return DeniedError(decision._overruled(pb.SOURCE_APPROVER, reason))
