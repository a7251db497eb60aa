"""A library as a subject: from `--library` and its options to the command that starts the library's driver.

A driver is a program that speaks the subject protocol. It runs in the user's interpreter or Node project, imports
nothing from ocx, and gets what it must know as one argument in JSON.
"""

import json
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

_HERE = Path(__file__).resolve().parent
# Each kind of library, and the parts that follow its name.
_PARTS = {
    "openai": (),
    "anthropic": (),
    "litellm": (),
    "pydantic-ai": (),
    "langchain": ("module", "class"),
    "ai-sdk": ("package", "factory"),
}
FORMS = ", ".join(":".join([kind, *map(str.upper, parts)]) for kind, parts in _PARTS.items())


def driver_command(library: str, python: str | None, providers: Sequence[str], arguments: Sequence[str]) -> str:
    """The shell command for a driver. Raises `ValueError` for options that name none."""
    kind, *parts = library.split(":")
    if kind not in _PARTS or len(parts) != len(_PARTS[kind]) or not all(parts):
        raise ValueError(f"--library {library}: give one of {FORMS}.")
    spec = {
        **dict(zip(_PARTS[kind], parts, strict=True)),
        "providers": list(providers),
        "arguments": dict(map(_argument, arguments)),
    }
    if kind == "ai-sdk":
        if python:
            raise ValueError("--python is for a Python library. An AI SDK provider is found from the working folder.")
        if not shutil.which("node"):
            raise ValueError("An AI SDK provider needs Node.js, and there is no `node` on the PATH.")
        return shlex.join(["node", str(_HERE / "ai_sdk.mjs"), json.dumps(spec)])
    if python and not shutil.which(python):
        raise ValueError(f"--python {python}: there is no such program. Give an interpreter, such as .venv/bin/python.")
    return shlex.join([python or sys.executable, str(_HERE / "start.py"), json.dumps({"library": kind, **spec})])


def _argument(given: str) -> tuple[str, object]:
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise ValueError(f"--library-arg {given}: write NAME=VALUE.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
