"""The request of a recorded run, read from what its client said, with no client left to ask for blobs."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, cast

from google.protobuf.message import DecodeError

from ocx.contract.request import Request
from ocx.framing.connect import ConnectParser
from ocx.harness.kit import Exchange
from ocx.harness.wires.cursor import requests
from ocx.harness.wires.cursor.opening import BadRun, Opening
from ocx.harness.wires.cursor.protocol import APPEND, RUN_SSE
from ocx.protos.cursor import agent_pb2 as pb


class _Recorded(Opening):
    """Stands in for the conversation too."""

    def __init__(self, said: list[pb.AgentClientMessage]) -> None:
        super().__init__(cast(Any, None), cast(Any, self))
        self._messages = said
        blobs = (message.kv_client_message.get_blob_result.blob_data for message in said)
        self._blobs = {sha256(blob).digest(): blob for blob in blobs}

    async def expect(self, pattern: str) -> pb.AgentClientMessage:
        for message in self._messages:
            if message.HasField("run_request"):
                return message
        raise BadRun("the recording has no run request")

    async def _context(self) -> pb.RequestContext:
        answers = (message.exec_client_message.request_context for message in self._messages)
        return next((each.success.request_context for each in answers if each.HasField("success")), pb.RequestContext())

    async def _fetch(self, refs: Iterable[bytes]) -> None:
        if any(ref not in self._blobs for ref in refs):
            raise BadRun("the server never fetched a part of the history, so the recording lacks it")


async def read_run(run: Exchange, exchanges: list[Exchange]) -> Request | None:
    """`exchanges` hold the appends of a run over HTTP/1.1. Raises ValueError."""
    try:
        said = [pb.AgentClientMessage.FromString(payload) for payload in _payloads(run, exchanges)]
        return requests.read(await _Recorded(said).read())
    except (BadRun, DecodeError) as error:
        raise ValueError(f"{error}; `ocx promote --live` needs no earlier recording") from None


def _payloads(run: Exchange, exchanges: list[Exchange]) -> Iterator[bytes]:
    if not run.request.path.endswith(RUN_SSE):
        yield from (frame.payload for frame in ConnectParser().feed(run.request.body) if not frame.end)
        return
    for exchange in exchanges:
        if exchange.request.path.endswith(APPEND):
            append = pb.BidiAppendRequest.FromString(exchange.request.body)
            if append.request_id.request_id.encode() in run.request.body:
                yield append.data_binary or bytes.fromhex(append.data)
