"""Speech, images and transcription in the shape of OpenAI's API, which its SDK and LiteLLM have in common."""

import base64
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from .answer import Answer, dig
from .driver import Call, Json, present

FEATURES = ("speech", "image", "transcription")


class Media(NamedTuple):
    """A library's function for each command."""

    speech: Callable[..., Awaitable[Any]]
    image: Callable[..., Awaitable[Any]]
    transcribe: Callable[..., Awaitable[Any]]

    async def run(self, operation: str, call: Call, answer: Answer, **access: Any) -> Json | None:
        """A transcription has a result. The other two report to `answer`."""
        asked = call.request
        if operation == "transcribe":
            mime = asked.get("mime", "audio/wav")
            file = (f"audio.{mime.partition('/')[2]}", base64.b64decode(asked["audioBase64"]), mime)
            heard = await self.transcribe(file=file, **present(language=asked.get("language")), **access)
            return present(text=heard.text, language=dig(heard, "language"))
        if operation == "speech":
            options = present(voice=asked.get("voice", "alloy"), response_format=asked.get("format"))
            spoken = await self.speech(input=asked["input"], **options, **access)
            data, mime = base64.b64encode(spoken.content).decode(), spoken.response.headers.get("content-type", "")
            answer.emit({"type": "audio", "dataBase64": data, "mime": mime})
        else:
            size = f"{asked['width']}x{asked['height']}" if asked.keys() >= {"width", "height"} else None
            drawn = await self.image(prompt=asked["prompt"], **present(size=size, n=asked.get("count")), **access)
            mime = f"image/{dig(drawn, 'output_format') or 'png'}"
            for each in drawn.data:
                answer.emit({"type": "image", "dataBase64": each.b64_json or "", "mime": mime, "url": each.url})
        answer.end([], None, None)
        return None
