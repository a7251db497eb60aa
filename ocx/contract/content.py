"""Reading message content for wires that take only text, or only bare base64."""

from collections.abc import Sequence
from typing import NamedTuple

from ocx.contract.request import ImagePart, Part, TextPart, ToolResultPart

IMAGE_MARKER = "[image]"


class DataUrl(NamedTuple):
    media_type: str
    base64: str


def parse_data_url(url: str) -> DataUrl | None:
    """Split `data:<type>;base64,<data>`. Anything else gives None."""
    if not url.startswith("data:"):
        return None
    head, comma, data = url.partition(",")
    media_type, _, encoding = head.removeprefix("data:").partition(";")
    return DataUrl(media_type, data) if comma and media_type and encoding == "base64" else None


def content_parts_to_text(content: str | Sequence[Part], separator: str = "\n") -> str:
    """Flatten content to text. An image becomes a short marker, never its base64."""
    if isinstance(content, str):
        return content
    texts = []
    for part in content:
        if isinstance(part, TextPart):
            texts.append(part.text)
        elif isinstance(part, ImagePart):
            texts.append(IMAGE_MARKER)
        elif isinstance(part, ToolResultPart):
            texts.append(content_parts_to_text(part.content, separator))
    return separator.join(filter(None, texts))
