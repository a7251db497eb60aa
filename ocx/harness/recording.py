"""A cassette that grows on disk. Each finished exchange is scrubbed and saved atomically, so a kill loses none."""

import asyncio
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from ocx.harness import storage
from ocx.harness.cassette import FORMAT_VERSION, Cassette, Exchange, Provenance
from ocx.harness.scrub import Scrubber, slots
from ocx.harness.yaml_text import dump_yaml
from ocx.runtime.private_files import write_atomically


class Recording:
    def __init__(self, path: Path, upstream: str, *, onto: Cassette | None = None, secrets: Iterable[str] = ()) -> None:
        """`onto` is a cassette to add to. The file is not touched before the first exchange."""
        self.path = path
        self.scrubber = Scrubber([*secrets, *slots.in_url(upstream)])
        provenance = Provenance("recorded", upstream.partition("?")[0].rstrip("/"), date.today().isoformat())
        self._cassette = onto or Cassette(version=FORMAT_VERSION, provenance=provenance)
        self._exchanges = list(self._cassette.exchanges)
        self._spelled: list[bytes] = []
        self._lock = asyncio.Lock()

    def __len__(self) -> int:
        return len(self._exchanges)

    async def add(self, exchange: Exchange) -> None:
        """Raises ValueError or OSError if it cannot be stored. Other streams flow while it is written."""
        async with self._lock:
            await asyncio.to_thread(self._add, exchange)

    def _add(self, exchange: Exchange) -> None:
        if self.scrubber.learn(exchange):
            # An earlier exchange may hold the secret that has only now been recognised.
            self._spelled = []
        spelled = [*self._spelled, *map(self._spell, [*self._exchanges[len(self._spelled) :], exchange])]
        head = storage.to_document(self.scrubber.value(replace(self._cassette, exchanges=[]), Cassette))
        data = b"".join([dump_yaml(head).encode(), b"exchanges:\n", *spelled])
        if len(data) > storage.CASSETTE_BYTES:
            raise ValueError(f"the cassette would pass its limit of {storage.CASSETTE_BYTES} bytes")
        self._exchanges.append(exchange)
        self._spelled = spelled
        write_atomically(self.path, data, private=False)

    def _spell(self, exchange: Exchange) -> bytes:
        document = storage.to_document(replace(self._cassette, steps=[], exchanges=[self.scrubber.exchange(exchange)]))
        return dump_yaml(document["exchanges"]).encode()
