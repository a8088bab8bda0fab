"""The hosts offer no tool or argument that `tools.json` lacks.

`cargo test` checks that the tool table has each tool of that file. Before you add an argument to
the file, add it to the table if it names a file, a URL or a command.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from hosts import ClaudeCode, Codex, Gemini

KNOWN_TOOLS = json.loads(Path(__file__).with_name("tools.json").read_text())
# Codex fires no hook for these. The tools that `exec` calls fire their own.
UNHOOKED_CODEX_TOOLS = {"write_stdin", "exec", "wait"}
# Codex joins a namespace to the name that a hook sees, apart from these.
UNJOINED_CODEX_NAMESPACES = {"functions", "goals", "message_user", "permissions"}
CODEX_HOOK_NAMES = {"multi_agent_v1spawn_agent": "spawn_agent"}
CODEX_FEATURES = [
    *["current_time_reminder", "default_mode_request_user_input", "deferred_executor"],
    *["multi_env_copy_file", "request_permissions_tool", "send_message_to_user_async"],
    "token_budget",
]


def list_tools(value: Any, namespace: str = "") -> Iterator[tuple[str, set[str]]]:
    """Yields the name and argument names of each tool that `value` declares, in any of the APIs."""
    if isinstance(value, list):
        for item in value:
            yield from list_tools(item, namespace)
    elif members := value.get("tools") or value.get("functionDeclarations"):
        name = value.get("name", "")
        yield from list_tools(members, "" if name in UNJOINED_CODEX_NAMESPACES else name)
    elif "name" in value:
        schemas = [
            value.get(key, {}) for key in ["input_schema", "parameters", "parametersJsonSchema"]
        ]
        name = namespace + value["name"]
        yield (
            CODEX_HOOK_NAMES.get(name, name),
            {key for schema in schemas for key in schema.get("properties", {})},
        )


@pytest.mark.parametrize(
    ("host_class", "flags"),
    [
        (ClaudeCode, ["--tools", "default"]),
        (Codex, []),
        (Codex, ["--model", "gpt-6.3-astra"]),
        (Codex, ["--model", "other", *(f"--enable={feature}" for feature in CODEX_FEATURES)]),
        (Gemini, []),
    ],
)
def test_every_offered_tool_and_argument_is_known(host_class, flags, tmp_path):
    request = host_class(tmp_path).run_session([], flags).turns[0]
    offered = dict(list_tools([request, *request.get("input", [])]))
    known = KNOWN_TOOLS[host_class.name]
    unknown = {
        name: arguments
        for name, arguments in offered.items()
        if name not in UNHOOKED_CODEX_TOOLS
        and (name not in known or not arguments <= set(known[name].split()))
    }
    assert len(offered) > 5
    assert not unknown
