import agents
import pydantic_ai
import pytest
from frameworks import AsyncLangChain, LangChain, LangGraph, OpenAIAgents, PydanticAI
from stack import eventually

from sidegate import Client
from sidegate.openai_agents import protect


@pytest.fixture(params=[LangChain, AsyncLangChain, LangGraph, OpenAIAgents, PydanticAI])
def framework(request):
    return request.param


@pytest.mark.parametrize("ask", ["wait", "pause"])
def test_an_allowed_call_runs_and_a_denied_tool_is_not_offered(framework, gate, ask):
    loop = framework(gate, {"amount": 5}, ask)
    assert (loop.start(), loop.refunded) == ("refunded", [5])
    assert loop.offered == ([] if framework is LangGraph else ["refund"])


@pytest.mark.parametrize("ask", ["wait", "pause"])
def test_the_model_is_told_why_a_call_was_denied(framework, gate, ask):
    loop = framework(gate, {"amount": 9000}, ask)
    assert gate.decide("refund", {"amount": 9000}).reason in loop.start()
    assert loop.refunded == []


@pytest.mark.parametrize(("verb", "refunded"), [("approve", [700]), ("deny", [])])
def test_an_ask_waits_for_the_approver(framework, stack, asking, verb, refunded):
    loop = framework(asking, {"amount": 700})
    with stack.answering(verb):
        told = loop.start()
    assert loop.refunded == refunded and ("refused" in told) == (verb == "deny")


def test_an_unanswered_ask_is_refused(framework, stack):
    with Client(stack.sidecar, agent="bot", approval_timeout=0.2) as client:
        loop = framework(client, {"amount": 700})
        assert "has no answer yet" in loop.start() and loop.refunded == []


@pytest.mark.parametrize(("approve", "refunded"), [(True, [700]), (False, [])])
def test_an_ask_pauses_the_run_for_its_reviewer(framework, gate, approve, refunded):
    loop = framework(gate, {"amount": 700}, "pause")
    assert (loop.start(), loop.refunded) == (None, [])
    assert loop.resume(approve) and loop.refunded == refunded


def test_a_reviewer_cannot_lift_a_deny_that_came_during_the_pause(framework, gate, policy):
    loop = framework(gate, {"amount": 700}, "pause")
    assert loop.start() is None
    policy.write_text(policy.read_text().replace("> 5000", "> 600"))
    eventually(lambda: gate.decide("refund", {"amount": 700}).verdict == "deny")
    assert "refused" in loop.resume(True) and loop.refunded == []


@pytest.mark.parametrize("ask", ["wait", "pause"])
def test_a_sidecar_that_gives_no_answer_stops_the_call(framework, faulty, ask):
    loop = framework(faulty, {"amount": 5}, ask)
    assert "No answer from the sidecar" in loop.start() and loop.refunded == []


def test_arguments_that_cannot_be_checked_stop_the_call(framework, gate):
    loop = framework(gate, {"amount": float("nan")})
    assert loop.start() != "refunded" and loop.refunded == []


def test_arguments_that_a_reviewer_edited_are_judged_again(gate):
    loop = PydanticAI(gate, {"amount": 700}, "pause")
    assert loop.start() is None
    assert "refused" in loop.resume(pydantic_ai.ToolApproved(override_args={"amount": 9000}))
    assert loop.refunded == []


def test_an_answer_for_another_call_approves_nothing(gate):
    loop = LangGraph(gate, {"amount": 700}, "pause")
    assert loop.start() is None
    assert "refused" in loop.resume(True, call_id="c2") and loop.refunded == []


def test_a_tool_that_the_sdk_cannot_guard_is_not_passed_off_as_protected(gate):
    with pytest.raises(TypeError, match="LocalShellTool cannot be checked"):
        protect(gate, [agents.LocalShellTool(executor=lambda request: "")])
