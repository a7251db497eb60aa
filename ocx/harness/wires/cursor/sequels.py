"""What Cursor does after an answer and a cassette leaves out, since it depends on the client.

A client may answer a call on the stream and wait for the turn to end. It may also keep no history, and send the
server's checkpoint back in the next turn.
"""

import json
import math
from contextlib import suppress

from ocx.framing import connect
from ocx.harness.kit import Channel, DuplexStream, Unanswered, WireResponse
from ocx.harness.wires.cursor.opening import Opening
from ocx.harness.wires.cursor.protocol import any_reply, server_frames, update
from ocx.harness.wires.cursor.rewriting import rewritten
from ocx.protos.cursor import agent_pb2 as pb


async def end_once_answered(channel: Channel, conversation: DuplexStream, response: WireResponse) -> bool:
    """Wait as long as it takes for the result of each call, then end the turn. False if that cannot happen."""
    execs = [each.message.exec_server_message for each in server_frames(response.body)]
    calls = [each for each in execs if each.HasField("mcp")]
    if not calls or response.complete_at is None:
        return False
    conversation.patience = math.inf
    with suppress(Unanswered):
        for call in calls:
            await conversation.expect(any_reply(call.id))
            completed = {"call_id": call.mcp.tool_call_id, "tool_call": {"mcp_tool_call": {"args": call.mcp}}}
            await channel.write(update(tool_call_completed=completed))
        await channel.write(update(turn_ended={}) + connect.encode_end())
        return True
    return False


async def with_history(response: WireResponse, opening: Opening) -> WireResponse:
    """Where a finished turn's checkpoints name no blob, make them hold the conversation, as Cursor's do."""
    messages = [each.message for each in server_frames(response.body)]
    states = [each.conversation_checkpoint_update for each in messages if _is_checkpoint(each)]
    ended = any(each.interaction_update.HasField("turn_ended") for each in messages)
    if not (ended and states) or any(state.root_prompt_messages_json or state.turns for state in states):
        return response
    question = opening.request.action.user_message_action.user_message.text
    answer = "".join(each.interaction_update.text_delta.text for each in messages)
    said = (("user", question), ("assistant", answer))
    roots = [{"role": role, "content": [{"type": "text", "text": text}]} for role, text in said if text]
    refs = await opening.store(json.dumps(root).encode() for root in roots)

    def fill(message: pb.AgentServerMessage) -> bool:
        if _is_checkpoint(message):
            state, sent = message.conversation_checkpoint_update, opening.request.conversation_state
            state.root_prompt_messages_json.extend([*sent.root_prompt_messages_json, *refs])
            state.turns.extend(sent.turns)
        return _is_checkpoint(message)

    return rewritten(response, fill)


def _is_checkpoint(message: pb.AgentServerMessage) -> bool:
    return message.HasField("conversation_checkpoint_update")
