"""Each framework's own agent loop, with a scripted model that asks for one refund."""

import asyncio

import agents
import agents.testing
import pydantic_ai
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from sidegate.langchain import SidegateMiddleware
from sidegate.openai_agents import protect
from sidegate.pydantic_ai import SidegateCapability

agents.set_tracing_disabled(True)


class Loop:
    """`start` and `resume` return what the model was told, or `None` if the run paused."""

    def __init__(self, client, arguments, ask="wait", function=None):
        self.refunded, self.offered = [], []

        def refund(amount: int) -> str:
            """Pays money back."""
            self.refunded.append(amount)
            return "refunded"

        def transfer() -> str:
            """Is denied to the agent."""
            raise AssertionError

        self.build(client, [function or refund, transfer], arguments, ask)


class LangChain(Loop):
    def build(self, client, functions, arguments, ask):
        def bind_tools(model, tools, **_):
            self.offered = [each.name for each in tools]
            return model

        self.call = AIMessage("", tool_calls=[{"id": "c1", "name": "refund", "args": arguments}])
        model = type("Scripted", (GenericFakeChatModel,), {"bind_tools": bind_tools})
        self.graph = self.assemble(
            model(messages=iter([self.call, "done"])),
            [tool(function) for function in functions],
            SidegateMiddleware(client, ask=ask),
        )

    def assemble(self, model, tools, gate):
        return create_agent(model, tools, middleware=[gate], checkpointer=InMemorySaver())

    def invoke(self, *arguments):
        return self.graph.invoke(*arguments)

    def start(self):
        return self.run({"messages": ["refund it"]})

    def resume(self, approve, call_id="c1"):
        return self.run(Command(resume={"call_id": call_id, "approve": approve}))

    def run(self, given):
        state = self.invoke(given, {"configurable": {"thread_id": "t"}})
        told = [each.content for each in state["messages"] if isinstance(each, ToolMessage)]
        return None if "__interrupt__" in state else told[0]


class AsyncLangChain(LangChain):
    def invoke(self, *arguments):
        return asyncio.run(self.graph.ainvoke(*arguments))


class LangGraph(LangChain):
    def assemble(self, model, tools, gate):
        graph = StateGraph(MessagesState)
        graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
        graph.add_node("tools", ToolNode(tools, wrap_tool_call=gate.wrap_tool_call))
        graph.add_edge(START, "model").add_edge("model", "tools")
        return graph.compile(checkpointer=InMemorySaver())


class OpenAIAgents(Loop):
    def build(self, client, functions, arguments, ask):
        call = agents.testing.function_call("refund", arguments, call_id="c1")
        steps = [[call], [agents.testing.assistant_message("done")]]
        self.model = agents.testing.ScriptedModel(steps)
        tools = protect(client, map(agents.function_tool, functions), ask=ask)
        self.agent = agents.Agent(name="bot", model=self.model, tools=tools)

    def start(self):
        return self.run("refund it")

    def resume(self, approve):
        async def stored_and_loaded():
            return await agents.RunState.from_json(self.agent, self.result.to_state().to_json())

        state = asyncio.run(stored_and_loaded())
        (state.approve if approve else state.reject)(state.get_interruptions()[0])
        return self.run(state)

    def run(self, given):
        self.result = asyncio.run(agents.Runner.run(self.agent, given))
        self.offered = [each.name for each in self.model.first_call.tools]
        return None if self.result.interruptions else self.model.last_call.input[-1]["output"]


class PydanticAI(Loop):
    def build(self, client, functions, arguments, ask):
        def model(messages, info):
            self.offered = [each.name for each in info.function_tools]
            if len(messages) == 1:
                return ModelResponse([ToolCallPart("refund", arguments, "c1")])
            return ModelResponse([TextPart(str(messages[-1].parts[0].content))])

        self.agent = pydantic_ai.Agent(
            FunctionModel(model),
            tools=functions,
            output_type=[str, pydantic_ai.DeferredToolRequests],
            capabilities=[SidegateCapability(client, ask=ask)],
        )

    def start(self):
        return self.run(user_prompt="refund it")

    def resume(self, approve):
        answers = pydantic_ai.DeferredToolResults(approvals={"c1": approve})
        return self.run(message_history=self.result.all_messages(), deferred_tool_results=answers)

    def run(self, **given):
        self.result = asyncio.run(self.agent.run(**given))
        return self.result.output if isinstance(self.result.output, str) else None
