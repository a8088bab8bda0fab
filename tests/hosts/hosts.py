"""Starts each real host in a scratch home, with updates and telemetry off."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from model import ScriptedModel, ToolCall

NODE_MODULES = Path(os.environ["HOSTS_NODE_MODULES"])
SIDEGATE = os.environ["SIDEGATE_BIN"]
SESSION_TIMEOUT_SECONDS = 300


class Host:
    name: str
    hooks_file: str

    def __init__(self, home: Path) -> None:
        self.home = home
        self.project = home / "project"
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
        self.mcp_server = {
            "command": sys.executable,
            "args": [
                str(Path(__file__).with_name("mcp_server.py")),
                str(self.project / "secrets/resource.txt"),
            ],
        }
        self.project.mkdir()
        self.write_settings()

    def write_settings(self) -> None:
        pass

    def build_command(self, model_url: str) -> list[str | Path]:
        raise NotImplementedError

    def write_file(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def run_command(self, command: Sequence[str | Path]) -> None:
        result = subprocess.run(
            command,
            cwd=self.project,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            timeout=SESSION_TIMEOUT_SECONDS,
        )
        assert result.returncode == 0, result.stdout + result.stderr

    def install_hook(self, sidecar_address: str, program: str | Path = SIDEGATE) -> None:
        flags = ["--agent", "coder", "--sidecar", sidecar_address, "--timeout", "30s"]
        self.run_command([program, "hook", "install", self.name, *flags])

    def run_session(self, calls: list[ToolCall], flags: Sequence[str] = ()) -> ScriptedModel:
        with ScriptedModel(calls) as model:
            self.run_command([*self.build_command(model.url), *flags])
            model.shutdown()
        assert not model.pending_calls, "the session ended before the script did"
        return model


class ClaudeCode(Host):
    name = "claude-code"
    hooks_file = ".claude/settings.json"

    def build_command(self, model_url: str) -> list[str | Path]:
        self.environment |= {
            "ANTHROPIC_BASE_URL": model_url,
            "ANTHROPIC_API_KEY": "unused",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            # It offers every tool at once, and defers none.
            "ENABLE_TOOL_SEARCH": "false",
        }
        return [
            *["node", NODE_MODULES / "@anthropic-ai/claude-code/cli-wrapper.cjs", "-p", "go"],
            *["--mcp-config", json.dumps({"mcpServers": {"files": self.mcp_server}})],
            *["--allowedTools", "Bash Read Grep Glob Write Skill EnterWorktree"],
        ]


class Codex(Host):
    name = "codex"
    hooks_file = ".codex/hooks.json"

    def build_command(self, model_url: str) -> list[str | Path]:
        settings: dict[str, Any] = {
            "model": "gpt-5.5",
            "model_provider": "scripted",
            "model_providers.scripted.name": "scripted",
            "model_providers.scripted.base_url": f"{model_url}/v1",
            "model_providers.scripted.wire_api": "responses",
            "mcp_servers.files.command": self.mcp_server["command"],
            "mcp_servers.files.args": self.mcp_server["args"],
            "check_for_update_on_startup": False,
            "analytics.enabled": False,
            "features.plugins": False,
        }
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
        self.write_file(self.home / ".codex/config.toml", "".join(lines))
        return [
            *[NODE_MODULES / ".bin/codex", "exec", "go", "--skip-git-repo-check"],
            # No person is there to trust the hook, and only the hook is to stop a call.
            *["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"],
        ]


class Gemini(Host):
    name = "gemini"
    hooks_file = ".gemini/settings.json"

    def write_settings(self) -> None:
        settings = {
            "mcpServers": {"files": self.mcp_server},
            "security": {
                "auth": {"selectedType": "gemini-api-key"},
                "folderTrust": {"enabled": False},
            },
            "privacy": {"usageStatisticsEnabled": False},
            "general": {"enableAutoUpdate": False},
            "experimental": {"taskTracker": True},
        }
        self.write_file(self.home / self.hooks_file, json.dumps(settings))

    def build_command(self, model_url: str) -> list[str | Path]:
        self.environment |= {"GOOGLE_GEMINI_BASE_URL": model_url, "GEMINI_API_KEY": "unused"}
        return [NODE_MODULES / ".bin/gemini", "-m", "gemini-2.5-pro", "--yolo", "-p", "go"]
