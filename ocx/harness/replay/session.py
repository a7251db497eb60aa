"""One use of one cassette: by a test, a fixture, a `with` block or a program.

What it records stays in memory until `save`, so that a run that fails changes no file.
"""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Cassette, Exchange, WireRequest
from ocx.harness.intercept.sockets import Hosts, is_local
from ocx.harness.playback.response import play
from ocx.harness.record.merge import merge_into
from ocx.harness.replay.background import run_in_background
from ocx.harness.replay.hosts import host_and_port, named_hosts
from ocx.harness.replay.interceptor import interceptor
from ocx.harness.replay.matching.matcher import ExchangeMatcher, Miss
from ocx.harness.replay.replayer import Replayer
from ocx.harness.replay.request_log import LoggedRequest
from ocx.harness.replay.scripted import Reply
from ocx.harness.replay.settings import Settings
from ocx.harness.server import Channel, Server
from ocx.runtime.addresses import short_origin

if TYPE_CHECKING:
    from ocx.harness.record.proxy import Recorder


class Session:
    """Raises ValueError for a wrong setting, and CassetteError for a file that cannot be used.

    `test` names the user of a cassette that others may share. With `shared`, some are likely to.
    `replies` is a queue of scripted replies that it shares with other sessions.
    """

    def __init__(
        self,
        path: Path,
        settings: Settings,
        *,
        test: str = "",
        shared: bool = False,
        replies: list[Reply] | None = None,
    ) -> None:
        self.path, self.settings = path.absolute(), settings
        self.problems: list[str] = []
        """Misses, stray connections, faults that never fired, and exchanges that could not be recorded."""
        self.requests: list[LoggedRequest] = []
        """Every request that arrived, in order."""
        self.recorded: list[Exchange] = []
        self._stored = stored = _load(path, shared=shared)
        mode = settings.record_mode
        self.records = mode != "none" and (stored is None or mode != "once")
        if self.records:
            settings.check_for_recording()
        self._is_shared = shared
        self._test = test
        self.replayer = Replayer(
            self._matcher(None if mode == "all" else stored),
            self.problems.append,
            settings.realtime,
            settings.fault_plan(),
            self._record if self.records else None,
            [] if replies is None else replies,
            self._log,
        )
        named = named_hosts(settings, stored)
        ignored = [each.replace("[", "").replace("]", "") for each in settings.ignore_hosts]
        self.hosts = Hosts(sorted({port for host, port in named if is_local(host)}), ignored)
        self.ports = {port for _, port in named}
        self._scripted: list[Reply] = []
        self._server: Server | None = None
        self._handlers: set[asyncio.Task[Any]] = set()

    @property
    def url(self) -> str:
        """A base URL that stands for `upstream`, for a client whose connections cannot be caught."""
        self._server = self._server or run_in_background(Server(self.handle, keeps_redirects=True).__aenter__())
        return self._server.url

    def reply(self, *arguments: Any, **options: Any) -> None:
        """Script the answer to the next generation request. docs/testing-agents.md lists the options."""
        self._scripted.append(reply := Reply(*arguments, **options))
        self.replayer.replies.append(reply)

    @property
    def is_used(self) -> bool:
        """Whether anything has been asked of it."""
        return bool(self.requests or self._scripted or self._server)

    def catching(self) -> AbstractContextManager[None]:
        """Inside the block, requests to any host come here."""
        return interceptor().catching(self)

    async def handle(self, channel: Channel) -> None:
        task = asyncio.current_task()
        assert task
        self._handlers.add(task)
        try:
            await self.replayer.handle(channel)
        except asyncio.CancelledError:
            await channel.finish("reset")
            raise
        except Exception as error:
            self.problems.append(
                f"{channel.method} {channel.path.partition('?')[0]} failed inside ocx: {type(error).__name__}."
            )
            await channel.finish("reset")
        finally:
            self._handlers.discard(task)

    def check_faults(self) -> None:
        """Add a problem for a fault that has not fired."""
        self.replayer.check_faults()

    def stop(self) -> None:
        """End every open request, and withdraw the scripted replies that are left."""
        if self._handlers or self._server or "_recorder" in vars(self):
            run_in_background(self._stop())
        self._scripted = [each for each in self._scripted if each in self.replayer.replies]
        for reply in self._scripted:
            self.replayer.replies.remove(reply)

    def check_played(self) -> None:
        """After `stop`, if `all_played` is set: add a problem for what was never asked for."""
        if self.settings.all_played:
            self.replayer.check_played()
            if self._scripted:
                self.problems.append(f"All was to be played, but scripted replies are left: {len(self._scripted)}.")

    def save(self) -> None:
        """Put what was recorded into the cassette. Raises NotSaved, and then the file is as it was."""
        if self.recorded:
            recorded = [replace(each, test=self._test) for each in self.recorded]
            merge_into(
                self.path,
                recorded,
                self._replaced_in,
                upstream=self.settings.upstream or "",
                secrets=self.settings.secrets(),
            )

    @property
    def replaces(self) -> bool:
        """Whether `save` may take older exchanges out."""
        return self._stored is not None and self.settings.record_mode == "all"

    def _replaced_in(self, current: Cassette) -> list[Exchange]:
        """What other tests or processes have recorded stays."""
        if not (self._stored and self.replaces):
            return []
        found = [each for each in current.exchanges if self._test and each.test == self._test]
        if not self._is_shared:
            before = {msgspec.json.encode(each) for each in self._stored.exchanges if not (self._test and each.test)}
            return [*found, *(each for each in current.exchanges if msgspec.json.encode(each) in before)]
        # An exchange that names no test is this one's if this one has just asked the same.
        unnamed = self._matcher(replace(current, exchanges=[each for each in current.exchanges if not each.test]))
        for exchange in self.recorded:
            with suppress(Miss):
                found.append(unnamed.find(exchange.request))
        return found

    def _matcher(self, cassette: Cassette | None) -> ExchangeMatcher:
        return self.settings.matcher([(self.path.name, cassette)] if cassette else [], self._test)

    def _log(self, request: WireRequest) -> None:
        self.requests.append(LoggedRequest(request))

    async def _record(self, channel: Channel) -> Exchange | None:
        if not (channel.origin or self.settings.upstream):
            self.problems.append(problem := "upstream is needed to record what is sent to ocx's own URL.")
            await play(channel, Miss(problem).response)
            return None
        return await self._recorder.record(channel)

    @cached_property
    def _recorder(self) -> "Recorder":
        from ocx.harness.record.proxy import Recorder

        trust = interceptor().diversion.contexts if interceptor.cache_info().currsize else None
        return Recorder(self.settings.upstream or "", self._keep, self.problems.append, trust)

    async def _keep(self, exchange: Exchange) -> None:
        self.recorded.append(exchange)
        # The next hop of a redirect from one local server to another belongs to the same conversation.
        target = short_origin(exchange.response.headers.get("location", ""))
        if target and exchange.request.origin and is_local(host_and_port(exchange.request.origin)[0]):
            self.hosts.local_ports.append(host_and_port(target)[1])

    async def _stop(self) -> None:
        for task in self._handlers:
            task.cancel()
        await asyncio.gather(*self._handlers, return_exceptions=True)
        if self._server:
            await self._server.__aexit__()
        if "_recorder" in vars(self):
            await self._recorder.aclose()


def _load(path: Path, *, shared: bool) -> Cassette | None:
    if not path.exists():
        return None
    state = path.stat()
    return _load_once(path, state.st_ino, state.st_mtime_ns, state.st_size) if shared else storage.load(path)


@lru_cache(maxsize=4)
def _load_once(path: Path, *state: int) -> Cassette:
    """A cassette that many tests share is read again only when it has changed."""
    return storage.load(path)


@contextmanager
def use_cassette(path: str | PathLike[str], **settings: Any) -> Iterator[Session]:
    """Replay or record all the traffic of the block. The settings are those of the pytest mark.

    The result has `.url`, `.reply()`, `.requests` and `.problems`. A block that raises changes no cassette, and
    one with problems replaces none. Raises NotSaved if the cassette cannot be written.
    """
    session = Session(Path(path), Settings.of(settings))
    try:
        with session.catching():
            yield session
    finally:
        session.stop()
    session.check_faults()
    session.check_played()
    if not (session.problems and session.replaces):
        session.save()
