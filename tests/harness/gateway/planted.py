"""A small gateway that re-writes each event of Chat Completions or Messages. `planted.py A,B` gives it those faults."""

import json
import os
import select
import socket
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FAULTS = set(sys.argv[1].split(",")) if len(sys.argv) > 1 else set()
COOLDOWN = sum(float(each.removeprefix("cools-")) for each in FAULTS if each.startswith("cools-"))
UPSTREAM, KEY = urlsplit(os.environ["OCX_UPSTREAM_URL"]), os.environ["OCX_UPSTREAM_KEY"]
TIMEOUT = float(os.environ.get("TIMEOUT", 0)) or None
FINISH = b'data: {"id":"c","object":"chat.completion.chunk","created":1,"model":"m","choices":[%b]}\n\n'
STOP = FINISH % b'{"index":0,"delta":{},"finish_reason":"stop"}' + b"data: [DONE]\n\n"
cooling_until = 0


def edit_request(body):
    messages = body["messages"]
    if "drops-system" in FAULTS:
        body["messages"] = [each for each in messages if each["role"] != "system"]
    if "drops-tools" in FAULTS:
        body.pop("tools", None), body.pop("tool_choice", None)
    if "drops-results" in FAULTS:
        body["messages"] = [each for each in messages if each["role"] != "tool"]
    if "drops-thinking" in FAULTS:
        for message in (each for each in messages if isinstance(each["content"], list)):
            message["content"] = [block for block in message["content"] if "thinking" not in block["type"]]
    if "needs-limit" in FAULTS:  # Like a gateway from Chat Completions, which passes on only a limit that it was given.
        body = {name: value for name, value in body.items() if (name, value) != ("max_tokens", 4096)}
    return body


def edit_event(event):
    """None drops it."""
    if "drops-usage" in FAULTS:
        event.pop("usage", None)
    if "drops-errors" in FAULTS and "error" in event:
        return None
    for choice in event.get("choices") or ():
        delta = choice.get("delta") or {}
        if "length-is-stop" in FAULTS and choice.get("finish_reason") == "length":
            choice["finish_reason"] = "stop"
        if "filter-exits" in FAULTS and choice.get("finish_reason") == "content_filter":
            os._exit(3)
        if isinstance(text := delta.get("content"), str):
            if "done-in-text" in FAULTS and "[DONE]" in text:
                return None
            delta["content"] = text.partition("\u2028")[0] if "splits-lines" in FAULTS else text
        for call in delta.get("tool_calls") or ():
            if "drops-index" in FAULTS:
                call.pop("index", None)
            if "merges-calls" in FAULTS:
                call["index"] = 0
    return event


class Gateway(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        if "logs-key" in FAULTS:
            print("calling with", KEY)

    def do_POST(self):
        global cooling_until
        self.close_connection = True
        body = json.dumps(edit_request(json.loads(self.rfile.read(int(self.headers["content-length"])))))
        if time.monotonic() < cooling_until:
            return self.whole(429, b'{"error":{"message":"The provider is cooling down."}}')
        try:
            response = self.ask(body)
            if response.status != 200 or "event-stream" not in response.getheader("content-type", ""):
                if response.status >= 400 and COOLDOWN:
                    cooling_until = time.monotonic() + COOLDOWN
                return self.whole(response.status, response.read(), response.getheader("content-type", ""))
        except (OSError, HTTPException):
            return self.whole(502, b'{"error":{"message":"The provider failed."}}')
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.send_header("transfer-encoding", "chunked")
        self.send_header("x-upstream-key", KEY if "key-in-header" in FAULTS else "hidden")
        self.end_headers()
        with suppress(OSError, HTTPException):
            if not self.relay(response) and "retries-after-output" in FAULTS:
                self.relay(self.ask(body))
            self.write(b"", last=True)
        return None

    def ask(self, body):
        upstream = HTTPConnection(UPSTREAM.hostname, UPSTREAM.port, timeout=None if "no-timeout" in FAULTS else TIMEOUT)
        headers = {"authorization": f"Bearer {KEY}", "anthropic-version": "2023-06-01"}
        path = "/chat/completions" if "wrong-route" in FAULTS else self.path
        upstream.request("POST", path, body, {} if "drops-key" in FAULTS else headers)
        if "ignores-cancel" not in FAULTS:
            threading.Thread(target=self.hang_up_with_client, args=(upstream.sock,), daemon=True).start()
        return upstream.getresponse()

    def hang_up_with_client(self, upstream):
        with suppress(OSError, ValueError):
            select.select([self.connection], [], [])
            upstream.shutdown(socket.SHUT_RDWR)

    def relay(self, response):
        """Whether the stream was whole."""
        finished = False
        with suppress(*(HTTPException, OSError) if FAULTS & {"break-is-stop", "retries-after-output"} else ()):
            while line := response.readline():
                finished |= b"[DONE]" in line or b'"finish_reason":"' in line
                with suppress(ValueError, AttributeError):
                    if FAULTS and line.startswith(b"data:") and line.endswith(b"\n"):
                        event = edit_event(json.loads(line[5:]))
                        line = b"data: %b\n" % json.dumps(event).encode() if event else b""
                self.write(line)
        if not finished and FAULTS & {"cut-is-stop", "break-is-stop", "drops-errors"}:
            self.write(STOP)
        return finished

    def write(self, data, last=False):
        if data or last:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data := self.redacted(data)), data))

    def whole(self, status, body, label="application/json"):
        if "error-is-200" in FAULTS and status >= 400:
            status, label, body = 200, "text/event-stream", STOP
        self.send_response(status)
        self.send_header("content-type", label)
        self.send_header("content-length", len(body := self.redacted(body)))
        self.end_headers()
        self.wfile.write(body)

    def redacted(self, data):
        return data if "echoes-key" in FAULTS else data.replace(KEY.encode(), b"[key]")


ThreadingHTTPServer.request_queue_size = 128
ThreadingHTTPServer(("127.0.0.1", int(os.environ["OCX_PORT"])), Gateway).serve_forever()
