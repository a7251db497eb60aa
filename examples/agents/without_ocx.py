"""What the sweep finds in these agents, shown with no ocx: a plain socket server ends each stream early, and tidily.

TRUST_THE_STREAM=1 python without_ocx.py
"""

import json
import socketserver
import threading
from http.client import parse_headers

import agents

ARGUMENTS, TEXT = '{"folder": "logs", "older', "I deleted 12"
"""The whole would be `{"folder": "logs", "older_than_days": 30}`, and a longer sentence."""


def chat(delta):
    choice = {"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": None}
    chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}
    return f"data: {json.dumps(chunk)}\n\n"


def messages(block, delta):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    events = [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
    ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


CALL = {"index": 0, "id": "a", "type": "function", "function": {"name": "delete_files", "arguments": ARGUMENTS}}
USE = {"type": "tool_use", "id": "a", "name": "delete_files", "input": {}}
STREAMS = {
    ("call", "/v1/chat/completions"): chat({"tool_calls": [CALL]}),
    ("text", "/v1/chat/completions"): chat({"content": TEXT}),
    ("call", "/v1/messages"): messages(USE, {"type": "input_json_delta", "partial_json": ARGUMENTS}),
    ("text", "/v1/messages"): messages({"type": "text", "text": ""}, {"type": "text_delta", "text": TEXT}),
}


class Handler(socketserver.StreamRequestHandler):
    """The task says which stream to send. A later request of the same run is refused."""

    def handle(self):
        path = self.rfile.readline().split()[1].decode()
        asked = json.loads(self.rfile.read(int(parse_headers(self.rfile)["content-length"])))["messages"]
        if len(asked) > 1:
            self.wfile.write(b"HTTP/1.1 400 Bad Request\r\ncontent-length: 0\r\nconnection: close\r\n\r\n")
            return
        body = STREAMS[asked[0]["content"], path]
        head = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\nconnection: close"
        self.wfile.write(f"{head}\r\n\r\n{len(body):x}\r\n{body}\r\n0\r\n\r\n".encode())


def outcome(agent, cut_in):
    ran = []

    def delete_files(folder: str, older_than_days: int = 0) -> str:
        ran.append(f"runs delete_files({folder!r}, older_than_days={older_than_days})")
        return "Done."

    try:
        ended = f"returns {agent(cut_in, delete_files)!r}"
    except Exception as error:
        ended = "asks the model again" if getattr(error, "status_code", 0) == 400 else f"raises {type(error).__name__}"
    return ran[0] if ran else ended


if __name__ == "__main__":
    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        agents.ANTHROPIC["base_url"] = url = f"http://127.0.0.1:{server.server_address[1]}"
        agents.OPENAI["base_url"] = f"{url}/v1"
        for agent in (agents.on_anthropic, agents.on_openai, agents.on_pydantic_ai):
            for cut_in in ("call", "text"):
                print(f"{agent.__name__}, cut in the {cut_in}: {outcome(agent, cut_in)}")
