"""How OpenAI fails a response that it has already given the status 200."""

import json
import re
from contextlib import suppress

from ocx.harness.kit import Json, ProviderError, WireResponse
from ocx.harness.wires.openai_errors import owners_error
from ocx.harness.wires.openai_responses.answers import frame


def error_frames(error: ProviderError, answer: WireResponse, offset: int) -> bytes:
    """An `error` event, and then `response.failed`."""
    number = sum(end <= offset for end in answer.frame_ends())
    reported = {"type": "error", "sequence_number": number} | owners_error(error)
    ending = {"type": "response.failed", "sequence_number": number + 1, "response": failed(error, answer)}
    return frame(reported) + frame(ending)


def failed(error: ProviderError, answer: WireResponse) -> Json:
    """The response object of an answer, with the status `failed` and no output."""
    first = re.search(rb"(?m)^data: ?(.*)", answer.body)
    begun: Json = {}
    with suppress(ValueError, KeyError, TypeError):
        begun = dict(json.loads(first[1])["response"] if first else json.loads(answer.body))
    code = owners_error(error)["error"]["code"] or "server_error"
    return begun | {"status": "failed", "error": {"code": code, "message": error.message}, "output": [], "usage": None}
