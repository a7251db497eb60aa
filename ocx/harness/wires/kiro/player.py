"""The server's part on Kiro's wire, where a cassette's answer depends on the request in two ways.

Only a request that is named by `x-amz-target` gets the `initial-response` frame. AWS's client names its requests by
their path, and fails on that frame.

The completion tool is the reference adapter's design, so only cases that need `presets` have it. A subject that
offers it has told the model to answer through it, and any other case's plain answer is then delivered in that way.
"""

import json
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.harness.kit import Player, ReceivedRequest, WireResponse
from ocx.harness.wires.kiro.frames import event, opened, tool_use
from ocx.harness.wires.kiro.requests import COMPLETION, ROUTE, offers_completion

_TEXT = "assistantResponseEvent"


class KiroRequest(ReceivedRequest):
    """A request whose fields are in its body or, for a GET, in its query."""

    @cached_property
    def json(self) -> Any:
        return self.query if self.method == "GET" else super().json


class KiroPlayer(Player):
    request_class = KiroRequest

    def answer(self, received: ReceivedRequest) -> WireResponse:
        # A step with several exchanges spells out what the model does with each request.
        is_only = sum(each.step == self.step for each in self.cassette.exchanges) == 1
        return tailored(super().answer(received), received, completion=is_only)


def tailored(response: WireResponse, received: ReceivedRequest, *, completion: bool = True) -> WireResponse:
    """The response as this request gets it. Without `completion`, plain text stays plain."""
    if received.route.endswith(ROUTE):
        response = without_initial_response(response)
    return _through_the_completion_tool(response, received) if completion else response


def without_initial_response(response: WireResponse) -> WireResponse:
    """The response as a request that is named by its path gets it."""
    size = next(iter(response.frame_ends()), 0)
    if b"initial-response" not in response.body[:size]:
        return response
    all_ends = response.chunk_ends()
    ends = [end - size for end in all_ends if end > size]
    chunks = [end - start for start, end in pairwise([0, *ends])]
    gaps = response.gaps_ms[len(all_ends) - len(ends) :]
    return replace(response, body=response.body[size:], chunks=chunks, gaps_ms=gaps, complete_at=None)


def _through_the_completion_tool(response: WireResponse, received: ReceivedRequest) -> WireResponse:
    """A whole answer of plain text as a call of the completion tool, if the request offers it. Any other as it is."""
    body = response.body
    if b'"END_TURN"' not in body or not offers_completion(received):
        return response
    ends = [0, *response.frame_ends()]
    frames = [body[start:end] for start, end in pairwise(ends)]
    try:
        events = list(map(opened, frames))
    except (AppError, KeyError, ValueError):  # A damaged frame, or an exception.
        return response
    text = "".join(payload.get("content") or "" for kind, payload in events if kind == _TEXT)
    is_whole = any(payload.get("stopReason") == "END_TURN" for _, payload in events)
    if not (is_whole and text.strip()) or any(kind == "toolUseEvent" for kind, _ in events):
        return response
    kept: list[bytes] = []
    for frame, (kind, payload) in zip(frames, events, strict=True):
        if payload.get("stopReason") == "END_TURN":
            kept += tool_use("tooluse_answer", COMPLETION, [json.dumps({"answer": text})])
            kept.append(event(kind, **payload | {"stopReason": "TOOL_USE"}))
        elif kind != _TEXT:
            kept.append(frame)
    return replace(response, body=b"".join(kept) + body[ends[-1] :], complete_at=None)
