"""Follows symlinks in the paths that a call names, since the sidecar cannot see this disk."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from posixpath import normpath
from stat import S_ISLNK
from typing import Any

_PATH_KEY = re.compile(
    r"(paths?|files?|file_?names?|dir|directory|folder|cwd)$|^(source|src|destination|dest|dst)$",
    re.IGNORECASE,
)
_COMMAND_KEYS = frozenset({"command", "cmd", "script"})
_FOLDER_KEYS = ("cwd", "workdir", "working_directory", "directory", "dir_path")
_SHELL_TOKEN = re.compile(r"""[;&|(`\n<>]|(?:[^\s;&|()`<>'"\\]|\\.|'[^']*'|"[^"]*")+""")
_SHELL_QUOTING = re.compile(r"""\\(.)|'([^']*)'|"([^"]*)\"""")
# These lead to the streams of whichever process opens them.
_DEVICE = re.compile(r"/dev/(std(in|out|err)|fd/\d+)")
# Past these, no system opens a path.
_PATH_BYTES = 4096
_LINKS_IN_A_PATH = 40
# The sidecar's limit on all the paths of one call.
_CALL_PATH_BYTES = 16 << 20


def resolved_paths(
    arguments: Mapping[str, Any], cwd: str, home: str, project_root: str = ""
) -> list[str]:
    """Where the call's paths really lead, for those that a symlink changes.

    Links on the way to `project_root`, which defaults to `cwd`, are not followed.
    """
    project_root = project_root or cwd
    found: list[str] = []
    for key, value in arguments.items():
        if key in _COMMAND_KEYS:
            folders = [text for name in _FOLDER_KEYS for text in _texts(arguments.get(name))]
            folder = _absolute(folders[0], cwd, home) if folders else cwd
            for path in _command_paths(value, folder, home):
                found += _destinations(path, project_root)
        elif _names_a_path(key):
            for path in _texts(value):
                found += _destinations(_absolute(path, cwd, home), project_root)
    return found


@lru_cache(maxsize=1024)
def _names_a_path(key: object) -> bool:
    return isinstance(key, str) and _PATH_KEY.search(key) is not None


def _texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    values = value if isinstance(value, (list, tuple, set, frozenset)) else [value]
    return [os.fsdecode(each) for each in values if isinstance(each, (str, bytes, os.PathLike))]


def _absolute(path: str, cwd: str, home: str) -> str:
    if path == "~" or path.startswith("~/"):
        return home + path[1:]
    return path if path.startswith("/") else f"{cwd}/{path}"


def _command_paths(command: Any, cwd: str, home: str) -> Iterator[str]:
    """Every operand, as if it were a path. Programs are left out: many are links, harmlessly."""
    words = _SHELL_TOKEN.findall(command) if isinstance(command, str) else _texts(command)
    program, seen, size = None, set(), 0
    for before, word in zip(["", *words], words, strict=False):
        is_redirected = before in ("<", ">")
        if word in (";", "&", "|", "(", "`", "\n"):
            program = None
        elif word in ("<", ">"):
            continue
        elif program is None and not is_redirected:
            program = word
        elif is_redirected or not word.startswith("-") or "=" in word:
            text = _SHELL_QUOTING.sub(lambda quoted: "".join(quoted.groups("")), word)
            path = _absolute(text if is_redirected else text.rpartition("=")[2], cwd, home)
            if program == "cd" and not is_redirected:
                cwd = path
            if path not in seen and not _DEVICE.fullmatch(path):
                seen.add(path)
                if (size := size + len(path)) > _CALL_PATH_BYTES:
                    raise ValueError(f"its paths are over the limit of {_CALL_PATH_BYTES} bytes")
                yield path


def _destinations(path: str, project_root: str) -> list[str]:
    if ".." not in path and not _crosses_a_link(path, project_root):
        return []
    written = "/" + normpath(path).lstrip("/")
    # The kernel follows a link before a `..` that comes after it. Many tools do the reverse.
    reals = {_follow(reading) for reading in {path, written}} - {written}
    return [each for real in reals for each in _spellings(real, written, project_root)]


def _crosses_a_link(path: str, project_root: str) -> bool:
    """All that most paths need. Links on the way to `project_root` would not be followed anyway."""
    here = project_root if path.startswith(project_root + "/") else ""
    try:
        for part in path[len(here) :].split("/"):
            if part and part != "." and S_ISLNK(os.lstat(here := f"{here}/{part}").st_mode):
                return True
    except (OSError, ValueError):
        pass
    return False


def _follow(path: str) -> str:
    """As `realpath`, but in time linear in the path's length."""
    real, ahead, links = "", path.split("/")[::-1], 0
    # Nothing lies under what does not exist, so the disk is not asked about that.
    missing: list[str] = []
    while ahead:
        part = ahead.pop()
        if not part or part == ".":
            continue
        if part == ".." and missing:
            missing.pop()
        elif part == "..":
            real = real.rpartition("/")[0]
        elif missing or not (mode := _mode(here := f"{real}/{part}")):
            missing.append(part)
        elif not S_ISLNK(mode):
            real = here
        elif (links := links + 1) > _LINKS_IN_A_PATH:
            raise ValueError(f"the links at {here} form a loop")
        else:
            target = os.readlink(here)
            ahead += target.split("/")[::-1]
            real = "" if target.startswith("/") else real
    if links and missing and len(os.fsencode(f"{real}/{missing[0]}")) >= _PATH_BYTES:
        # Links can reach deeper than a path can name, and from there on none can be read.
        raise ValueError(f"a link leads to a path of over {_PATH_BYTES} bytes")
    return "/".join([real, *missing]) or "/"


def _mode(path: str) -> int:
    try:
        return os.lstat(path).st_mode
    except (OSError, ValueError):
        return 0


def _spellings(real: str, written: str, project_root: str) -> list[str]:
    """Keeps the workspace's own spelling. Otherwise every file in it would seem to be outside."""
    for folder in (PurePosixPath(project_root), *PurePosixPath(project_root).parents):
        if PurePosixPath(real).is_relative_to(real_folder := _follow(str(folder))):
            spelled = folder / PurePosixPath(real).relative_to(real_folder)
            if str(spelled) == written:
                return []
            if spelled.is_relative_to(project_root):
                return [str(spelled)]
            return sorted({str(spelled), real})
    return [real]
