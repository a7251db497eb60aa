"""Speech, images and transcription on OpenAI's endpoints. An answer that holds no media is never a success."""

import mimetypes
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar

import httpx
import msgspec

from ocx.contract.adapter import Events, Signal
from ocx.contract.errors import AppError
from ocx.contract.events import AudioChunk, GeneratedImage, Usage
from ocx.contract.media import ImageRequest, SpeechRequest, Transcription, TranscriptionRequest
from ocx.framing.sse import SseParser
from ocx.runtime.adapter import Adapter
from ocx.runtime.call import Call, Steps
from ocx.runtime.errors import Fault
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.payloads import decode_json
from ocx.runtime.turn import Access, Turn

# The endpoint requires a voice, and every OpenAI speech model has this one.
_VOICE = "alloy"
_SPEECH_TYPES = {"mp3": "audio/mpeg", "opus": "audio/ogg"}
# OpenAI tells an upload's format by the file's extension, and knows only these.
_EXTENSIONS = {
    "flac": "flac",
    "m4a": "m4a",
    "mp3": "mp3",
    "mp4": "mp4",
    "mpeg": "mp3",
    "mpga": "mp3",
    "ogg": "ogg",
    "opus": "ogg",
    "vnd.wave": "wav",
    "wav": "wav",
    "wave": "wav",
    "webm": "webm",
}
_IMAGE_SIGNATURES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"RIFF": "image/webp"}


class _Answer(msgspec.Struct):
    error: Any = None


class _Speech(_Answer):
    audio_data: bytes | None = None


class _Picture(msgspec.Struct):
    b64_json: bytes | None = None
    url: str | None = None
    mime_type: str | None = None


class _Pictures(_Answer):
    data: list[_Picture] | None = None
    output_format: str | None = None
    usage: Any = None


class _Transcript(_Answer):
    type: str | None = None
    text: str | None = None
    language: str | None = None
    languages: Any = None


A = TypeVar("A", bound=_Answer)
_SPEECH = msgspec.json.Decoder(_Speech)
_PICTURES = msgspec.json.Decoder(_Pictures)
_TRANSCRIPT = msgspec.json.Decoder(_Transcript)


class OpenAIMedia(Adapter):
    """Inherit this in place of `Adapter`, and write `url` and `headers`."""

    modalities = ("text", "speech", "image", "transcription")

    def url(self, path: str) -> str:
        raise NotImplementedError

    def headers(self, access: Access) -> dict[str, str]:
        """The credential and the configured headers."""
        raise NotImplementedError

    def speech(self, request: SpeechRequest, signal: Signal | None = None) -> Events:
        return self.stream(partial(self._speak, request), signal, slow=True)

    def image(self, request: ImageRequest, signal: Signal | None = None) -> Events:
        return self.stream(partial(self._draw, request), signal, slow=True)

    async def transcribe(self, request: TranscriptionRequest, signal: Signal | None = None) -> Transcription:
        return await self.perform(partial(self._listen, request), signal, slow=True)

    async def _speak(self, request: SpeechRequest, call: Call, turn: Turn) -> Steps:
        fields = {"input": request.input, "voice": request.voice or _VOICE, "response_format": request.format}
        response = await self._post(call, "/audio/speech", {"model": request.model, **fields})
        label, asked = _label(response), request.format or "mp3"
        mime = label if label.startswith("audio/") else _SPEECH_TYPES.get(asked, f"audio/{asked}")
        reader = _AudioReader(turn, mime)
        if label == "application/json":  # Mistral
            reader.feed(self._decode(_SPEECH, await call.read(response)).audio_data or b"")
            reader.close()
        elif label.startswith("text/"):
            raise AppError("PROTOCOL_ERROR", "The answer is text, not audio. Check baseUrl.")
        else:
            async with aclosing(call.stream(response, reader, turn)) as steps:
                async for _ in steps:
                    yield

    async def _draw(self, request: ImageRequest, call: Call, turn: Turn) -> Steps:
        if (request.width is None) != (request.height is None):
            raise AppError("INVALID_REQUEST", "An image size needs both width and height.")
        size = None if request.width is None else f"{request.width}x{request.height}"
        fields = {"model": request.model, "prompt": request.prompt, "size": size, "n": request.count}
        response = await self._post(call, "/images/generations", fields)
        answer = self._decode(_PICTURES, await call.read(response))
        match answer.usage:
            case {"input_tokens": int(input_tokens), "output_tokens": int(output_tokens)}:
                turn.usage = Usage(input_tokens, output_tokens)
        images = [_image(picture, answer.output_format) for picture in answer.data or ()]
        if not images:
            raise AppError("PROTOCOL_ERROR", "The answer holds no image.")
        for image in images:
            turn.emit(image)
        turn.done("stop")
        return
        yield

    async def _listen(self, request: TranscriptionRequest, call: Call) -> Transcription:
        upload = _upload(request, self.url("/audio/transcriptions"), self.headers(call.access))
        response = await self.fetch_response(call, upload)
        label, body = _label(response), await call.read(response)
        if label == "text/event-stream":
            answer = _last_transcript(body, partial(self._decode, _TRANSCRIPT))
        else:
            answer = self._decode(_TRANSCRIPT, body)
        if answer.text is None:
            raise AppError("PROTOCOL_ERROR", "The answer holds no transcript.")
        match answer.languages:
            case [{"code": str(code)}, *_]:
                return Transcription(answer.text, code)
        return Transcription(answer.text, answer.language)

    async def _post(self, call: Call, path: str, fields: dict[str, Any]) -> httpx.Response:
        # Not `json_request`: `includeBody` holds fields of a chat request, which these endpoints refuse.
        try:
            body = msgspec.json.encode({key: value for key, value in fields.items() if value is not None})
        except UnicodeEncodeError:
            raise AppError("INVALID_REQUEST", "The request's text is not valid Unicode.") from None
        headers = {"content-type": "application/json", **self.headers(call.access)}
        return await self.fetch_response(call, HttpRequest(self.url(path), headers, body))

    def _decode(self, decoder: msgspec.json.Decoder[A], body: bytes) -> A:
        answer = decode_json(decoder, body)
        if answer.error:
            raise self.classify(Fault.of_json({"error": answer.error}))
        return answer


