"""What Devin's server says: a scripted turn in its order of frames, the standing catalog, and a JWT."""

import base64
from typing import Any

from google.protobuf.message import Message

from ocx.framing import connect
from ocx.harness.kit import Script, WireResponse
from ocx.harness.wires.devin.requests import STREAM_TYPE, UNARY_TYPE
from ocx.protos.devin import chat_pb2 as pb

MESSAGE_ID = "bot-1"
MODELS = ("swe-1-6", "claude-opus-5-high", "gemini-3-pro-high")
"""The plan of a cassette that has no catalog of its own."""

_STOP_REASONS = {"stop": "STOP", "length": "MAX_TOKENS", "tool_calls": "TOOL_CALLS", "content_filter": "CONTENT_FILTER"}


def framed(**fields: Any) -> bytes:
    return connect.encode(pb.GetChatMessageResponse(**fields).SerializeToString())


def encode(script: Script) -> WireResponse:
    frames = [
        framed(message_id=MESSAGE_ID),
        *(framed(delta_thinking=text) for text in script.thinking),
        *(framed(delta_text=text) for text in script.text),
    ]
    for call in script.calls:
        frames.append(framed(delta_tool_calls=[{"id": call.id, "name": call.name}]))
        frames += [framed(delta_tool_calls=[{"arguments_json": fragment}]) for fragment in call.fragments]
    frames += [
        framed(stop_reason=_STOP_REASONS[script.finish]),
        framed(usage={"input_tokens": script.input_tokens, "output_tokens": script.output_tokens}),
        connect.encode_end(),
    ]
    notation = f"connect:{pb.GetChatMessageResponse.DESCRIPTOR.full_name}"
    return WireResponse(headers={"content-type": STREAM_TYPE}, notation=notation, body=b"".join(frames))


def catalog() -> WireResponse:
    rows = [pb.ClientModelConfig(label=uid, model_uid=uid, context_window=200_000) for uid in MODELS]
    return _unary(pb.GetCascadeModelConfigsResponse(client_model_configs=rows))


def jwt() -> WireResponse:
    parts = (b'{"alg":"none"}', b'{"exp":4102444800}', b"made up")
    token = ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)
    return _unary(pb.GetUserJwtResponse(user_jwt=token))


def _unary(message: Message) -> WireResponse:
    return WireResponse(headers={"content-type": UNARY_TYPE}, body=message.SerializeToString())
