"""Replies that a test writes in place of a cassette. A kit says each one on the wire that the client speaks.

A request that the provider would refuse gets no reply, so that a script cannot hide a broken history. Every marked
test loads this module, so the kits load only when a reply is made.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from msgspec.structs import replace

from ocx.harness.cassette.faults import ended, silence
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse
from ocx.harness.replay.generation import as_received, wire_of
from ocx.harness.replay.injection import NotApplicable, failed_at, open_frame_ends

if TYPE_CHECKING:
    from ocx.contract.errors import AppError
    from ocx.contract.events import Finish, Usage
    from ocx.contract.request import ToolCallPart
    from ocx.harness.kit import ReceivedRequest, Script, Wire

    Call = Mapping[str, Any] | tuple[str, Mapping[str, Any] | str] | ToolCallPart


class Reply:
    """One answer of the model's: reasoning, then text, then calls.

    `error` alone is an HTTP error. With content too, it comes inside the stream after that content.
    docs/testing-agents.md lists the forms of each setting. A wrong one raises TypeError or ValueError.
    """

    def __init__(
        self,
        text: str | Sequence[str] | None = None,
        calls: "Sequence[Call] | Call | None" = None,
        reasoning: str | Sequence[str] | None = None,
        error: "int | str | tuple[int | str, str] | AppError | None" = None,
        *,
        finish: "Finish | None" = None,
        usage: "Mapping[str, int] | tuple[int, int] | Usage | None" = None,
    ) -> None:
        from ocx.harness.kit import Script
        from ocx.harness.replay import reply_settings as settings

        scripted = settings.calls_of(calls)
        self._has_content = text is not None or reasoning is not None or bool(scripted)
        if not self._has_content and error is None and finish is None:
            raise ValueError('A reply needs text, calls, reasoning or error. For an empty answer, give text="".')
        if error is not None and finish is not None:
            raise ValueError("A reply that ends in an error has no finish.")
        self._script = Script(
            settings.deltas_of(text, "text"),
            settings.deltas_of(reasoning, "reasoning"),
            scripted,
            settings.finish_of(finish, has_calls=bool(scripted)),
        )
        if usage is not None:
            self._script.input_tokens, self._script.output_tokens = settings.usage_of(usage)
        self._has_raw_arguments = any(settings.as_object("".join(call.fragments)) is None for call in scripted)
        self._failure = None if error is None else settings.failure_of(error)

    def takes(self, request: WireRequest) -> bool:
        """Whether this is a generation request of a known wire. Any other goes to the cassette."""
        return wire_of(request) is not None

    def exchange(self, request: WireRequest) -> Exchange:
        """The request, with this reply as its answer.

        Raises ValueError if the provider would refuse the request, or if its wire cannot say the reply.
        """
        asked = f"{request.method} {request.path.partition('?')[0]}"
        if (wire := wire_of(request)) is None:
            raise ValueError(f"{asked} is not a generation request of a wire that ocx knows.")
        received = as_received(request)
        if problems := _problems(wire, received):
            raise ValueError(f"The provider would refuse {asked} ({wire.name}): {'; '.join(problems)}.")
        try:
            return Exchange(request=request, response=self._response(wire, received))
        except (ValueError, NotApplicable) as error:
            raise ValueError(f"{self!r} cannot answer {asked} ({wire.name}): {error}.") from None

    def __repr__(self) -> str:
        script, failure = self._script, self._failure
        shown = {
            "text": "".join(script.text)[:40],
            "calls": [call.name for call in script.calls],
            "reasoning": "".join(script.thinking)[:40],
            "error": failure if isinstance(failure, str | None) else failure.code or failure.status,
        }
        return f"reply({', '.join(f'{name}={value!r}' for name, value in shown.items() if value)})"

    def _response(self, wire: "Wire", received: "ReceivedRequest") -> WireResponse:
        failure = self._failure
        if failure == "CONNECTION_FAILED" and not self._has_content:
            return silence("cut")
        if not (isinstance(failure, str | None) or self._has_content):
            return wire.error_response(failure)
        answer = self._answer(wire, received)
        if failure is None:
            return answer
        is_stream = bool(answer.frame_ends())
        offset = max(open_frame_ends(answer, wire), default=0) if is_stream else len(answer.body) // 2
        if isinstance(failure, str):
            return ended(answer, offset, "cut" if failure == "CONNECTION_FAILED" else "clean")
        # An unstreamed answer is sent only once it is whole, so its error has a status.
        return failed_at(offset, answer, wire, failure) if is_stream else wire.error_response(failure)

    def _answer(self, wire: "Wire", received: "ReceivedRequest") -> WireResponse:
        calls = [replace(call, id=call.id or f"call_{_serial()}") for call in self._script.calls]
        script = replace(self._script, calls=calls, serial=_serial())
        if not wire.can_encode:
            raise ValueError("its kit has no `encode`")
        if script.thinking and not wire.has_reasoning:
            raise ValueError("the wire has no reasoning")
        if script.finish not in (*wire.finishes, "tool_calls"):
            raise ValueError(f"the wire has no finish {script.finish!r}")
        answer = _encoded(wire, script, received)
        if self._has_raw_arguments:
            other = replace(script, calls=[replace(call, fragments=["{}"]) for call in calls])
            if _encoded(wire, other, received).body == answer.body:
                raise ValueError("this answer holds arguments as an object, which cannot be broken JSON")
        return answer


def _serial() -> str:
    return uuid4().hex[:24]


def _encoded(wire: "Wire", script: "Script", received: "ReceivedRequest") -> WireResponse:
    try:
        return wire.reply(script, received)
    except (TypeError, LookupError, AttributeError) as error:
        raise ValueError(f"its kit cannot read the request ({type(error).__name__}: {error})") from None


def _problems(wire: "Wire", received: "ReceivedRequest") -> list[str]:
    from ocx.harness.kit.problem import MISSHAPEN, WRONG_SHAPE, Problem

    try:
        return list(wire.reply_problems(received))
    except MISSHAPEN as error:
        return [Problem(WRONG_SHAPE, f"{type(error).__name__}: {error}")]
