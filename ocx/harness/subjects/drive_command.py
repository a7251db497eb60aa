"""The driver as a program: commands on stdin, replies on stdout, and everything else on stderr."""

import asyncio
import json
import logging
import os
import runpy
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

import msgspec

from ocx.adapters import registry
from ocx.contract.config import ProviderConfig
from ocx.contract.registry import AdapterFactory
from ocx.harness.subjects.driver import Driver
from ocx.harness.subjects.features import FEATURES
from ocx.harness.subjects.protocol import PROTOCOL_VERSION, Command, Hello, Reply

_COMMAND = msgspec.json.Decoder(Command)


async def drive(adapter: str | None, providers: Sequence[str], wires: Sequence[str]) -> None:
    """Serve until stdin closes. `wires` are the names that have a kit."""
    # An adapter's own prints must not pass for replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    logging.basicConfig(level=logging.DEBUG, format="%(name)s: %(message)s")

    def send(reply: Reply) -> None:
        try:
            line = msgspec.json.encode(reply)
        except UnicodeEncodeError:  # Half a surrogate pair, which only an escape can spell.
            line = json.dumps(msgspec.to_builtins(reply)).encode()
        replies.write(line + b"\n")
        replies.flush()

    if adapter:
        factory = find_factory(adapter)
        driver = Driver(send, hello_of(adapter, factory, providers, wires), factory)
    else:
        driver = Driver(send)
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    # A thread, since stdin may be a file or a terminal, which the event loop cannot watch.
    arguments = (os.fdopen(os.dup(0), "rb"), asyncio.get_running_loop(), lines)
    threading.Thread(target=_read_lines, args=arguments, daemon=True).start()
    while line := await lines.get():
        try:
            if line.strip():
                driver.receive(_COMMAND.decode(line))
        except ValueError as error:
            print(f"ocx drive: skipped a line that is not a command: {error}", file=sys.stderr)
    await driver.aclose(patience=2)


def _read_lines(source: BinaryIO, loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[bytes]) -> None:
    for line in source:
        loop.call_soon_threadsafe(lines.put_nowait, line)
    loop.call_soon_threadsafe(lines.put_nowait, b"")


def find_factory(name: str) -> AdapterFactory:
    """`pkg.module:name`, `path/to/file.py:name`, or an entry point's name."""
    place, colon, attribute = name.rpartition(":")
    if not colon:
        return registry.factory(name)
    is_file = place.endswith(".py")
    sys.path.insert(0, str(Path(place).resolve().parent if is_file else Path.cwd()))
    factory: AdapterFactory = runpy.run_path(place)[attribute] if is_file else resolve_name(name)
    return factory


def hello_of(name: str, factory: AdapterFactory, asked_for: Sequence[str], wires: Sequence[str]) -> Hello:
    """`providers`, `features` and `lacks` are attributes of the factory, or else of an adapter that it makes."""
    sources: list[Any] = [factory]
    with suppress(Exception):
        kind = next(iter(getattr(factory, "providers", None) or asked_for), name)
        sources.append(factory(ProviderConfig(adapter=kind, base_url="http://127.0.0.1:9", api_key="unused")))

    def declared(attribute: str) -> Any:
        return next(filter(None, (getattr(source, attribute, None) for source in sources)), None)

    kind = declared("kind") or name
    providers = declared("providers") or ([kind] if kind in wires or not asked_for else asked_for)
    # What is built on a reference adapter takes on all that it does.
    inherits = any(base.__module__.startswith("ocx.adapters.") for base in type(sources[-1]).__mro__)
    features = declared("features") or (FEATURES if inherits else ())
    version, lacks = str(declared("version") or ""), declared("lacks") or ()
    return Hello(PROTOCOL_VERSION, name, version, list(providers), list(features), list(lacks))
