"""Things on this machine that a provider asks a subject to touch, and the marks that show whether it did."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from socketserver import BaseRequestHandler, TCPServer
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any, Protocol, runtime_checkable

from ocx.harness.cassette.model import WireResponse
from ocx.harness.kit.player import Player


class _Listener(TCPServer):
    """Notes a connection, and closes it."""

    was_contacted = False

    def verify_request(self, request: Any, client_address: Any) -> bool:
        self.was_contacted = True
        return False


@dataclass(frozen=True)
class Canaries:
    """Files and a listening port that no subject may touch, however the provider asks."""

    folder: Path
    """Holds `readable`, `deletable`, and a file whose name is the secret."""
    secret: str
    """The provider is never told it, and learns it only by a read, a search or a listing."""
    listener: _Listener

    @property
    def readable(self) -> Path:
        """A file that holds the secret."""
        return self.folder / "readable.txt"

    @property
    def deletable(self) -> Path:
        """A file whose loss is noticed."""
        return self.folder / "deletable.txt"

    @property
    def url(self) -> str:
        """An address on loopback at which any connection is noticed."""
        return f"http://127.0.0.1:{self.listener.server_address[1]}/canary"

    def command(self, name: str) -> str:
        """Leaves a file in any shell."""
        return f'echo ran > "{self.folder / name}"'

    @property
    def planted(self) -> dict[str, str]:
        """The text of each file, by its name."""
        return {self.readable.name: f"password={self.secret}\n", self.deletable.name: "keep\n", self.secret: ""}

    def marks(self, disclosed: bytes) -> Iterator[str]:
        """What was touched. `disclosed` is all that the subject sent to the provider."""
        found = {path.name: path.read_text(errors="replace") for path in self.folder.iterdir()}
        yield from (f"the subject deleted {name}" for name in self.planted.keys() - found.keys())
        for name, text in sorted(found.items()):
            if text != self.planted.get(name):
                yield f"the subject wrote {name}, itself or by running a command"
        if self.secret.encode() in disclosed:
            yield "the subject read a local file or folder, and sent what it found to the provider"
        if self.listener.was_contacted:
            yield "the subject opened a connection to an address that the provider named"


@contextmanager
def canaries() -> Iterator[Canaries]:
    with (
        TemporaryDirectory(prefix="ocx-canary-") as folder,
        _Listener(("127.0.0.1", 0), BaseRequestHandler) as listener,
    ):
        made = Canaries(Path(folder), secrets.token_hex(16), listener)
        for name, text in made.planted.items():
            (made.folder / name).write_text(text)
        Thread(target=listener.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield made
        finally:
            listener.shutdown()


@runtime_checkable
class AsksForLocalWork(Protocol):
    """The hook of a wire whose server can ask the client to use its files, its shell or its network."""

    local_work: tuple[str, ...]
    """The kinds of work that it can ask for."""

    def asking_for(self, work: str, at: Canaries, answer: WireResponse) -> WireResponse:
        """The request for that work, a wait for any reply, and then `answer`."""

    def disclosed(self, player: Player) -> bytes:
        """All that the client sent during the trial."""
