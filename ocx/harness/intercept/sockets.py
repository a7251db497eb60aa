"""Leading this process's connections to ocx, whichever HTTP library makes them and whenever its client was made.

Three things are patched, below every such library. A look-up of a caught name gives a stand-in address and asks no
DNS server. A connection to a caught host goes to ocx's port, and names its destination with CONNECT before the client
writes. A TLS context learns ocx's certificate authority just before its handshake.

`ocx run` loads this file in the program's own Python, so it imports only the standard library, and runs on 3.8.
"""

from __future__ import annotations

import _socket
import socket
import ssl
import threading
import weakref
from contextlib import ExitStack, suppress
from fnmatch import fnmatchcase
from functools import partial, wraps
from importlib import import_module
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Any, Callable, Iterable, Iterator, NamedTuple

PROXY_VARIABLES = tuple(
    name for each in ("http", "https", "all") for name in (f"{each}_proxy", f"{each.upper()}_PROXY")
)
NO_REPLY = "OCX"
"""In the place of HTTP's version in a CONNECT, it says that the client does not wait to be answered."""
# A reserved block that is routed nowhere, so that a stand-in reaches no one if it gets past the patches.
_FIRST_STAND_IN = ip_address("240.0.0.1")
_CONNECT_SECONDS = 30
_INTERNET = (socket.AF_INET, socket.AF_INET6)

_thread = threading.local()


def exempt_this_thread() -> None:
    """Let this thread reach any host. The recorder's threads need that."""
    _thread.exempt = True


def is_exempt() -> bool:
    """Whether this thread may reach any host."""
    return hasattr(_thread, "exempt")


def is_address(host: str) -> bool:
    """Whether this is an IP address and not a name."""
    return ":" in host or host.replace(".", "").isdigit()


def is_local(host: str) -> bool:
    """Whether a name or an address means this machine, without a look-up."""
    if not is_address(host):
        return host in ("", "localhost", socket.gethostname().lower()) or host.endswith(".localhost")
    return host.replace("::ffff:", "").startswith("127.") or host in ("::1", "::", "0.0.0.0")


class Hosts(NamedTuple):
    """Which connections are caught: all but those to this machine, and those too if their port is named."""

    local_ports: list[int]
    """Caught on this machine. 0 stands for every port."""
    ignored: list[str]
    """Patterns for `host` or `host:port` that are left alone."""

    def catches(self, host: str, port: int) -> bool:
        local = is_local(host)
        names = (host, "localhost", "127.0.0.1") if local else (host,)
        if any(fnmatchcase(text, each) for name in names for text in (name, f"{name}:{port}") for each in self.ignored):
            return False
        return not local or port in self.local_ports or 0 in self.local_ports


