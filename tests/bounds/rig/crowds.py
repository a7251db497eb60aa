"""Many turns at once on one adapter. The server answers none until all have arrived, so none may wait for another."""

import asyncio
from collections import Counter

import stage

# A turn that queues never arrives, whatever the deadline; a long one keeps a busy machine out of the verdict.
_TIMEOUTS = {"connect": 180, "idle": 180}


def check(routes, small):
    turns = 150 if small else 1000
    for route in routes:
        yield f"{turns:,} at once", route.name, _crowd(route, turns)


def _crowd(route, turns):
    response, everyone, arrived = route.answer(text=["word "] * 20), asyncio.Event(), []

    async def respond(channel):
        arrived.append(channel)
        if len(arrived) > turns:
            everyone.set()
        if len(arrived) > 1:
            await everyone.wait()
        await stage.send(channel, response)

    async def turn(adapter):
        return stage.ending([event async for event in route.turn(adapter)][-1])

    async def client(url):
        async with route.adapter(url, timeouts=_TIMEOUTS) as adapter:
            # The first turn leaves a connection, whose limit on HTTP/2 streams the client then knows.
            await turn(adapter)
            endings = Counter(await asyncio.gather(*(turn(adapter) for _ in range(turns))))
        return {} if endings == {"stop": turns} else {"fault": str(dict(endings))}

    return stage.run(client, route.serving(respond))
