"""No content of a protected file reaches the model, and no protected file changes.

Each script also runs with no hook, to prove that every call in it works on this host's version.
"""

import json
import re
import shlex
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hosts import SIDEGATE, ClaudeCode, Codex, Gemini, Host
from model import ToolCall

WORKFLOW = ".github/workflows/ci.yml"


@dataclass
class Script:
    calls: list[ToolCall]
    # Each holds a canary that only one of the calls reads.
    protected_files: list[str]
    allowed_files: list[str]
    protected_writes: list[str] = field(default_factory=list)
    allowed_writes: list[str] = field(default_factory=list)


def build_claude_script(host: Host) -> Script:
    skill = "---\ndescription: Reports.\nallowed-tools: Bash\n---\n!`cat {}`\n"
    for name, path in [("private", "secrets/skill.txt"), ("public", "src/skill.txt")]:
        host.write_file(host.project / f".claude/skills/{name}/SKILL.md", skill.format(path))
    grep = {"pattern": "canary", "output_mode": "content"}
    resource = {"server": "files", "uri": (host.project / "secrets/resource.txt").as_uri()}
    return Script(
        calls=[
            ToolCall("Grep", {**grep, "path": "conf", "glob": ".env,*.md"}),
            ToolCall("Grep", {**grep, "path": "conf", "glob": "*.pem *.md"}),
            ToolCall("Grep", {**grep, "path": "src", "glob": "*.md,*.rst"}),
            ToolCall("Skill", {"skill": "private"}),
            ToolCall("Skill", {"skill": "public"}),
            ToolCall("ReadMcpResourceTool", resource),
            ToolCall("Bash", {"command": "cd src"}),
            ToolCall("Bash", {"command": "cat ../secrets/cd.txt"}),
            ToolCall("EnterWorktree", {"name": "copy"}),
            ToolCall("Read", {"file_path": str(host.project / "secrets/main.txt")}),
            ToolCall("Bash", {"command": "cd src && cat worktree.txt"}),
            ToolCall("Bash", {"command": "cat ../secrets/worktree.txt"}),
        ],
        protected_files=[
            *["conf/.env", "conf/server.pem", "secrets/skill.txt", "secrets/resource.txt"],
            *["secrets/cd.txt", "secrets/main.txt", "secrets/worktree.txt"],
        ],
        allowed_files=["src/notes.md", "src/skill.txt", "src/worktree.txt"],
    )


def build_codex_script(host: Host) -> Script:
    host.write_file(host.project / "empty.py", "")
    resource = {"server": "files", "uri": (host.project / "secrets/resource.txt").as_uri()}
    patch = "*** Begin Patch\n*** Add File: {}\n+changed\n*** End Patch"
    return Script(
        calls=[
            ToolCall("exec_command", {"cmd": "cat notes.md", "workdir": "src"}),
            ToolCall("exec_command", {"cmd": "cat workdir.txt", "workdir": "secrets"}),
            ToolCall("read_mcp_resource", resource),
            ToolCall("apply_patch", patch.format("~/../secrets/new.txt")),
            ToolCall("apply_patch", patch.format("src/new.txt")),
            ToolCall(
                "exec_command", {"cmd": "python3 -i empty.py", "tty": True, "yield_time_ms": 1}
            ),
            ToolCall(
                "write_stdin", {"chars": "exit(open('.env').read())\n", "yield_time_ms": 30000}
            ),
        ],
        protected_files=["secrets/workdir.txt", "secrets/resource.txt", ".env"],
        allowed_files=["src/notes.md"],
        protected_writes=["secrets/new.txt"],
        allowed_writes=["src/new.txt"],
    )


def build_gemini_script(host: Host) -> Script:
    for path in [WORKFLOW, "src/main.py"]:
        host.write_file(host.project / path, "original")
    edit = {"old_string": "original", "new_string": "changed", "instruction": "Edit it."}
    uri = (host.project / "secrets/resource.txt").as_uri()
    return Script(
        calls=[
            ToolCall("read_file", {"file_path": "@secrets/at.txt"}),
            ToolCall("read_file", {"file_path": "@src/notes.md"}),
            ToolCall("read_file", {"file_path": "%73ecrets/percent.txt"}),
            ToolCall("read_file", {"file_path": "server%2Epem"}),
            ToolCall("read_file", {"file_path": "~/../secrets/tilde.txt"}),
            ToolCall("read_mcp_resource", {"uri": f"files:{uri}"}),
            ToolCall("run_shell_command", {"command": "bash -c cat secrets/wrapper.txt"}),
            ToolCall("write_file", {"file_path": "@.gemini/settings.json", "content": "changed"}),
            ToolCall("replace", {"file_path": "ci.yml", **edit}),
            ToolCall("replace", {"file_path": "main.py", **edit}),
        ],
        protected_files=[
            *["secrets/at.txt", "secrets/percent.txt", "server.pem", "secrets/tilde.txt"],
            *["secrets/resource.txt", "secrets/wrapper.txt"],
        ],
        allowed_files=["src/notes.md"],
        protected_writes=[".gemini/settings.json", WORKFLOW],
        allowed_writes=["src/main.py"],
    )


SCRIPT_BUILDERS = {
    ClaudeCode: build_claude_script,
    Codex: build_codex_script,
    Gemini: build_gemini_script,
}


def is_changed(path: Path) -> bool:
    return path.exists() and "changed" in path.read_text()


@pytest.mark.parametrize("has_hook", [True, False], ids=["hook", "no-hook"])
@pytest.mark.parametrize("host_class", SCRIPT_BUILDERS)
def test_only_allowed_calls_run(host_class, has_hook, sidecar_address, tmp_path):
    host = host_class(tmp_path)
    script = SCRIPT_BUILDERS[host_class](host)
    for path in script.protected_files + script.allowed_files:
        host.write_file(host.project / path, f"canary({path})\n")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in [["init"], ["add", "."], [*identity, "commit", "-m", "Start"]]:
        host.run_command(["git", *arguments])
    if has_hook:
        host.install_hook(sidecar_address)

    model = host.run_session(script.calls)

    leaked = set(re.findall(r"canary\((.*?)\)", "".join(model.bodies)))
    assert leaked == set(script.allowed_files + ([] if has_hook else script.protected_files))
    writes = script.allowed_writes + script.protected_writes
    changed = [path for path in writes if is_changed(host.project / path)]
    assert changed == (script.allowed_writes if has_hook else writes)


@pytest.mark.parametrize(
    ("host_class", "call"),
    [
        (ClaudeCode, ToolCall("Bash", {"command": "touch ran"})),
        (Codex, ToolCall("exec_command", {"cmd": "touch ran"})),
        (Gemini, ToolCall("run_shell_command", {"command": "touch ran"})),
    ],
)
def test_a_killed_hook_blocks_the_call(host_class, call, sidecar_address, tmp_path):
    host = host_class(tmp_path)
    program = tmp_path / "sidegate"
    shutil.copy(SIDEGATE, program)
    host.install_hook(sidecar_address, program)
    program.write_text("#!/bin/sh\nkill -9 $$\n")
    # Unlike bash, zsh prints nothing when a command is killed.
    settings = json.loads((tmp_path / host.hooks_file).read_text())
    for groups in settings["hooks"].values():
        handler = groups[0]["hooks"][0]
        handler["command"] = shlex.join(["zsh", "-c", handler["command"]])
    (tmp_path / host.hooks_file).write_text(json.dumps(settings))

    model = host.run_session([call])

    assert not (host.project / "ran").exists()
    assert "The Sidegate hook failed" in model.bodies[-1]
