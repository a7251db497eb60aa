"""One plain turn before the suite starts, against a loopback server that only notes the path and refuses.

The path shows that the library uses the base URL that it is given, which wire it speaks, and how much of the path it
adds by itself. A wrong set-up thus gets one message, and not hundreds of failed cases.
"""

import asyncio
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple

from . import isolation
from .answer import Answer
from .driver import Call, CannotStart, Driver, Json

_SECONDS = 30


class _Wire(NamedTuple):
    base_path: str
    """What ends a case's `baseUrl`."""
    prefix: str
    route: str
    """A pattern for the path of a turn, after `prefix`."""
    model: str


class _Arrival(NamedTuple):
    path: str
    streams: bool


_WIRES = {
    "openai-chat": _Wire("/v1", "/v1", "/chat/completions", "gpt-4o-mini"),
    "openai-responses": _Wire("/v1", "/v1", "/responses", "gpt-4o-mini"),
    "azure-openai": _Wire("/openai/v1", "/openai/v1", "/responses", "gpt-4o-mini"),
    "anthropic": _Wire("", "/v1", "/messages", "claude-haiku-4-5"),
    "google": _Wire("", "/v1beta", r"/models/[^/]+:\w+", "gemini-2.5-flash"),
    "ollama-native": _Wire("", "/api", "/chat", "llama3.2"),
    "bedrock": _Wire("", "", "/model/.+/converse(-stream)?", "anthropic.claude-haiku-4-5-20251001-v1:0"),
}


def base_url(wire: str, url: str, path: str) -> str:
    """A case's `baseUrl` for a library that wants it to end in `path`."""
    usual = _WIRES[wire].base_path
    return url if path == usual else url.rstrip("/").removesuffix(usual) + path


async def find_wires(driver: Driver, asked_for: list[str], given: Json) -> dict[str, str]:
    """Each wire to run, with the path that the library wants in its base URL. Adds to what the driver `lacks`."""
    offered = driver.wires or list(_WIRES)
    if unknown := [wire for wire in asked_for if wire not in offered]:
        raise CannotStart(f"{driver.name} has no driver for {unknown[0]}. Give --provider {' or '.join(offered)}.")
    found = {}
    for wire in asked_for or driver.wires or [""]:
        path = (await _turn(driver, wire, given)).path
        spoken = _wires_at(path)
        if not spoken or (wire and wire not in spoken):
            advice = f"Give --provider {spoken[0]}." if spoken else "ocx drives no library on that wire."
            raise CannotStart(f"{driver.name} sent its turn to {path}, which is not {wire or 'a known wire'}. {advice}")
        wire = wire or spoken[0]
        found[wire] = await _base_path(driver, wire, given, path)
        if (await _turn(driver, wire, given, stream=False)).streams:
            driver.lacks = sorted({*driver.lacks, "unstreamed"})
        if wire in driver.without_idle:
            driver.lacks = sorted({*driver.lacks, "timeouts.idle"})
    return found


def _wires_at(path: str) -> list[str]:
    return [name for name, each in _WIRES.items() if re.search(f"{each.route}$", path)]


async def _base_path(driver: Driver, wire: str, given: Json, path: str) -> str:
    """What a base URL must end in, for a library that adds `path` to it."""
    _, prefix, route, _ = _WIRES[wire]
    if prefix.endswith(added := re.sub(f"{route}$", "", path)):
        return prefix.removesuffix(added)
    # The provider has a path of its own, as Groq has /openai/v1. After a whole address, that lands in the query.
    if (await _turn(driver, wire, given, base_path=(whole := f"{prefix}{route}?path="))).path != prefix + route:
        raise CannotStart(
            f"{driver.name} sent its turn to {path}, and {wire} is served under {prefix or '/'}. "
            "If the class has an argument for the path, give it with --library-arg NAME=VALUE."
        )
    return whole


async def _turn(driver: Driver, wire: str, given: Json, *, stream: bool = True, base_path: str = "") -> _Arrival:
    arrived: list[_Arrival] = []

    class Refuse(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body, path = self.rfile.read(int(self.headers.get("content-length", 0))), self.path.partition("?")[0]
            arrived.append(_Arrival(path, "stream" in path or bool(re.search(rb'"stream": ?true', body))))
            self.send_error(400)

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    model = _WIRES[wire].model if wire else "model"
    request = {"model": model, "messages": [{"role": "user", "content": "Hello"}], "stream": stream}
    with ThreadingHTTPServer(("127.0.0.1", 0), Refuse) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        call = Call(wire, f"http://127.0.0.1:{server.server_port}{base_path}", "not-a-real-key", request, given)
        isolation.refused.clear()
        try:
            await asyncio.wait_for(driver.generate(call, Answer(lambda event: None)), _SECONDS)
            ending = "it returned an answer"
        except (CannotStart, ImportError):
            raise
        except Exception as error:
            ending = f"it raised {type(error).__name__}: {str(error)[:600]}"
        finally:
            server.shutdown()
    if arrived:
        # A library may ask about the model before its turn.
        return next((each for each in arrived if _wires_at(each.path)), arrived[0])
    if isolation.refused:
        ending = f"it tried to reach {isolation.refused[0]}, which ocx refused"
    raise CannotStart(
        f"A plain turn of {driver.name} did not reach the base URL that it was given: {ending}\n"
        "Set an argument with --library-arg NAME=VALUE, or drop one with NAME=null. "
        "The base URL is written as in --library-arg 'base_url={url}'."
    )
