"""What the rules draw on for one provider: its kit, its cassettes, and healthy samples to put faults into."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec

from ocx.contract.request import Message, Request, Tool
from ocx.harness.cassette import faults
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Expect, ExpectedCall, Provenance, Step, WireResponse
from ocx.harness.cassette.storage import load_folder
from ocx.harness.kit.script import CALLS, Script
from ocx.harness.kit.wire import Wire
from ocx.harness.subjects import features
from ocx.harness.trial.keys import new_key

_WEATHER = Tool("get_weather", "The weather in a city.", {"type": "object", "properties": {"city": {"type": "string"}}})
_TEXT = ["Hello", ", wörld ", "🙂", " Here is", " the rest", " of the", " answer."]


class Samples:
    def __init__(self, wire: Wire, own: dict[str, Cassette] | None = None, key: str | None = None) -> None:
        """`own` are a user's cassettes, which run beside the kit's. `key` is the only one of the run, if any."""
        self.wire = wire
        self.name = wire.name
        self.own = own or {}
        self.snapshots_own = False
        """Whether a baseline of the user's covers their own cassettes too."""
        self._key = key

    def key_to_echo(self, *case: object) -> str:
        """A key that is known before its case runs, so that a body can hold it."""
        return self._key or new_key(self.wire, *case)

    @cached_property
    def cassettes(self) -> dict[str, Cassette]:
        wire = self.wire
        found = (load_folder(wire.cassettes) if wire.cassettes else {}) | self.own
        return {name: wire.prepare(each) for name, each in found.items() if each.steps and wire.applies_to(each)}

    @property
    def plain(self) -> Cassette:
        """A streamed text answer, which every subject can read."""
        return self.by_shape["stream"]

    def scripted(self, script: Script, request: Request | None = None, *, stream: bool = True) -> Cassette:
        """A cassette whose bytes and expectation both come from the script."""
        request = request or Request(
            self.wire.model, [Message("user", "Say something.")], stream, tools=[_WEATHER] if script.calls else []
        )
        return Cassette(
            version=FORMAT_VERSION,
            provider=self.name,
            provenance=Provenance("authored", "the wire's encoder"),
            steps=[Step(request=msgspec.to_builtins(request), expect=self.wire.expectation(script))],
            exchanges=self.wire.exchanges(script, request),
        )

    @cached_property
    def healthy(self) -> dict[str, Cassette]:
        """Required cassettes of one request and one whole answer, under the plain config."""
        return {name: cassette for name, cassette in self.cassettes.items() if _is_healthy(cassette)}

    @cached_property
    def streams(self) -> list[Cassette]:
        return [
            each for each in self.healthy.values() if each.steps[0].op == "generate" and self.last_open_offset(each)
        ]

    @cached_property
    def by_shape(self) -> dict[str, Cassette]:
        """One healthy cassette of each shape that the provider has: `stream`, `whole`, `calls`, and each other op."""
        found: dict[str, Cassette] = {}
        if self.wire.can_encode:
            found["stream"] = self.scripted(Script(_TEXT))
            found["calls"] = self.scripted(Script(["Checking."], calls=CALLS.calls, finish="tool_calls"))
            if self.wire.has_whole_bodies:
                found["whole"] = self.scripted(Script(_TEXT), stream=False)
        for cassette in sorted(self.healthy.values(), key=lambda each: len(features.needed_by(each))):
            if shape := self._shape(cassette):
                found.setdefault(shape, cassette)
        return found

    def of(self, *shapes: str) -> Iterator[tuple[str, Cassette]]:
        """The samples of these shapes; with none, one for each op."""
        wanted = shapes or [shape for shape in self.by_shape if shape not in ("calls", "whole")]
        return ((shape, self.by_shape[shape]) for shape in wanted if shape in self.by_shape)

    def last_open_offset(self, cassette: Cassette) -> int:
        """The last frame boundary before the answer is complete; 0 if there is none."""
        response = cassette.response
        ends = (end for end in reversed(response.frame_ends()) if end < len(response.body))
        return next((end for end in ends if self.wire.cut_must_fail(response, end, clean=False)), 0)

    def midway(self, cassette: Cassette) -> int:
        """An offset with output before it, and the completion point after it."""
        ends = [end for end in cassette.response.frame_ends() if end <= self.last_open_offset(cassette)]
        return ends[len(ends) * 2 // 3] if ends else len(cassette.response.body) // 2

    def calls_sent(self, cassette: Cassette, offset: int) -> list[ExpectedCall]:
        """The calls whose arguments may be whole in the first `offset` bytes. Only our own sample tells exactly."""
        body, calls = cassette.response.body, cassette.expect.calls
        if not (self.wire.can_encode and cassette is self.by_shape["calls"]):
            return calls
        marks = [call.fragments[-1].removesuffix('"}').encode() for call in CALLS.calls]
        return [call for call, mark in zip(calls, marks, strict=True) if body.find(mark) + len(mark) <= offset]

    def refused(self, cassette: Cassette, response: WireResponse, expect: Expect) -> Cassette:
        """The cassette answered with an error, after which a subject that retries need not wait."""
        headers = {"retry-after": "0", **response.headers}
        return faults.answered_with(cassette, msgspec.structs.replace(response, headers=headers), expect)

    def _shape(self, cassette: Cassette) -> str | None:
        step = cassette.steps[0]
        if step.op != "generate":
            return step.op
        if not cassette.response.frame_ends():
            return "whole"
        if not self.last_open_offset(cassette):
            return None
        return "calls" if step.expect.calls else "stream" if step.expect.text else None


def allowed(cassettes: Sequence[Cassette], offered: frozenset[str]) -> list[Cassette]:
    return [cassette for cassette in cassettes if features.needed_by(cassette) <= offered]


def _is_healthy(cassette: Cassette) -> bool:
    exchanges = [exchange for exchange in cassette.exchanges if not exchange.optional]
    if cassette.level != "required" or cassette.config or len(cassette.steps) != 1 or len(exchanges) != 1:
        return False
    response = exchanges[0].response
    return cassette.expect.error is None and response.status == 200 and response.ending == "clean"
