"""A misbehaving provider on loopback, from the standard library alone. A path's first segment names the fault."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-SECRET"
SSE, JSON = "text/event-stream", "application/json"


def sse(*frames):
    names = (f"event: {frame['type']}\n" if "type" in frame else "" for frame in frames)
    return "".join(f"{name}data: {json.dumps(frame)}\n\n" for name, frame in zip(names, frames, strict=True))


def chat(delta, finish=None):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}


def claude(block, delta, stop_reason):
    """The frames before the sign of completion, and those from it on."""
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    return sse(
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
    ), sse(
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage},
        {"type": "message_stop"},
    )


def answers(is_anthropic):
    """fault: (status, content type, the body's pieces, which go out 0.1 s apart)"""
    if is_anthropic:
        start, end = claude({"type": "text", "text": ""}, {"type": "text_delta", "text": "Half an"}, "end_turn")
        call = {"type": "tool_use", "id": "t", "name": "remove", "input": {}}
        cut_call = "".join(claude(call, {"type": "input_json_delta", "partial_json": '{"id": 1, "if'}, "max_tokens"))
        declined = start
    else:
        declined = sse(chat({"role": "assistant", "refusal": ""}), chat({"refusal": "I cannot."}))
        start, end = sse(chat({"role": "assistant", "content": "Half an"})), sse(chat({}, "stop")) + "data: [DONE]\n\n"
        call = {"index": 0, "id": "t", "type": "function", "function": {"name": "remove", "arguments": ""}}
        cut_call = sse(chat({"role": "assistant", "tool_calls": [call]}))
    refusal = {"type": "error", "error": {"type": "authentication_error", "message": f"Bad key {KEY}"}}
    return {
        "healthy": (200, SSE, [start + end]),
        "cut-stream": (200, SSE, [start]),
        "cut-call": (200, SSE, [cut_call]),
        "web-page": (200, "text/html", ["<html>Log in to the Wi-Fi</html>"]),
        "echoed-key": (401, JSON, [json.dumps(refusal)]),
        "raw-body": (502, "text/html", ["<html>internal-host-17</html>"]),
        "redirect": (307, JSON, [""]),
        "retry-field": (200, SSE, ["retry: 3000\n\n" + start + end]),
        "refusal": (200, SSE, [declined + end]),
        "late-headers": (200, SSE, [start + end]),
        "keep-alives": (200, SSE, [start, *[": alive\n\n"] * 30, end]),
        "trickle": (200, JSON, [" "] * 50),
    }


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        _, fault, rest = self.path.split("/", 2)
        status, label, pieces = answers("messages" in rest)[fault]
        time.sleep(4 if fault == "late-headers" else 0)
        self.send_response(status)
        self.send_header("content-type", label)
        if status == 307:
            self.send_header("location", f"/healthy/{rest}")
        with suppress(ConnectionError):
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece.encode())
                time.sleep(0.1)

    def log_message(self, *_):
        pass


def start():
    server = ThreadingHTTPServer(("127.0.0.1", 0), Provider)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
