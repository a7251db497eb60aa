"""A conversation as Kiro's turns: user and assistant strictly alternate, none is empty, and every call is answered."""

from itertools import pairwise
from typing import Any

import msgspec

from ocx.adapters.kiro.tools import Catalog
from ocx.contract.content import content_parts_to_text, parse_data_url
from ocx.contract.errors import AppError
from ocx.contract.limits import MIB
from ocx.contract.request import ImagePart, Part, Request, TextPart, ThinkingPart, ToolCallPart, ToolResultPart
from ocx.contract.shape import Json
from ocx.translate.history import Round, instruction_text, orphan_parts, repair, system_text
from ocx.translate.names import Aliases, flat_name

_CONTINUE = "Continue."
_CARRIER = "The tool results are attached."
_RESUBMIT = (
    "No answer has reached the user yet. If your reply is finished, submit it unchanged through the completion tool. "
    "If you are blocked on something that only the user can give, send that question through it. Otherwise make your "
    "next real tool call. Write no more progress notes."
)
_FORMATS = {"png": "png", "jpeg": "jpeg", "jpg": "jpeg", "gif": "gif", "webp": "webp"}
_IMAGES_A_TURN, _IMAGES, _IMAGE_CHARS = 20, 100, 18 * MIB
_LEFT_OUT = "[An image was left out.]"


class Side(msgspec.Struct):
    """One turn. A user's has images and results; an assistant's has uses and reasoning."""

    is_user: bool
    texts: list[str] = []
    images: list[Json] = []
    results: list[Json] = []
    uses: list[Json] = []
    reasoning: Json | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts) or (_CARRIER if self.results else "")

    def as_json(self, model: str, origin: str, tools: list[Json]) -> Json:
        if not self.is_user:
            fields = _present({"toolUses": self.uses, "reasoningContent": self.reasoning})
            return {"assistantResponseMessage": {"content": self.text, **fields}}
        context = _present({"tools": tools, "toolResults": self.results})
        fields = _present({"images": self.images, "userInputMessageContext": context})
        return {"userInputMessage": {"content": self.text, "modelId": model, "origin": origin, **fields}}


def is_delivered(request: Request) -> bool:
    """Whether the history ends in a final answer. Sent again, it would reopen the finished task."""
    last = request.messages[-1]
    spoken = [part for part in last.parts if not isinstance(part, ThinkingPart)]
    ending = spoken[-1] if spoken and last.role == "assistant" else None
    return isinstance(ending, TextPart) and ending.phase == "final_answer"


def sides_of(request: Request, model: str, catalog: Catalog, thinking: str, said: str | None = None) -> list[Side]:
    """`said` is the first attempt's text, when this is the request that asks for the answer to be submitted."""
    sides = _merged(request, model, catalog)
    asked = bool(sides and sides[-1].is_user and not sides[-1].results and request.messages[-1].role != "tool")
    if not sides or not sides[0].is_user:
        sides.insert(0, Side(True, [_CONTINUE]))
    if not sides[-1].is_user:
        sides.append(Side(True, [_CONTINUE]))
    if said is not None:
        # An empty assistant turn is a 400, so with no text the instruction joins the user's own turn.
        sides += [Side(False, [said]), Side(True)] if said.strip() else []
        sides[-1].texts.append(_RESUBMIT)
    elif thinking and asked:
        sides[-1].texts.insert(0, thinking)
    sides[0].texts[:0] = filter(None, (system_text(request.messages, model), catalog.notice))
    _cap_images(sides)
    check(sides)
    return sides


def check(sides: list[Side]) -> None:
    """What Kiro would answer with a bare `Improperly formed request` fails here, with its cause."""
    ids = [use["toolUseId"] for side in sides for use in side.uses]
    pairs = list(pairwise([Side(False), *sides]))
    problems = {
        "roles do not alternate": any(a.is_user == b.is_user for a, b in pairs) or not sides[-1].is_user,
        "a turn is empty": not all(side.text.strip() or side.images or side.uses for side in sides),
        "a call id is used twice": len(set(ids)) < len(ids),
        "calls and results do not pair": any(_ids(a.uses) != _ids(b.results) for a, b in pairs),
    }
    if found := [problem for problem, holds in problems.items() if holds]:
        raise AppError("INVALID_REQUEST", f"The conversation cannot be sent to Kiro: {', and '.join(found)}.")


