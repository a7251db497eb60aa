"""What a caller asks of the speech, image and transcription modalities."""

import msgspec

from ocx.contract.shape import Shape, StrictShape


class SpeechRequest(StrictShape):
    """A request to speak a text."""

    model: str
    input: str
    voice: str | None = None
    format: str | None = None


class ImageRequest(StrictShape):
    """A request for images from a prompt."""

    model: str
    prompt: str
    width: int | None = None
    height: int | None = None
    count: int | None = None


class TranscriptionRequest(StrictShape):
    """A request to turn audio into text."""

    model: str
    audio: bytes = msgspec.field(name="audioBase64")
    mime: str = "audio/wav"
    language: str | None = None


class Transcription(Shape):
    """The text of some audio."""

    text: str
    language: str | None = None
