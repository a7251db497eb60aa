"""A `GetChatMessage` request. What the wire has no field for is refused, never dropped."""

from collections.abc import Container
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID, uuid4

from ocx.adapters.devin import prompts
from ocx.adapters.devin.tools import BareNames, declaration
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Request
from ocx.protos.devin import chat_pb2 as pb
from ocx.runtime.turn import Access
from ocx.translate.models import output_limit
from ocx.translate.names import forced_choice
from ocx.translate.threads import thread_of

_OUTPUT_TOKENS = 8192
# A temperature of zero gives "an internal error occurred".
_COLDEST = 0.0001
_SOME_SYSTEM_TEXT = "You are a helpful assistant."


class Thread(NamedTuple):
    """The ids by which the server ties a conversation's turns together."""

    cascade: str
    trajectory: str

    @classmethod
    def of(cls, request: Request, access: Access, running: Container[str]) -> "Thread":
        """From the last turn's state, else from the caller's name for the thread. A side turn has its own."""
        state = request.state or {}
        name = thread_of(access.incoming) or request.prompt_cache_key
        ids = [state.get("cascadeId"), state.get("trajectoryId")]
        if not all(id_ and isinstance(id_, str) for id_ in ids):
            seed = sha256(repr((access.token, name)).encode()).digest()
            ids = [UUID(bytes=half, version=4) if name else uuid4() for half in (seed[:16], seed[16:])]
        cascade, trajectory = map(str, (uuid4(), uuid4()) if request.purpose else ids)
        return cls(cascade, str(uuid4()) if trajectory in running else trajectory)

    @property
    def state(self) -> dict[str, str]:
        return {"cascadeId": self.cascade, "trajectoryId": self.trajectory}


def check(request: Request) -> None:
    lacking = {"structured output": request.response_format, "stop sequences": request.stop}
    if asked := [what for what, wanted in lacking.items() if wanted]:
        raise AppError("UNSUPPORTED", f"Devin's protocol has no field for {' or '.join(asked)}.")


def build(
    request: Request, config: ProviderConfig, model: pb.ClientModelConfig, names: BareNames, thread: Thread
) -> pb.GetChatMessageRequest:
    """The whole message but its metadata."""
    uid = model.model_uid
    system, history = prompts.lower(request, names, uid)
    if model.HasField("supports_images") and not model.supports_images and any(each.images for each in history):
        raise AppError("UNSUPPORTED", "This account's catalog says that the model takes no images.")
    tools = [declaration(tool, names, uid) for tool in request.tools]
    return pb.GetChatMessageRequest(
        # Claude models refuse tools beside an empty system text.
        prompt=system or (_SOME_SYSTEM_TEXT if tools and prompts.is_claude(uid) else ""),
        chat_message_prompts=history,
        request_type=5,
        configuration=pb.CompletionConfiguration(
            num_completions=1,
            max_tokens=output_limit(config, request) or model.model_info.max_output_tokens or _OUTPUT_TOKENS,
            max_newlines=128_000,
            temperature=0.7 if request.temperature is None else max(request.temperature, _COLDEST),
            top_k=request.top_k or 40,
            top_p=1.0 if request.top_p is None else request.top_p,
        ),
        tools=tools,
        tool_choice=_tool_choice(request, names),
        cache_options={"type": 1},
        trajectory_reference={"trajectory_id": thread.trajectory, "step_index": 1, "trajectory_type": 4},
        cascade_id=thread.cascade,
        planner_mode=1,
        chat_model_uid=uid,
    )


def _tool_choice(request: Request, names: BareNames) -> dict[str, str] | None:
    if isinstance(forced := forced_choice(request), NamedTool):
        return {"tool_name": names.wire(forced)}
    return {"option_name": request.tool_choice} if request.tools and isinstance(request.tool_choice, str) else None
