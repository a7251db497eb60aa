"""A scripted turn as Cursor sends it, and the point at which a turn is whole."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from google.protobuf import json_format, struct_pb2

from ocx.framing import connect
from ocx.harness.kit import Script, ScriptedCall, WireResponse
from ocx.harness.wires.cursor.protocol import IDENTIFIER, call_in, framed, server_frames, stream_of, update
from ocx.protos.cursor import agent_pb2 as pb


def encode(script: Script) -> WireResponse:
    frames = [
        *(update(thinking_delta={"text": text}) for text in _deltas(script.thinking)),
        *(update(text_delta={"text": text}) for text in _deltas(script.text)),
        update(token_delta={"tokens": script.output_tokens}),
        *(_calls(script.calls) if script.calls else _ending(script)),
    ]
    response = stream_of(b"".join(frames))
    # The server waits for the results of its calls, so such a turn has no end but the client's leaving.
    response.ending = "stall" if script.calls else "clean"
    return response


def _deltas(texts: list[str]) -> list[str]:
    """Cursor's SDK drops U+FEFF from the start of a protobuf string, so such a delta joins the one before it."""
    deltas: list[str] = []
    for text in texts:
        deltas.append(deltas.pop() + text if deltas and text.startswith("\ufeff") else text)
    return deltas


def _calls(calls: list[ScriptedCall]) -> Iterator[bytes]:
    # All open before any commits, so that no verdict hangs on how long a subject waits for a sibling.
    for call in calls:
        announced = {"call_id": call.id, "tool_call": {"mcp_tool_call": {"args": _arguments(call, {})}}}
        yield update(tool_call_started=announced)
        for text in accumulate(call.fragments):
            yield update(partial_tool_call={**announced, "args_text_delta": text})
    for number, call in enumerate(calls, 1):
        wanted = _arguments(call, call.arguments)
        yield framed(exec_server_message={"id": number, "exec_id": f"exec-{number}", "mcp": wanted})


def _arguments(call: ScriptedCall, values: dict[str, Any]) -> pb.McpArgs:
    args = pb.McpArgs(name=call.name, tool_name=call.name, tool_call_id=call.id, provider_identifier=IDENTIFIER)
    for key, value in values.items():
        encoded = json_format.ParseDict(value, struct_pb2.Value()).SerializeToString(deterministic=True)
        args.args.add(key=key, value=encoded)
    return args


def _ending(script: Script) -> Iterator[bytes]:
    used = script.input_tokens + script.output_tokens
    yield framed(conversation_checkpoint_update={"token_details": {"used_tokens": used, "max_tokens": 200_000}})
    yield update(turn_ended={"input_tokens": script.input_tokens, "output_tokens": script.output_tokens})
    yield connect.encode_end()


def completion_point(body: bytes) -> int | None:
    """After `turn_ended`, or the first call that the client can run."""
    opened: set[str] = set()
    for _, end, frame, message in server_frames(body):
        news, call = message.interaction_update, call_in(message)
        case = news.WhichOneof("message")
        if frame.end:  # No cut before it leaves a whole answer, whatever it holds.
            return end
        if case == "turn_ended" or (call and not case):
            return end
        if case == "tool_call_completed" and (call or news.tool_call_completed.call_id in opened):
            return end
        if call and case:
            opened.add(getattr(news, case).call_id)
    return None
