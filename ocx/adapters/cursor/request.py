"""Building a run request: the whole history, or a checkpoint and whatever it does not cover."""

from itertools import takewhile

import msgspec

from ocx.adapters.cursor import images, roots
from ocx.adapters.cursor.blobs import Blobs
from ocx.adapters.cursor.catalog import Catalog
from ocx.adapters.cursor.checkpoints import Resumption
from ocx.adapters.cursor.history_blobs import Replay, user_message
from ocx.adapters.cursor.models import Model
from ocx.contract.content import content_parts_to_text
from ocx.contract.request import ImagePart, Message, Request, ToolResultPart
from ocx.protos.cursor import agent_pb2 as pb
from ocx.translate.history import Entry, Round, instruction_text, repair

_GENERIC_PROMPT = "You are a helpful assistant."
_CONTINUE = "Continue from the tool results above."
_CHARS_A_TOKEN = 4


class Setting(msgspec.Struct, frozen=True):
    """What stays the same through the attempts of one turn."""

    request: Request
    model: Model
    catalog: Catalog
    time_zone: str = "UTC"
    native_tools: bool = False
    """Whether Cursor may offer its own tools when we advertise none."""


class Run(msgspec.Struct, frozen=True):
    message: pb.AgentClientMessage
    blobs: Blobs
    context: pb.RequestContext
    """The answer to the server's request for the context."""
    estimated_tokens: int
    after_results: bool


def build_run(setting: Setting, conversation_id: str, resumption: Resumption | None = None) -> Run:
    request, model, catalog = setting.request, setting.model, setting.catalog
    blobs = Blobs(resumption.blobs if resumption else None)
    entries = repair(_dialogue(request, resumption.covered if resumption else 0))
    results = _trailing_results(entries)
    last = entries[-1] if entries else None
    active = None
    if isinstance(last, Message) and last.role == "user":
        entries.pop()
        pictures = images.attached([part for part in last.parts if isinstance(part, ImagePart)])
        text = content_parts_to_text([part for part in last.parts if not isinstance(part, ImagePart)])
        active = (text, pictures) if text or pictures else None
    elif results and model.reads_results_as_text:
        active = _CONTINUE, images.sendable([image for result in results for image in result.images])

    replay = Replay(entries, model, catalog.names, blobs)
    state = pb.ConversationStateStructure()
    prompt = [root for turn in replay.roots for root in turn]
    if resumption:
        state.CopyFrom(resumption.state)
        if prompt and not model.native and not _has_room(state, blobs, prompt):
            return build_run(setting, conversation_id)
    elif model.native:
        prompt = _system_roots(setting) + prompt
    else:
        prompt = roots.fit(_system_roots(setting), replay.roots, len(results))
    state.root_prompt_messages_json.extend(blobs.add(root.encode()) for root in prompt)
    state.turns.extend(replay.turn_ids())

    run = pb.AgentRunRequest(
        conversation_state=state,
        conversation_id=conversation_id,
        model_details=model.details,
        requested_model=model.requested,
    )
    context = pb.RequestContext(env=pb.RequestContext.Env(time_zone=setting.time_zone))
    if active:
        message = user_message(active[0], [images.selected(image, blobs) for image in active[1]])
        run.action.user_message_action.CopyFrom(pb.UserMessageAction(user_message=message, request_context=context))
    else:
        run.action.resume_action.request_context.CopyFrom(context)
    # A tool that is only in the context cannot be called, and an empty list hides Cursor's own tools.
    context.tools.extend(catalog.definitions)
    if catalog.definitions or not setting.native_tools:
        run.mcp_tools.CopyFrom(pb.McpTools(mcp_tools=catalog.definitions))
    sent = _root_bytes(state, blobs) + run.mcp_tools.ByteSize() + len(active[0] if active else "")
    return Run(pb.AgentClientMessage(run_request=run), blobs, context, -(-sent // _CHARS_A_TOKEN), bool(results))


def _dialogue(request: Request, covered: int) -> list[Message]:
    return [
        Message("user", instruction_text(message, request.model)) if message.role == "developer" else message
        for message in request.messages[covered:]
        if message.role != "system"
    ]


def _system_roots(setting: Setting) -> list[roots.Root]:
    request = setting.request
    texts = [instruction_text(message, request.model) for message in request.messages if message.role == "system"]
    prompts = [*filter(None, texts)] or [_GENERIC_PROMPT]
    return [roots.Root("system", text) for text in (*prompts, *setting.catalog.notices)]


def _trailing_results(entries: list[Entry]) -> list[ToolResultPart]:
    """The results that end the history: those of the last round, and any orphans after it."""
    orphans = [*takewhile(lambda entry: isinstance(entry, ToolResultPart), reversed(entries))]
    before = entries[-len(orphans) - 1] if len(entries) > len(orphans) else None
    answered = [result for _, result in before.pairs] if isinstance(before, Round) else []
    return answered + [entry for entry in reversed(orphans) if isinstance(entry, ToolResultPart)]


def _root_bytes(state: pb.ConversationStateStructure, blobs: Blobs) -> int:
    return sum(len(blobs.get(blob_id) or b"") for blob_id in state.root_prompt_messages_json)


def _has_room(state: pb.ConversationStateStructure, blobs: Blobs, more: list[roots.Root]) -> bool:
    count, size = len(state.root_prompt_messages_json) + len(more), _root_bytes(state, blobs) + roots.size_of(more)
    return count <= roots.MOST_ROOTS and size <= roots.MOST_BYTES
