"""The client's half of a run on HTTP/1.1: one BidiAppend a message, heard in the order of their numbers."""

import re

from ocx.harness.kit import DuplexStream, Problem
from ocx.protos.cursor import agent_pb2 as pb

_HEX = re.compile(r"(?:[0-9a-f]{2})*", re.IGNORECASE)


class Appends:
    """Those of one request id. They may come before its RunSSE, and overtake each other."""

    def __init__(self, conversation: DuplexStream) -> None:
        self.conversation = conversation
        self._next = 0
        self._early: dict[int, bytes] = {}

    def add(self, append: pb.BidiAppendRequest) -> Problem | None:
        """What is wrong with this append, if anything."""
        number = append.append_seqno
        if not _HEX.fullmatch(append.data):
            return Problem("the data of a BidiAppend must be an unframed AgentClientMessage in hex")
        if number < self._next or number in self._early:
            return Problem(
                "an append_seqno was already used", f"{number}; it counts from 0, and the next is {self._next}"
            )
        self._early[number] = append.data_binary or bytes.fromhex(append.data)
        while self._next in self._early:
            self.conversation.hear(self._early.pop(self._next))
            self._next += 1
        return None

    @property
    def gap(self) -> str:
        """Why messages that did arrive were never heard."""
        return f" (append_seqno {self._next} never came, and later ones wait for it)" if self._early else ""
