"""A provider's own Responses events, framed again. A failure ends them under the provider's response id."""

from ocx.bridge.failures import failure_of
from ocx.bridge.frames import END, HEARTBEAT, Frames, new_response, usage_of
from ocx.bridge.mending import Mender
from ocx.contract import events as ev
from ocx.contract.errors import AppError
from ocx.contract.shape import Json
from ocx.framing.sse import encode_sse
from ocx.translate.responses.envelope import is_envelope
from ocx.translate.responses.tools import input_items


def relayed_body(body: Json, model: str) -> Json:
    """The request under the provider's name for the model, without what translated providers left in it."""
    if items := input_items(body):
        body = body | {"input": [item for item in items if not is_envelope(item.get("encrypted_content"))]}
    return body | {"model": model}


class Passthrough:
    def __init__(self, body: Json, *, codex: bool) -> None:
        self.ended = False
        self.error: ev.Error | None = None
        self._body, self._codex = body, codex
        self._streams = body.get("stream") is True
        self._stream = Mender()
        self._whole = b""

    def feed(self, event: ev.Event) -> bytes:
        if type(event) is ev.ProviderBlock:
            if self._streams:
                return self._framed(bytes(event.data))
            self._whole = bytes(event.data)
        elif isinstance(event, ev.Done | ev.Error):
            self.ended = True
            return END if isinstance(event, ev.Done) else self._failed(event) + END
        return b""

    def keep_alive(self) -> bytes:
        # OpenAI's SDKs take no event ahead of `response.created`, whose id only the provider can give.
        return HEARTBEAT if self._stream.number >= 0 or self._codex else b": keep-alive\n\n"

    def whole(self) -> bytes:
        return self._whole

    def _framed(self, data: bytes) -> bytes:
        try:
            events = self._stream.feed(data.replace(b"\r", b""))
        except AppError as error:
            return self.feed(ev.Error.of(error))
        return b"".join([encode_sse(event, name if name.isprintable() else None) for name, event in events])

    def _failed(self, error: ev.Error) -> bytes:
        self.error = error
        frames, response = Frames(self._stream.number + 1), new_response(self._body) | self._stream.response
        if self._stream.number < 0:
            frames.write("created", response=response)
        told = failure_of(error, codex=self._codex, streaming=True).error
        frames.write("failed", response=response | {"status": "failed", "error": told, "usage": usage_of(error.usage)})
        return frames.take()
