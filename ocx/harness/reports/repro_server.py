"""Plays an LLM provider's side of one failing exchange on loopback, and prints each request that it gets.

It needs only Python's standard library. Each address gives its responses in order, and then starts again.
"""

from __future__ import annotations

import argparse
import socket
import struct
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

# Each chunk is (the pause before it in ms, its bytes). An ending is "clean", "stall" (it never ends, and `filler` is
# sent meanwhile), "reset" (a TCP reset), or else a close of the socket.
EXCHANGES: list[dict[str, Any]] = []

asked: Counter[str] = Counter()
began = time.monotonic()


def say(text: str) -> None:
    visible = "".join(each if each.isprintable() or each == "\n" else ascii(each)[1:-1] for each in text)
    print(f"[{time.monotonic() - began:7.2f} s] {visible}", flush=True)


def next_exchange(name: str, fitting: list[dict[str, Any]]) -> dict[str, Any]:
    asked[name] += 1
    return fitting[(asked[name] - 1) % len(fitting)]


class Provider(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self.gone = threading.Event()
        with suppress(OSError):
            if self.connection.recv(3, socket.MSG_PEEK | socket.MSG_WAITALL) == b"PRI":
                self.serve_http2()
            else:
                self.handle_one_request()

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        while "chunked" in self.headers.get("transfer-encoding", "") and (size := int(self.rfile.readline(), 16)):
            body += self.rfile.read(size + 2)[:-2]
        say(f"{self.requestline}\n{self.headers}{body.decode(errors='backslashreplace')}\n")
        request = f"{self.command} {unquote(self.path.partition('?')[0])}"
        fitting = [each for each in EXCHANGES if each["request"] == request]
        if not fitting:
            say(f"404: this server has only {sorted({each['request'] for each in EXCHANGES})}")
            return self.send_error(404)
        exchange = next_exchange(request, fitting)
        threading.Thread(target=self.watch, args=(lambda: self.connection.recv(65536),), daemon=True).start()
        if exchange["status"]:
            self.send_response_only(exchange["status"])
            for name, value in [*self.headers_of(exchange), ("transfer-encoding", "chunked"), ("connection", "close")]:
                self.send_header(name, value)
            self.end_headers()
        return self.play(exchange, lambda data: self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data)))

    do_GET = do_POST

    def serve_http2(self) -> None:
        """Just enough for one stream. The request is not decoded, and the response must fit the client's window."""
        lock = threading.Lock()

        def send(kind: int, flags: int, stream: int, payload: bytes = b"") -> None:
            with lock:
                self.wfile.write(
                    struct.pack(">I", len(payload))[1:] + struct.pack(">BBI", kind, flags, stream) + payload
                )

        def read() -> tuple[int, int]:
            """The kind and stream of the next frame. A closed socket counts as RST_STREAM."""
            if len(head := self.rfile.read(9)) < 9:
                return 3, 0
            payload = self.rfile.read(int.from_bytes(head[:3], "big"))
            if head[3] in (4, 6) and not head[4] & 1:  # SETTINGS and PING want an acknowledgement.
                send(head[3], 1, 0, payload if head[3] == 6 else b"")
            return head[3], int.from_bytes(head[5:], "big")

        def write(data: bytes) -> None:
            for start in range(0, len(data) or 1, 16384):
                send(0, 0 if data else 1, stream, data[start : start + 16384])

        self.rfile.read(24)
        send(4, 0, 0)
        kind = stream = 0
        while kind not in (1, 3):
            kind, stream = read()
        if kind == 1:
            say("a request over HTTP/2")
            exchange = next_exchange("HTTP/2", [each for each in EXCHANGES if each["http2"]] or EXCHANGES)
            threading.Thread(target=self.watch, args=(lambda: read()[0] != 3,), daemon=True).start()
            if exchange["status"]:
                fields = [(":status", str(exchange["status"])), *self.headers_of(exchange)]
                texts = [[text.encode()[:126] for text in field] for field in fields]
                send(1, 4, stream, b"".join(b"\0%c%b%c%b" % (len(a), a, len(b), b) for a, b in texts))
            self.play(exchange, write)

    def headers_of(self, exchange: dict[str, Any]) -> list[tuple[str, str]]:
        port = str(self.connection.getsockname()[1])
        kept = (
            (name, value)
            for name, value in exchange["headers"].items()
            if name != "content-encoding" or value == "gzip"
        )
        return [(name, value.replace("{port}", port)) for name, value in kept]

    def watch(self, more: Callable[[], object]) -> None:
        with suppress(OSError, ValueError):
            while more():
                pass
        self.gone.set()

    def play(self, exchange: dict[str, Any], write: Callable[[bytes], object]) -> None:
        """`write(b"")` ends the body."""
        ending = exchange["ending"]
        gzip = zlib.compressobj(wbits=31) if exchange["headers"].get("content-encoding") == "gzip" else None
        for pause, chunk in exchange["chunks"]:
            time.sleep(pause / 1000)
            write(gzip.compress(chunk) + gzip.flush(zlib.Z_SYNC_FLUSH) if gzip else chunk)
        say(f"sent status {exchange['status']} and {len(exchange['chunks'])} chunks; the ending is: {ending}")
        if ending in ("stall", "abandoned"):
            with suppress(OSError):
                while not self.gone.wait(0.02):
                    if exchange["filler"]:
                        write(exchange["filler"])
            say("the client closed the request")
        elif ending == "clean" and exchange["status"]:
            for last in [gzip.flush(), b""] if gzip else [b""]:
                write(last)
            self.gone.wait(1)
        else:
            time.sleep(0.05)  # A reset discards what the client has not read.
        if ending == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.shutdown(socket.SHUT_RD)  # This wakes `watch`, and sends nothing.
        self.gone.wait(1)


class Server(ThreadingHTTPServer):
    def shutdown_request(self, request: Any) -> None:
        request.close()  # The usual shutdown would send a tidy end before a reset.


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one (default: %(default)s)")
    with Server(("127.0.0.1", parser.parse_args().port), Provider) as server, suppress(KeyboardInterrupt):
        print(f"listening on http://127.0.0.1:{server.server_address[1]}", flush=True)
        server.serve_forever()
