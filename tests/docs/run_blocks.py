"""Runs one page's Python blocks in order, as a reader would paste them, with every provider at `BASE_URL`.

Standard input holds {line: code}. A fragment may use the names in `given`, and may await at its top level.
"""

import ast
import asyncio
import io
import json
import os
import re
import sys
from urllib.parse import urlsplit

import msgspec

import ocx
from ocx.runtime.addresses import is_loopback

BASE_URL, KEY = os.environ["BASE_URL"], os.environ["API_KEY"]
SERVER = urlsplit(BASE_URL).netloc
create, created = ocx.create, []


def stay_on_this_machine(event, arguments):
    address = {"socket.getaddrinfo": arguments, "socket.connect": arguments[-1:] and arguments[-1]}.get(event)
    if isinstance(address, tuple) and not is_loopback(os.fsdecode(address[0] or "localhost")):
        print(f"The example tried to reach {address[0]}.", file=sys.stderr, flush=True)
        os._exit(1)  # An adapter would turn an exception into an event.


def create_on_loopback(config, **options):
    config = msgspec.to_builtins(config)
    is_keyless = config.get("authMode") in ("local", "forward")
    created.append(create({**({} if is_keyless else {"apiKey": KEY}), **config, "connectTo": SERVER}, **options))
    return created[-1]


def given():
    return {
        "__name__": "__main__",
        "ocx": ocx,
        "adapter": ocx.create({"adapter": "openai-chat", "baseUrl": BASE_URL}),
        "request": ocx.Request("test-model", [ocx.Message("user", "Hello?")]),
        "gateway": "https://gateway.example",
        "url": BASE_URL,
        "key": KEY,
        "headers": {},
        "audio": b"RIFF",
        "file": io.BytesIO(),
    }


sys.addaudithook(stay_on_this_machine)
ocx.create = create_on_loopback
names = given()
with asyncio.Runner() as runner:
    for line, text in json.load(sys.stdin).items():
        source = "\n" * (int(line) - 1) + re.sub(r"(?:127\.0\.0\.1|localhost):\d+", SERVER, text)
        if awaited := eval(compile(source, sys.argv[1], "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names):
            runner.run(awaited)
    for adapter in created:
        assert not (issues := runner.run(adapter.validate_config()).issues), issues
