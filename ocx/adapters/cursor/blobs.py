"""The content that one run's state names by id. A run or a checkpoint owns its blobs, so none expires under it."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from google.protobuf.message import DecodeError, Message

from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES, MIB
from ocx.protos.cursor import agent_pb2 as pb

MOST_BLOBS = 4096
MOST_BYTES = 64 * MIB
"""What the server may store in one run. One blob is bounded by its frame."""
_MOST_SERVED_BYTES = 4 * MOST_BYTES
_ID_BYTES = 32


class Blobs:
    def __init__(self, inherited: "Blobs | None" = None) -> None:
        self._data: dict[bytes, bytes] = dict(inherited._data) if inherited else {}
        self._stored = self._stored_bytes = self._served_bytes = 0

    @property
    def size(self) -> int:
        return sum(len(data) + _ID_BYTES for data in self._data.values())

    def get(self, blob_id: bytes) -> bytes | None:
        return self._data.get(blob_id)

    def serve(self, blob_id: bytes) -> bytes | None:
        """Like `get`, for the server. Each answer is a copy, so one that asks without end is stopped."""
        data = self.get(blob_id)
        self._served_bytes += len(data or b"")
        if self._served_bytes > _MOST_SERVED_BYTES:
            raise AppError("PROTOCOL_ERROR", f"The run fetched more than {_MOST_SERVED_BYTES // MIB} MiB of blobs.")
        return data

    def add(self, content: bytes | Message) -> bytes:
        """Hold content of ours, and give its id."""
        data = content if isinstance(content, bytes) else content.SerializeToString(deterministic=True)
        if len(data) > FRAME_BYTES:
            raise AppError("CONTEXT_LENGTH_EXCEEDED", f"A message passes Cursor's limit of {FRAME_BYTES // MIB} MiB.")
        blob_id = sha256(data).digest()
        self._data[blob_id] = data
        return blob_id

    def store(self, blob_id: bytes, data: bytes) -> bool:
        """Hold the server's content under the server's id, and say whether there was room."""
        if self._data.get(blob_id) != data:
            size = len(blob_id) + len(data)
            if self._stored == MOST_BLOBS or self._stored_bytes + size > MOST_BYTES:
                return False
            self._stored += 1
            self._stored_bytes += size
            self._data[blob_id] = data
        return True

    def hold_all_of(self, state: pb.ConversationStateStructure) -> bool:
        return all(blob_id in self._data for blob_id in self._named_by(state))

    def _named_by(self, state: pb.ConversationStateStructure) -> Iterator[bytes]:
        yield from state.root_prompt_messages_json
        for turn_id in state.turns:
            yield turn_id
            with suppress(DecodeError):
                turn = pb.ConversationTurnStructure.FromString(self._data[turn_id]).agent_conversation_turn
                yield from filter(None, (turn.user_message, *turn.steps))
        yield from (*state.todos, *state.summary_archives)
        yield from (entry.value for entry in (*state.file_states, *state.subagent_state_refs))
        yield from filter(None, (state.summary, state.plan, state.summary_archive))
        for file in state.file_states_v2.values():
            yield from filter(None, (file.content, file.initial_content))
        for subagent in state.subagent_states.values():
            yield from self._named_by(subagent.conversation_state)
