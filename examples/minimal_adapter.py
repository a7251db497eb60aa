"""A whole text adapter for the Chat Completions wire. Certify it with `--adapter minimal_adapter.py:MinimalChat`."""

import json

import ocx

FINISHES = {"stop": "stop", "length": "length", "content_filter": "content_filter"}


def bearer(access):
    return {"authorization": f"Bearer {access.token}"} if access.token else {}


class ChatReader(ocx.SseReader):
    def __init__(self, turn, classify):
        super().__init__(turn)
        self.classify, self.reason = classify, None

    def on_event(self, name, data):
        if data == b"[DONE]":
            self.finish()
        else:
            self.read(json.loads(data), "delta")

    def read(self, body, field):
        if body.get("error"):
            raise self.classify(ocx.Fault.of_json(body))
        if usage := body.get("usage"):
            self.turn.usage = ocx.Usage(usage["prompt_tokens"], usage["completion_tokens"])
        for choice in body["choices"]:
            said = choice.get(field) or {}
            self.turn.text(said.get("content") or said.get("refusal") or "")
            self.reason = choice.get("finish_reason") or self.reason

    def on_end(self):
        if self.reason:  # Otherwise the runtime reports STREAM_TRUNCATED.
            self.finish()

    def finish(self):
        if self.reason == "error":
            raise ocx.AppError("SERVER_ERROR")
        # A reason that we do not know is no success.
        self.turn.done(FINISHES.get(self.reason or "stop", "incomplete"), self.reason)


class MinimalChat(ocx.Adapter):
    kind = "minimal-chat"
    providers = ("openai-chat",)
    errors = (
        ocx.Sign("QUOTA_EXCEEDED", (429,), ("insufficient_quota",)),
        ocx.Sign("RATE_LIMITED", (429,), ("rate_limit_exceeded",)),
        ocx.Sign("CONTEXT_LENGTH_EXCEEDED", (400,), ("context_length_exceeded",)),
    )

    def url(self, path):
        return f"{self.base_url.rstrip('/')}/{path}"

    def build_request(self, request, access):
        if request.tools or not all(isinstance(message.content, str) for message in request.messages):
            raise ocx.AppError("UNSUPPORTED", "This adapter takes text only.")
        body = {
            "model": request.model,
            "messages": [{"role": message.role, "content": message.content} for message in request.messages],
            "stream": request.stream,
            "stream_options": {"include_usage": True} if request.stream else None,
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
        }
        body = {key: value for key, value in body.items() if value is not None}
        return self.json_request(self.url("chat/completions"), body, bearer(access))

    def parse_stream(self, turn):
        return ChatReader(turn, self.classify)

    def parse_response(self, body, turn):
        reader = self.parse_stream(turn)
        reader.read(json.loads(body), "message")
        reader.finish()

    async def fetch_models(self, call):
        request = ocx.HttpRequest(self.url("models"), bearer(call.access), method="GET")
        page = json.loads(await call.read(await call.send(request)))
        return [ocx.ModelInfo(model["id"]) for model in page["data"]]
