"""Cursor's unary calls: how their bodies are encoded, and the answers to those that a client may make beside a run."""

import gzip
import re
import zlib
from contextlib import suppress
from typing import TypeVar

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message
from msgspec.structs import replace

from ocx.harness.kit import Problem, ReceivedRequest, WireResponse, json_response
from ocx.harness.wires.cursor.opening import BadRun
from ocx.harness.wires.cursor.protocol import MODELS, UNARY_TYPE
from ocx.protos.cursor import agent_pb2 as pb

M = TypeVar("M", bound=Message)

_JSON_TYPE = "application/json"
_KEY_EXCHANGE = "/auth/exchange_user_api_key"
# Settings, analytics and the like, which get an empty message.
_OF_THE_AGENT = "WarmUp|NameAgent|UpdateConversationMetadata|GetDefaultModelForCli|GetAllowedModelIntents"
_OTHER_METHODS = re.compile(rf"/aiserver\.v1\.(?!Bidi)\w+Service/\w+|/agent\.v1\.AgentService/(?:{_OF_THE_AGENT})")
# The models without tiers that cases ask for, since a client may refuse one that the account does not list.
_LISTED = ("composer-2.5", "composer-2.5-fast", "claude-4.5-sonnet", "gemini-3.1-pro")


def standing_response(received: ReceivedRequest) -> WireResponse | None:
    """The answer to a call that is no part of a run, where the cassette has none."""
    if received.route == MODELS:
        listing = pb.GetUsableModelsResponse(models=[pb.ModelDetails(model_id=each) for each in _LISTED])
        return WireResponse(headers={"content-type": UNARY_TYPE}, body=listing.SerializeToString())
    if received.route == _KEY_EXCHANGE:
        # The key is its own access token, so that a run still carries it.
        key = received.headers.get("authorization", "").removeprefix("Bearer ")
        return json_response({"accessToken": key, "refreshToken": key})
    if _OTHER_METHODS.fullmatch(received.route) and media_type(received) in (UNARY_TYPE, _JSON_TYPE):
        return encoded_for(received, WireResponse(headers={"content-type": UNARY_TYPE}), pb.Empty)
    return None


def message_of(received: ReceivedRequest, kind: type[M]) -> M:
    """The body of a unary call, which Connect takes as protobuf or as JSON. Raises BadRun."""
    if media_type(received) not in (UNARY_TYPE, _JSON_TYPE):
        raise BadRun(wrong_type(received, UNARY_TYPE))
    try:
        body = gzip.decompress(received.body) if received.headers.get("content-encoding") == "gzip" else received.body
        if media_type(received) == _JSON_TYPE:
            return json_format.Parse(body.decode(), kind(), ignore_unknown_fields=True)
        return kind.FromString(body)
    except (DecodeError, json_format.ParseError, ValueError, OSError, EOFError, zlib.error):
        raise BadRun(Problem("the body of a unary call must be one message, without a frame", received.route)) from None


def encoded_for(received: ReceivedRequest, response: WireResponse, kind: type[Message]) -> WireResponse:
    """A whole protobuf answer as JSON, if the call was made in JSON."""
    if (media_type(received), response.content_type, response.ending) == (_JSON_TYPE, UNARY_TYPE, "clean"):
        with suppress(DecodeError):
            body = json_format.MessageToJson(kind.FromString(response.body)).encode()
            return replace(response, headers={"content-type": _JSON_TYPE}, notation=None, body=body)
    return response


def media_type(received: ReceivedRequest) -> str:
    return received.headers.get("content-type", "").partition(";")[0].strip().lower()


def wrong_type(received: ReceivedRequest, wanted: str) -> Problem:
    where = f"{received.route} takes {wanted}, not {media_type(received) or 'no content-type'}"
    return Problem("the content-type is not that of the method", where)
