"""What a caller asks of the speech, image and transcription modalities."""

import msgspec

from ocx.contract.shape import Shape, StrictShape


class SpeechRequest(StrictShape):
    model: str
    input: str
    voice: str | None = None
    format: str | None = None


class ImageRequest(StrictShape):
    model: str
    prompt: str
    width: int | None = None
    height: int | None = None
    count: int | None = None


class TranscriptionRequest(StrictShape):
    model: str
    audio: bytes = msgspec.field(name="audioBase64")
    mime: str = "audio/wav"
    language: str | None = None


class Transcription(Shape):
    text: str
    language: str | None = None