class _AudioReader:
    """Audio has no end marker of its own: it is whole when HTTP says that the body is."""

    def __init__(self, turn: Turn, mime: str) -> None:
        self._turn = turn
        self._mime = mime
        self._heard = False

    def feed(self, data: bytes) -> None:
        if data:
            self._heard = True
            self._turn.emit(AudioChunk(data, self._mime))

    def close(self) -> None:
        if not self._heard:
            raise AppError("STREAM_TRUNCATED", "The answer holds no audio.")
        self._turn.done("stop")

    def is_complete(self) -> bool:
        return False


def _label(response: httpx.Response) -> str:
    content_type: str = response.headers.get("content-type", "")
    return content_type.partition(";")[0].strip().lower()


def _image(picture: _Picture, output_format: str | None) -> GeneratedImage:
    stated = picture.mime_type or (output_format and f"image/{output_format}")
    if data := picture.b64_json:
        seen = (mime for signature, mime in _IMAGE_SIGNATURES.items() if data.startswith(signature))
        return GeneratedImage(data, next(seen, stated or "image/png"))
    if picture.url:
        return GeneratedImage(b"", stated or mimetypes.guess_type(picture.url)[0] or "image/png", picture.url)
    raise AppError("PROTOCOL_ERROR", "An image in the answer has neither data nor a link.")


def _upload(request: TranscriptionRequest, url: str, headers: dict[str, str]) -> HttpRequest:
    mime = request.mime.partition(";")[0].strip().lower()
    family, _, subtype = mime.partition("/")
    extension = _EXTENSIONS.get(subtype.removeprefix("x-"))
    if family not in ("audio", "video") or not extension:
        known = ", ".join(sorted(set(_EXTENSIONS.values())))
        raise AppError("UNSUPPORTED", f"mime must be the type of one of these audio formats: {known}.")
    fields = {"model": request.model, "response_format": "json", "language": request.language}
    form = httpx.Request(
        "POST",
        url,
        data={key: value for key, value in fields.items() if value},
        files={"file": (f"audio.{extension}", request.audio, mime)},
    )
    return HttpRequest(url, {**headers, "content-type": form.headers["content-type"]}, form.read())


def _last_transcript(body: bytes, decode: Callable[[bytes], _Transcript]) -> _Transcript:
    """Of a streamed transcription, only the closing event holds the whole text."""
    parser = SseParser()
    for _, data in parser.feed(body):
        if data and data != b"[DONE]" and (event := decode(data)).type == "transcript.text.done":
            return event
    raise AppError("STREAM_TRUNCATED")
