"""A driver's process from start to end: isolate it, load the library, try a first turn, and serve the protocol."""

import asyncio
import gc
import json
import os
import shlex
import sys
import tempfile
from importlib import import_module
from typing import TextIO

from . import isolation
from .driver import CannotStart, Driver, Json
from .first_turn import find_wires
from .serving import Server

# Each library's driver, and what to install for it.
_LIBRARIES = {
    "openai": ("openai_driver", "openai"),
    "anthropic": ("anthropic_driver", "anthropic"),
    "litellm": ("litellm_driver", "litellm"),
    "pydantic-ai": ("pydantic_ai_driver", "pydantic-ai-slim[openai,anthropic,google]"),
    "langchain": ("langchain_driver", None),
}


def main(argument: str) -> None:
    """Serve until stdin closes, or exit with one message that says why the library cannot be driven."""
    spec = json.loads(argument)
    # Libraries print advice, which must not get among the replies.
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with tempfile.TemporaryDirectory(prefix="ocx-") as home:
        isolation.isolate(home)
        try:
            asyncio.run(_run(spec, replies))
        except CannotStart as error:
            sys.exit(str(error))


async def _run(spec: Json, replies: TextIO) -> None:
    module, package = _LIBRARIES[spec["library"]]
    try:
        driver: Driver = import_module(f".{module}", __package__).create(spec)
        paths = await find_wires(driver, spec["providers"], spec["arguments"])
    except ImportError as error:
        package = package or spec["module"].partition(".")[0].replace("_", "-")
        raise CannotStart(
            f"{sys.executable} cannot import the library: {error}\n"
            f"Install it with `{shlex.join([sys.executable, '-m', 'pip', 'install', package])}`, "
            "or give --python PATH for an interpreter that has it."
        ) from None
    gc.freeze()  # A full collection over a large library would take longer than a case's deadline.
    await Server(driver, paths, spec["arguments"], replies).serve()
