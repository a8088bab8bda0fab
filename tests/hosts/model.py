"""A scripted model on loopback that speaks the Anthropic, OpenAI Responses and Gemini APIs."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


@dataclass
class ToolCall:
    name: str
    # A string is the input of a free-form tool, such as Codex's apply_patch.
    arguments: Json | str = field(default_factory=dict)
    namespace: str | None = None


def build_anthropic_events(call: ToolCall | None, call_id: str) -> list[Json]:
    if call:
        block = {"type": "tool_use", "id": call_id, "name": call.name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "done"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{call_id}", "role": "assistant", "model": "scripted", "content": []}
    stop_reason = "tool_use" if call else "end_turn"
    return [
        {"type": "message_start", "message": {"type": "message", "usage": usage, **message}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def build_openai_events(call: ToolCall | None, call_id: str) -> list[Json]:
    item: Json
    if not call:
        content = [{"type": "output_text", "text": "done"}]
        item = {"type": "message", "role": "assistant", "content": content}
    else:
        item = {"call_id": call_id, "name": call.name, "namespace": call.namespace}
        if isinstance(call.arguments, str):
            item |= {"type": "custom_tool_call", "input": call.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(call.arguments)}
    return [
        {"type": "response.created", "response": {"id": call_id}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": call_id}},
    ]


def build_gemini_events(call: ToolCall | None, call_id: str) -> list[Json]:
    part: Json = {"text": "done"}
    if call:
        part = {"functionCall": {"id": call_id, "name": call.name, "args": call.arguments}}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]


EVENT_BUILDERS = {
    "/messages": build_anthropic_events,
    "/responses": build_openai_events,
    ":streamGenerateContent": build_gemini_events,
}


class ScriptedModel(ThreadingHTTPServer):
    """Makes one of `calls` in each turn, and records every request."""

    def __init__(self, calls: list[ToolCall]) -> None:
        super().__init__(("127.0.0.1", 0), RequestHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pending_calls = list(calls)
        self.bodies: list[str] = []
        # The requests that offer tools. Hosts make others for titles and summaries.
        self.turns: list[Json] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()


class RequestHandler(BaseHTTPRequestHandler):
    server: ScriptedModel

    def do_POST(self) -> None:
        model = self.server
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        model.bodies.append(body)
        path = self.path.partition("?")[0]
        builders = [build for suffix, build in EVENT_BUILDERS.items() if path.endswith(suffix)]
        if not builders:
            self.send_error(404)
            return
        request, call = json.loads(body), None
        call_id = f"call_{len(model.turns)}"
        if request.get("tools") or '"additional_tools"' in body:
            model.turns.append(request)
            call = model.pending_calls.pop(0) if model.pending_calls else None
        if call and call.name == "write_stdin" and isinstance(call.arguments, dict):
            # Codex numbers a running command at random.
            session_ids = re.findall(r"session ID (\d+)", body) or ["0"]
            call.arguments["session_id"] = int(session_ids[-1])
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in builders[0](call, call_id):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass
