"""Large and hostile recordings, and hostile error messages. What handles them must take linear time."""

import os
import random
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path

import sizes
import stage

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest, WireResponse
from ocx.harness.cassette.scrub import scrubbed

_KEY = "/made-up+key/for-the-rig"
# Each starts a match of one of our patterns, and never finishes it.
_BAIT = ("\\", "?", "a", " ", '"', '"token":"', '"a":"\\', "://", "bearer ", "sk-", "/home/", "reset in 1", "\n")
_BAIT += ('name="password"\r\n',)


def check(routes, small):
    for route in (each for each in routes if not each.relayed):
        if not route.config:
            yield "50,000-event recording", route.name, sizes.scaled(partial(_long, route), 50_000, small)
        yield "450 KB of bait in an error", route.name, sizes.scaled(partial(_error, route), 450_000, small)
    yield "3 MB of bait in a recording", "any", sizes.scaled(_baited, 3_000_000, small)
    yield "2,000 exchanges, a new cookie each", "any", sizes.scaled(_rotating, 2000, small)
    yield "oversized cassette", "any", stage.run(_oversized)


def _long(route, events):
    response = route.answer(text=["word "] * events)
    response.chunks = [end - start for start, end in pairwise([0, *response.chunk_ends()])]
    response.gaps_ms = [1.5] * len(response.chunks)
    return _round_trip([response])


def _baits(size):
    return [bait * (size // len(_BAIT) // len(bait)) for bait in _BAIT]


def _baited(size):
    return _round_trip(
        [WireResponse(headers={"link": bait, "set-cookie": bait}, body=bait.encode()) for bait in _baits(size)]
    )


def _rotating(exchanges):
    cookies = (f"id={random.Random(n).randbytes(24).hex()}; Path=/" for n in range(exchanges))
    return _round_trip([WireResponse(headers={"set-cookie": cookie}, body=b"word " * 200) for cookie in cookies])


def _round_trip(responses):
    request = WireRequest("POST", "/", {"authorization": f"Bearer {_KEY}"}, body=f"{_KEY} made-up".encode())
    exchanges = [Exchange(request=request, response=response) for response in responses]

    async def client(_):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "recording.yaml")
            storage.save(scrubbed(Cassette(version=1, provenance=Provenance("authored"), exchanges=exchanges)), path)
            bodies = [exchange.response.body for exchange in storage.load(path).exchanges]
            is_sound = bodies == [response.body for response in responses] and _KEY not in path.read_text()
        return {} if is_sound else {"fault": "changed, or not scrubbed"}

    return stage.run(client)


def _error(route, size):
    refusal = route.wire.refusal(400, "".join(_baits(size)))

    async def client(url):
        async with route.adapter(url) as adapter:
            last = [event async for event in adapter.generate(route.request())][-1]
        return {} if last.params.status == 400 else {"fault": repr(last)}

    return stage.run(client, route.serving(lambda channel: stage.send(channel, refusal)))


async def _oversized(_):
    with tempfile.NamedTemporaryFile(suffix=".yaml") as sparse:
        os.truncate(sparse.name, 2**32)
        try:
            storage.load(Path(sparse.name))
        except storage.CassetteError as error:
            return {} if "limit" in str(error) else {"fault": str(error)}
    return {"fault": "not refused"}