def _merged(request: Request, model: str, catalog: Catalog) -> list[Side]:
    sides: list[Side] = []
    ids = Aliases()

    def add(is_user: bool, parts: list[Part], *, calls: bool = False) -> Side:
        side = _side(is_user, parts)
        if not (side.texts or side.images or calls):
            return side
        if not sides or sides[-1].is_user != is_user:
            sides.append(Side(is_user))
        last = sides[-1]
        last.texts += side.texts
        last.images += side.images
        last.reasoning = side.reasoning or last.reasoning
        return last

    for entry in repair(request.messages):
        if isinstance(entry, ToolResultPart):
            add(True, orphan_parts(entry))
        elif isinstance(entry, Round) and not catalog.entries:
            # Kiro refuses tool uses when no tool is offered.
            add(False, [_as_text(part) if isinstance(part, ToolCallPart) else part for part in entry.parts])
            add(True, [part for _, result in entry.pairs for part in _result_as_text(result)])
        elif isinstance(entry, Round):
            asking = add(False, entry.parts, calls=True)
            answering = add(True, [image for _, result in entry.pairs for image in result.images], calls=True)
            for call, result in entry.pairs:
                use = {"toolUseId": ids.claim(call.id), "name": catalog.names.wire(call), "input": call.arguments}
                asking.uses.append(use)
                answering.results.append(_result(use["toolUseId"], result))
        elif entry.role in ("system", "developer"):
            text: list[Part] = [TextPart(instruction_text(entry, model))] if entry.role == "developer" else []
            add(True, [*text, *(part for part in entry.parts if isinstance(part, ImagePart))])
        else:
            add(entry.role == "user", entry.parts)
    return sides


def _as_text(call: ToolCallPart) -> TextPart:
    return TextPart(f"[Tool call {call.id}]\n{flat_name(call)} {msgspec.json.encode(call.arguments).decode()}")


def _result_as_text(result: ToolResultPart) -> list[Part]:
    return [*orphan_parts(result), TextPart("[The call failed.]" if result.is_error else "")]


def _side(is_user: bool, parts: list[Part]) -> Side:
    side, unsigned = Side(is_user), ""
    for part in parts:
        if isinstance(part, TextPart) and part.text.strip():
            side.texts.append(part.text)
        elif isinstance(part, ThinkingPart):
            # Each goes back in the field that it came in: the other is a 400.
            if part.signature:
                # A signature that came after the text or a call is a part of its own, apart from what it signs.
                side.reasoning = {"reasoningText": {"text": part.text or unsigned, "signature": part.signature}}
            elif part.redacted:
                side.reasoning = {"redactedContent": part.redacted}
            unsigned = "" if part.signature else unsigned + part.text
        elif isinstance(part, ImagePart):
            inline = parse_data_url(part.url)
            if inline is None or not is_user:
                side.texts.append(_LEFT_OUT)
            elif kind := _FORMATS.get(inline.media_type.lower().removeprefix("image/")):
                side.images.append({"format": kind, "source": {"bytes": inline.base64}})
            else:
                raise AppError("UNSUPPORTED", "Kiro takes only PNG, JPEG, GIF and WebP images.")
    return side


def _result(use_id: object, result: ToolResultPart) -> Json:
    text = content_parts_to_text(result.content)
    content = [{"text": text if text.strip() else "(no output)"}]
    return {"toolUseId": use_id, "status": "error" if result.is_error else "success", "content": content}


def _cap_images(sides: list[Side]) -> None:
    """The newest stay."""
    count = chars = 0
    for side in reversed(sides):
        kept = 0
        for image in reversed(side.images[-_IMAGES_A_TURN:]):
            count, chars = count + 1, chars + len(image["source"]["bytes"])
            kept += count <= _IMAGES and chars <= _IMAGE_CHARS
        if dropped := len(side.images) - kept:
            del side.images[:dropped]
            side.texts.append(_LEFT_OUT)


def _ids(entries: list[Json]) -> list[str]:
    return [entry["toolUseId"] for entry in entries]


def _present(fields: dict[str, Any]) -> Json:
    return {name: value for name, value in fields.items() if value}