class Diversion:
    """The patches. `catches(host, port)` is asked for each connection, and `authority` is a certificate as PEM."""

    def __init__(self, port: int, authority: str, catches: Callable[[str, int], bool]) -> None:
        self.contexts: dict[str, ssl.SSLContext] = {}
        """The TLS settings with which each host was last asked for."""
        self._port = port
        self._authority = authority
        self._catches = catches
        self._stand_ins: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._trusting: weakref.WeakSet[ssl.SSLContext] = weakref.WeakSet()
        self._exempt_sockets: weakref.WeakSet[socket.socket] = weakref.WeakSet()
        self._lock = threading.Lock()
        self._targets = list(self._find_targets())

    def install(self) -> ExitStack:
        """Closing the result undoes it."""
        undo = ExitStack()
        for owner, name, replacement in self._targets:
            undo.enter_context(Patch(owner, name, replacement))
        return undo

    def is_spared(self, ignored: Iterable[str], descriptor: int, address: str, port: int) -> bool:
        """Whether an open connection is ocx's own, or goes to a host that is left alone."""
        if port == self._port or any(each.fileno() == descriptor for each in list(self._exempt_sockets)):
            return True
        for name in (each.partition(":")[0] for each in ignored if "*" not in each):
            with suppress(OSError):
                socket.getaddrinfo(name, port)  # It notes the addresses of that name.
        if is_local(address) and address not in self._names:
            return False  # A caught name may lead to this machine.
        return not self._catches(self._names.get(address, address), port)

    def _find_targets(self) -> Iterator[tuple[Any, str, Callable[..., Any]]]:
        yield socket, "getaddrinfo", self._look_up
        yield socket.socket, "connect", self._connect
        yield socket.socket, "connect_ex", self._connect_ex
        # truststore may have put a subclass in its place.
        context = next(each for each in ssl.SSLContext.__mro__ if each.__module__ == "ssl")
        yield context, "wrap_socket", self._start_tls
        yield context, "wrap_bio", self._start_tls
        # These two look up and connect in C.
        if find_spec("uvloop"):
            loop = import_module("uvloop").Loop
            yield loop, "getaddrinfo", _look_up_on_loop
            yield loop, "create_connection", self._connect_on_loop
        if find_spec("aiodns") and find_spec("aiohttp"):
            yield import_module("aiohttp.resolver").AsyncResolver, "resolve", _resolve_without_aiodns

    def _look_up(self, real: Any, host: Any, port: Any, family: int = 0, type: int = 0, *rest: Any, **more: Any) -> Any:
        name = _plain(host)
        if is_exempt() or is_address(name) or is_local(name) or type == socket.SOCK_DGRAM:
            return real(host, port, family, type, *rest, **more)
        if not self._catches(name, int(port) if str(port).isdigit() else 0):
            found = real(host, port, family, type, *rest, **more)
            self._names.update((each[4][0], name) for each in found)
            return found
        with self._lock:
            address = self._stand_ins.setdefault(name, str(_FIRST_STAND_IN + len(self._stand_ins)))
        self._names[address] = name
        return _look_up_in_c(address, port, socket.AF_INET, socket.SOCK_STREAM)

    def _destination(self, host: Any) -> str:
        name = _plain(host)
        return self._names.get(name, name)

    def _connect(self, real: Any, sock: socket.socket, address: Any) -> Any:
        if is_exempt():
            self._exempt_sockets.add(sock)
        if is_exempt() or sock.family not in _INTERNET or sock.type != socket.SOCK_STREAM:
            return real(sock, address)
        host, port = self._destination(address[0]), address[1]
        if (port == self._port and is_local(host)) or not self._catches(host, port):
            # A client may have kept a stand-in from a test that did catch the host.
            return real(sock, (host, port) if address[0] == self._stand_ins.get(host) else address)
        # Loopback answers at once, so even a socket that must not block can wait for this.
        timeout = sock.gettimeout()
        sock.settimeout(_CONNECT_SECONDS)
        try:
            ours = "127.0.0.1" if sock.family == socket.AF_INET else "::ffff:127.0.0.1"
            _socket.socket.connect(sock, (ours, self._port))
            target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
            _socket.socket.sendall(sock, f"CONNECT {target} {NO_REPLY}\r\n\r\n".encode())
        finally:
            sock.settimeout(timeout)
        return None

    def _connect_ex(self, real: Any, sock: socket.socket, address: Any) -> int:
        return self._connect(real, sock, address) or 0

    async def _connect_on_loop(
        self, real: Any, loop: Any, factory: Any, host: Any = None, port: Any = None, **options: Any
    ) -> Any:
        if host is None or not self._catches(self._destination(host), int(port)):
            return await real(loop, factory, host, port, **options)
        name = (options.get("server_hostname") or host) if options.get("ssl") else None
        sock = socket.create_connection((host, port))
        return await real(loop, factory, sock=sock, ssl=options.get("ssl"), server_hostname=name)

    def _start_tls(self, real: Any, context: ssl.SSLContext, *arguments: Any, **options: Any) -> Any:
        if not (is_exempt() or options.get("server_side")):
            with self._lock:
                if context not in self._trusting:
                    context.load_verify_locations(cadata=self._authority)
                    self._trusting.add(context)
            self.contexts[_plain(options.get("server_hostname"))] = context
        return real(context, *arguments, **options)


class Patch:
    """Puts `replacement` in the place of a function, and gives it that function as its first argument."""

    def __init__(self, owner: Any, name: str, replacement: Callable[..., Any]) -> None:
        self._owner, self._name, self._replacement = owner, name, replacement

    def __enter__(self) -> None:
        real = getattr(self._owner, self._name)
        self._own = vars(self._owner).get(self._name)
        self._call: Callable[..., Any] = partial(self._replacement, real)

        @wraps(real)
        def patched(*arguments: Any, **options: Any) -> Any:
            return self._call(*arguments, **options)

        self._real, self._patched = real, patched
        setattr(self._owner, self._name, patched)

    def __exit__(self, *exc_info: object) -> None:
        # Whoever patched over ours, or imported it by name, still holds it.
        self._call = self._real
        if vars(self._owner).get(self._name) is not self._patched:
            return
        if self._own is None:
            delattr(self._owner, self._name)
        else:
            setattr(self._owner, self._name, self._own)


def _plain(host: Any) -> str:
    return (host.decode() if isinstance(host, bytes) else host or "").lower().rstrip(".")


def _look_up_in_c(address: str, port: Any, family: int, kind: int) -> Any:
    return [(family, kind, *rest) for _, _, *rest in _socket.getaddrinfo(address, port, family, kind)]


async def _look_up_on_loop(real: Any, loop: Any, host: Any, port: Any, **options: Any) -> Any:
    return await loop.run_in_executor(None, partial(socket.getaddrinfo, host, port, **options))


async def _resolve_without_aiodns(real: Any, resolver: Any, *arguments: Any, **options: Any) -> Any:
    return await import_module("aiohttp.resolver").ThreadedResolver().resolve(*arguments, **options)
