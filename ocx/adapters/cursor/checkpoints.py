"""Cursor's own state after a finished turn. It serves only a request that continues exactly that turn."""

import os
from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import islice, takewhile
from typing import NamedTuple

import msgspec

from ocx.adapters.cursor.blobs import MOST_BYTES, Blobs
from ocx.contract.content import content_parts_to_text
from ocx.contract.request import ImagePart, Message, ToolCallPart, ToolResultPart
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.expiring import Expiring

_IDLE_SECONDS = 15 * 60
_MOST_CHECKPOINTS = 64


class Owner(NamedTuple):
    conversation: str
    account: str
    model: str


class Resumption(NamedTuple):
    ref: str
    state: pb.ConversationStateStructure
    blobs: Blobs
    covered: int
    """How many of the new request's messages the state holds, the checkpointed answer included."""


class _Checkpoint(NamedTuple):
    owner: Owner
    asked: int
    """The number of messages in the request that was answered."""
    prefix: bytes
    instructions: bytes
    answer: bytes
    state: bytes
    blobs: Blobs


class Transcript:
    """A request's messages, as digests."""

    def __init__(self, messages: list[Message], notices: Iterable[str] = ()) -> None:
        self.messages = messages
        said = [content_parts_to_text(each.content) for each in messages if each.role in ("system", "developer")]
        self.instructions = _digest([said, *notices])
        self.prefixes = [b""]
        for message in messages:
            self.prefixes.append(_digest([self.prefixes[-1], message.role, _meaning(message)]))

    def covered_by(self, checkpoint: _Checkpoint) -> int | None:
        """None unless these messages are the checkpoint's, then its answer, then something new."""
        asked = checkpoint.asked
        if asked >= len(self.messages) or self.prefixes[asked] != checkpoint.prefix:
            return None
        answer = [*takewhile(_is_plain_answer, islice(self.messages, asked, None))]
        text = "".join(content_parts_to_text(message.content) for message in answer)
        same = self.instructions == checkpoint.instructions and _wording(text) == checkpoint.answer
        return asked + len(answer) if same and asked + len(answer) < len(self.messages) else None


class Checkpoints:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._held = Expiring[str, _Checkpoint](clock, _IDLE_SECONDS, _MOST_CHECKPOINTS, MOST_BYTES)

    def find(self, owner: Owner, transcript: Transcript, ref: str | None) -> Resumption | None:
        """The checkpoint that `ref` names or, without one, the owner's only checkpoint that fits."""
        matches = [
            (key, checkpoint, covered)
            for key, checkpoint in self._held.items()
            if ref in (None, key) and checkpoint.owner == owner and (covered := transcript.covered_by(checkpoint))
        ]
        if len(matches) != 1:
            return None
        [(key, checkpoint, covered)] = matches
        self._held.get(key)
        return Resumption(key, pb.ConversationStateStructure.FromString(checkpoint.state), checkpoint.blobs, covered)

    def keep(
        self, owner: Owner, transcript: Transcript, answer: str, state: pb.ConversationStateStructure, blobs: Blobs
    ) -> str | None:
        """Store a state, and give its ref. One with no prompt, or that names a blob we lack, would lose history."""
        if not ((state.root_prompt_messages_json or state.turns) and blobs.hold_all_of(state)):
            return None
        ref, data = os.urandom(16).hex(), state.SerializeToString()
        asked, prefix = len(transcript.messages), transcript.prefixes[-1]
        checkpoint = _Checkpoint(owner, asked, prefix, transcript.instructions, _wording(answer), data, blobs)
        return ref if self._held.put(ref, checkpoint, len(data) + blobs.size) else None

    def forget(self, conversation: str, account: str, ref: str | None = None) -> None:
        """Drop one checkpoint of a conversation, or all."""
        for key, checkpoint in self._held.items():
            if ref in (None, key) and checkpoint.owner[:2] == (conversation, account):
                self._held.drop(key)


def _is_plain_answer(message: Message) -> bool:
    return message.role == "assistant" and not any(isinstance(part, ToolCallPart) for part in message.parts)


def _meaning(message: Message) -> list[object]:
    """Thinking is left out: clients drop it as a conversation ages."""
    others = (part for part in message.parts if isinstance(part, ImagePart | ToolCallPart | ToolResultPart))
    return [content_parts_to_text(message.content), *others]


def _wording(text: str) -> bytes:
    """White space is left out: clients trim an answer, and split it into parts."""
    return _digest("".join(text.split()))


def _digest(content: object) -> bytes:
    return sha256(msgspec.json.encode(content)).digest()
