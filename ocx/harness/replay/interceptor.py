"""Bringing a process's caught traffic to the session that is in use.

One proxy serves the whole process, so a connection that a client keeps stays good from test to test. Each request
goes to the newest session that catches its host. If none does, as in a test with no mark, it is passed on unrecorded.
"""

import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property, partial
from typing import Any, Protocol

from ocx.harness.cassette.model import Exchange
from ocx.harness.intercept.environment import Environment
from ocx.harness.intercept.kept import end_kept_connections
from ocx.harness.intercept.sockets import Diversion, Hosts, Patch, is_exempt, is_local
from ocx.harness.replay.background import run_in_background
from ocx.harness.replay.hosts import host_and_port, proxy_ports
from ocx.harness.server import Channel, Handler
from ocx.harness.server.listener import BASE_URL_PORTS
from ocx.harness.server.proxy import ProxyServer
from ocx.runtime import addresses


class Destination(Protocol):
    """What the interceptor needs of a session."""

    hosts: Hosts
    ports: set[int]
    problems: list[str]

    async def handle(self, channel: Channel) -> None: ...


class Interceptor:
    """Use `interceptor()`, which gives the process's one."""

    def __init__(self) -> None:
        self._sessions: tuple[Destination, ...] = ()
        self._proxy_ports: set[int] = set()
        self._patches = ExitStack()
        self._lock = threading.Lock()
        self._server = run_in_background(ProxyServer(self._handle, self._refused).__aenter__())
        self.diversion = Diversion(self._server.port, self._server.authority.certificate, self._catches)
        self._environment = Environment(self._server.port, self._server.authority.certificate)

    @contextmanager
    def catching(self, session: Destination) -> Iterator[None]:
        """Inside the block, this process and the programs that it starts reach only the session."""
        with self._lock:
            if not self._sessions:
                self._patches = self.diversion.install()
                self._patches.enter_context(Patch(subprocess.Popen, "__init__", self._start_program))
                self._patches.enter_context(Patch(addresses, "forced_proxy", self._proxy_for_native_transport))
                self._patches.enter_context(self._environment.for_native_code(session.hosts))
            self._sessions = (session, *self._sessions)
            # A proxy on this machine leads to other hosts.
            self._proxy_ports = proxy_ports()
        try:
            end_kept_connections(
                session.ports | self._proxy_ports, partial(self.diversion.is_spared, session.hosts.ignored)
            )
            yield
        finally:
            with self._lock:
                self._sessions = tuple(each for each in self._sessions if each is not session)
                if not self._sessions:
                    self._patches.close()

    def _catches(self, host: str, port: int) -> bool:
        if port in BASE_URL_PORTS and is_local(host):
            return False
        return self._session_for(host, port) is not None or (port in self._proxy_ports and is_local(host))

    def _session_for(self, host: str, port: int) -> Destination | None:
        return next((each for each in self._sessions if each.hosts.catches(host, port)), None)

    async def _handle(self, channel: Channel) -> None:
        session = self._session_for(*host_and_port(channel.origin)) if channel.origin else None
        await (session.handle if session else self._pass_on)(channel)

    @cached_property
    def _pass_on(self) -> Handler:
        from ocx.harness.record.proxy import Recorder

        async def forget(exchange: Exchange) -> None:
            pass

        return Recorder("", forget, clients_trust=self.diversion.contexts).handle

    def _refused(self, destination: str, why: str) -> None:
        for session in self._sessions[:1]:
            session.problems.append(
                f"A connection to {destination or 'another host'} was stopped, since {why}. "
                "To leave that host alone, put it in ignore_hosts."
            )

    def _start_program(self, real: Any, process: Any, *arguments: Any, **options: Any) -> None:
        if self._sessions and len(arguments) <= 10:  # The eleventh would be `env`.
            given = os.environ if options.get("env") is None else options["env"]
            texts = {os.fsdecode(name): os.fsdecode(value) for name, value in given.items()}
            options["env"] = self._environment.for_program(texts, self._sessions[0].hosts)
        real(process, *arguments, **options)

    def _proxy_for_native_transport(self, real: Any, host: str, port: int) -> str | None:
        return self._server.url if not is_exempt() and self._catches(host, port) else None


@cache
def interceptor() -> Interceptor:
    """The process's interceptor, which is started on first use."""
    return Interceptor()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=interceptor.cache_clear)
