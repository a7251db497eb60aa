"""Ending the connections that a pool kept from before, since it would send over them without connecting again."""

import _socket
import gc
import os
import socket
import stat
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any

from ocx.harness.intercept.sockets import is_local

# Where each HTTP library holds a socket. urllib3's connections are those of http.client.
_HOLDERS: dict[tuple[str, str], Callable[[Any], Any]] = {
    ("http.client", "HTTPConnection"): lambda connection: connection.sock,
    ("aiohttp.client_proto", "ResponseHandler"): lambda protocol: protocol.transport.get_extra_info("socket"),
    **{
        (module, name): lambda stream: stream.get_extra_info("socket")
        for module in ("httpcore", "httpcore2")
        for name in ("NetworkStream", "AsyncNetworkStream")
    },
}
_not_http: set[int] = set()
"""The inodes of sockets that no HTTP library held. Looking is slow, so it is done once for each."""


def end_kept_connections(ports: Collection[int], is_spared: Callable[[int, str, int], bool]) -> None:
    """End those to `ports`, and those of HTTP to other machines. `is_spared` gets a descriptor and its peer.

    A socket does not say what it speaks, and one to a database must stay. So on an unusual port, only a socket that
    an HTTP library holds is ended.
    """
    held: set[int] | None = None
    for descriptor, inode, kept in _connections():
        with suppress(OSError):
            host, port = kept.getpeername()[:2]
            if (is_local(host) and port not in ports) or is_spared(descriptor, host, port):
                continue
            if port not in (*ports, 80, 443):
                if inode not in _not_http and held is None:
                    held = set(_held_by_http_libraries())
                if descriptor not in (held or ()):
                    _not_http.add(inode)
                    continue
            kept.shutdown(socket.SHUT_RDWR)


def _connections() -> Iterator[tuple[int, int, _socket.socket]]:
    for descriptor in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else ()):
        try:
            state = os.fstat(descriptor)
            if not stat.S_ISSOCK(state.st_mode):
                continue
            blocks = os.get_blocking(descriptor)
            borrowed = _socket.socket(fileno=descriptor)
        except OSError:
            continue
        try:
            if socket.getdefaulttimeout() is not None:
                os.set_blocking(descriptor, blocks)  # Python has just applied the default timeout to it.
            if borrowed.family in (socket.AF_INET, socket.AF_INET6) and borrowed.type == socket.SOCK_STREAM:
                yield descriptor, state.st_ino, borrowed
        finally:
            borrowed.detach()


def _held_by_http_libraries() -> Iterator[int]:
    loaded = {getattr(sys.modules.get(module), name, None): find for (module, name), find in _HOLDERS.items()}
    objects = gc.get_objects()
    finders = {kind: loaded[base] for kind in set(map(type, objects)) for base in kind.__mro__ if base in loaded}
    for holder in (each for each in objects if type(each) in finders):
        with suppress(Exception):  # It is closed, or half made.
            yield finders[type(holder)](holder).fileno()
