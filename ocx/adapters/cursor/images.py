"""Images as Cursor takes them: inline bytes, on the active message or in a tool step."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import uuid4

from ocx.adapters.cursor.blobs import Blobs
from ocx.contract.content import parse_data_url
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB
from ocx.contract.request import ImagePart
from ocx.protos.cursor import agent_pb2 as pb

MOST_IMAGES = 12
_MOST_BYTES = MIB


class Image(NamedTuple):
    mime_type: str
    data: bytes


def attached(parts: Sequence[ImagePart]) -> list[Image]:
    """The user's images. One that cannot be sent is refused."""
    if len(parts) > MOST_IMAGES:
        raise AppError("UNSUPPORTED", f"Cursor takes at most {MOST_IMAGES} images in a message.")
    return [_decode(part) for part in parts]


def sendable(parts: Sequence[ImagePart]) -> list[Image]:
    """A tool's images. One that cannot be sent stays a marker: a refusal would block the conversation for good."""
    images = []
    for part in parts[-MOST_IMAGES:]:
        with suppress(AppError):
            images.append(_decode(part))
    return images


def selected(image: Image, blobs: Blobs) -> pb.SelectedImage:
    uuid = str(uuid4())
    extension = image.mime_type.partition("/")[2].partition("+")[0].replace("jpeg", "jpg")
    return pb.SelectedImage(
        uuid=uuid,
        path=f"attachment-{uuid}.{extension}",
        mime_type=image.mime_type,
        blob_id_with_data=pb.SelectedImage.BlobIdWithData(blob_id=blobs.add(image.data), data=image.data),
    )


def _decode(part: ImagePart) -> Image:
    url = parse_data_url(part.url)
    if url is None:
        raise AppError("UNSUPPORTED", "Cursor takes an image only as a base64 data URL.")
    try:
        data = base64.b64decode(url.base64 + "==")
    except ValueError:
        raise AppError("INVALID_REQUEST", "An image's data URL is not valid base64.") from None
    if len(data) > _MOST_BYTES:
        raise AppError("UNSUPPORTED", f"Cursor takes images of at most {_MOST_BYTES // MIB} MiB.")
    return Image(url.media_type, data)
