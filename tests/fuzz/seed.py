"""Writes the first corpus of a fuzz target, from the cases and fixtures: seed.py TARGET FOLDER."""

import json
import re
import sys
from itertools import pairwise
from pathlib import Path

QUOTED = r'"((?:[^"\\\n]|\\["\\nt])*)"'


def files(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in Path().glob(pattern)]


def found(regex: str, *patterns: str) -> list[str]:
    return [hit for text in files(*patterns) for hit in re.findall(regex, text.decode())]


def quoted(*patterns: str) -> list[str]:
    return [json.loads(f'"{text}"', strict=False) for text in found(QUOTED, *patterns)]


def values(*prefixes: str) -> list[str]:
    parts = (text.partition(":") for text in quoted("tests/cases/*.yaml"))
    return [value for prefix, _, value in parts if prefix in prefixes]


def pairs(texts: list[str]) -> list[str]:
    return [f"{one}\n{other}" for one, other in pairwise(texts)]


def list_spec_examples() -> list[str]:
    """Returns the command of each example in the program specs."""
    commands = found(r"(?m)^ *- \{command: (.*?), effects:", "src/shell/programs/specs/*.yaml")
    return [command[1:-1] if command[0] in "'\"" else command for command in commands]


PATCHES = [
    "*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** End Patch",
    'diff --git a/c b/d\nrename from c\n--- "a/\\303"\n+++ b/d\n',
]
SEEDS = {
    "shell": lambda: values("bash") + quoted("tests/it/shell.rs") + list_spec_examples(),
    "patterns": lambda: pairs(values("bash", "read", "write")),
    "places": lambda: pairs(values("read", "write", "fetch")) + PATCHES,
    "policy": lambda: files("deploy/policies/*.yaml", "tests/fixtures/*.yaml")
    + found(r"(?s)policy:\n(.*?)\n +(?:defaults|cases):", "tests/cases/*.yaml")
    + ['// a\n{"patterns": {"bash:a *": "ask",}, "agents": {"b": {"deny": [{"tool": "c"}]}}}'],
    "import": lambda: files("tests/cases/import/*"),
    "condition": lambda: quoted("src/condition/mod.rs"),
    "spool": lambda: files("tests/fixtures/journal-v1/spool/*"),
    "snapshot": lambda: files("tests/fixtures/sidecar-v1/snapshot"),
}

if __name__ == "__main__":
    seeds, folder = SEEDS[sys.argv[1]](), Path(sys.argv[2])
    folder.mkdir(parents=True)
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())
