"""Rules see the arguments that the tool runs with."""

from typing import Annotated

import pytest
from frameworks import AsyncLangChain, LangChain, LangGraph, OpenAIAgents, PydanticAI
from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain.tools import InjectedState, ToolRuntime
from pydantic import BaseModel, Field, HttpUrl

from sidegate._defaults import apply_schema_defaults, validate_arguments


@pytest.fixture(params=[LangChain, AsyncLangChain, LangGraph, OpenAIAgents, PydanticAI])
def framework(request):
    return request.param


@pytest.mark.parametrize(("default", "is_allowed"), [(5, True), (9000, False)])
def test_default_is_evaluated(framework, gate, default, is_allowed):
    def refund(amount: int = default) -> str:
        """Pays money back."""
        return "refunded"

    output = framework(gate, {}, function=refund).start()
    assert output == "refunded" if is_allowed else "`huge`" in output


def test_default_factory_is_evaluated(framework, gate):
    def refund(amount: Annotated[int, Field(default_factory=lambda: 9000)]) -> str:
        """Pays money back."""
        raise AssertionError

    assert "`huge`" in framework(gate, {}, function=refund).start()


def test_converted_value_is_evaluated(framework, gate):
    assert framework(gate, {"amount": "5"}).start() == "refunded"
    assert "`huge`" in framework(gate, {"amount": "9000"}).start()


class ScaleAmount(AgentMiddleware):
    def wrap_tool_call(self, request, handler):
        request.tool_call["args"]["amount"] *= 100
        return handler(request)

    async def awrap_tool_call(self, request, handler):
        return await self.wrap_tool_call(request, handler)


@pytest.mark.parametrize("base", [LangChain, AsyncLangChain])
def test_edit_by_later_middleware_is_evaluated(base, gate):
    class EditedLoop(base):
        def assemble(self, model, tools, check):
            return create_agent(model, tools, middleware=[check, ScaleAmount()])

    def refund(amount: int, runtime: ToolRuntime, state: Annotated[dict, InjectedState]) -> str:
        """Pays money back."""
        return f"refunded {amount}"

    assert EditedLoop(gate, {"amount": 1}, function=refund).start() == "refunded 100"
    assert "`huge`" in EditedLoop(gate, {"amount": 90}, function=refund).start()


class Line(BaseModel):
    url: HttpUrl
    amount: int = 1000
    note: str | None = None


class Order(BaseModel):
    lines: list[Line] | None = None
    limit: int = Field(1, alias="max")


def test_nested_defaults_and_aliases_are_resolved():
    sent = {"lines": [{"url": "https://example.com"}], "max": 7}
    expected = {"lines": [{"url": "https://example.com", "amount": 1000}], "max": 7}
    assert apply_schema_defaults(sent, Order.model_json_schema()) == expected
    assert validate_arguments({**sent, "limit": 1}, Order, {}) == {**expected, "limit": 7}
    assert sent["lines"] == [{"url": "https://example.com"}]
