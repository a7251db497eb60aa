"""A cassette as a gateway can play it.

A gateway has one model and one key, and takes only what its front's wire can say. It owes its client the answer,
and a failure as a failure. It owes nobody our ids, our layout, or the very request that our own adapters send.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from ocx.contract.request import Reasoning, Request
from ocx.harness.cassette.model import Cassette, Exchange, Expect, Must, Step
from ocx.harness.gateway.fronts import Front
from ocx.harness.gateway.fronts.base import Unsayable
from ocx.harness.gateway.router import MARK, marked
from ocx.harness.kit import ReceivedRequest, Wire
from ocx.harness.trial.check_events import expected_codes
from ocx.harness.trial.host import NotApplicable

_SIGNATURE_LENGTH = 16
_LIMIT = 32_000


@dataclass
class Adaptation:
    front: Front
    front_wire: Wire
    model: str
    """What the client asks for."""
    upstream_model: str
    key: str
    timeout: float | None
    wire: Wire
    """The provider's."""
    needs_limit: bool = False
    """Whether the gateway leaves it to its client to give the token limit that the provider requires."""

    def of(self, cassette: Cassette) -> Cassette:
        """Raises `NotApplicable`."""
        if any(step.op != "generate" for step in cassette.steps) or all(each.optional for each in cassette.exchanges):
            raise NotApplicable("it is about a call or a refusal that only an adapter has")
        if cassette.config.keys() - {"timeouts"}:
            raise NotApplicable("it needs a config of its own")
        if sum(not each.optional for each in cassette.exchanges) > len(cassette.steps):
            raise NotApplicable("it is about a second request that a gateway need not make")
        config: dict[str, Any] = {}
        if timeouts := cassette.config.get("timeouts"):
            if not (
                self.timeout and "TIMEOUT" in expected_codes(cassette.expect) and timeouts.keys() <= {"connect", "idle"}
            ):
                raise NotApplicable("it is about a deadline that a gateway does not have")
            config["timeouts"] = dict.fromkeys(timeouts, self.timeout)
        exchanges = [self._exchange(cassette, each) for each in cassette.exchanges]
        reasons = any(each.must for each in exchanges) or any(step.expect.reasoning for step in cassette.steps)
        steps = [self._step(step, reasons=reasons and self.front.carries_signatures) for step in cassette.steps]
        self._check(request := msgspec.convert(steps[0].request, Request))
        optional = _may_conflict(request) or (
            reasons and self.front.carries_signatures and not self.wire.owner_sends_reasoning
        )
        level = "recommended" if optional else cassette.level
        return replace(cassette, level=level, key=self.key, config=config, steps=steps, exchanges=exchanges)

    def received(self, request: Request, key: str = "key") -> ReceivedRequest:
        """The request as the gateway gets it. Raises `Unsayable`."""
        body = msgspec.json.encode(self.front.body(request))
        return ReceivedRequest("POST", f"/v1{self.front.path}", self.front.headers(key), body)

    def _check(self, request: Request) -> None:
        """A gateway need not mend a request that its front's own provider would refuse."""
        try:
            received = self.received(marked(request, f"ocx-case-{'0' * 12}"))
        except Unsayable:
            raise NotApplicable("the front's wire cannot say this request") from None
        if any(self.front_wire.problems(received)) or not MARK.search(received.body):
            raise NotApplicable("no client could send this request on the front's wire")

    def _step(self, step: Step, *, reasons: bool) -> Step:
        request = {**(step.request or {}), "model": self.model}
        if reasons:  # Some gateways show reasoning only to a client that asks for it.
            request.setdefault("reasoning", msgspec.to_builtins(Reasoning("low")))
        if self.needs_limit:
            request.setdefault("maxTokens", _LIMIT)
        return replace(step, request=request, expect=self._expect(step.expect))

    def _expect(self, expect: Expect) -> Expect:
        finishes = [expect.finish] if isinstance(expect.finish, str) else list(expect.finish or ())
        if "incomplete" in finishes:
            finishes = ["incomplete", "length", "content_filter"]
        return Expect(
            expect.text,
            expect.reasoning if self.front.carries_signatures else None,
            [replace(call, id=None) for call in expect.calls],
            finish=finishes[0] if len(finishes) == 1 else finishes or None,
            usage=None if expect.error is not None or (expect.usage or {}).get("estimated") else expect.usage,
            error=expect.error,
        )

    def _exchange(self, cassette: Cassette, exchange: Exchange) -> Exchange:
        path, model = exchange.request.path, (cassette.steps[0].request or {}).get("model", "")
        if model and f"/{self.upstream_model}:" not in path:
            path = path.replace(f"/{model}:", f"/{quote(self.upstream_model)}:")
        signatures = list(dict.fromkeys(_signatures(cassette, exchange))) if self.front.carries_signatures else []
        must = Must(contains=signatures) if signatures else None
        return replace(exchange, request=replace(exchange.request, path=path), must=must)


def _may_conflict(request: Request) -> bool:
    """Whether the client chose settings that some providers refuse, and that a gateway can mend only by changing them.

    If it passes them on, its client gets the provider's own 400, which is as good as a refusal by the gateway.
    """
    thinks = request.effort not in (None, "none")
    return (
        (request.temperature or 0) > 1
        or any(not each.strip() for each in request.stop or ())
        or (thinks and (request.temperature is not None or (request.max_tokens or _LIMIT) < _LIMIT))
        or (not request.tools and (request.tool_choice, request.parallel_tool_calls) != (None, None))
    )


def _signatures(cassette: Cassette, exchange: Exchange) -> Iterator[str]:
    """The opaque values that the provider gave in earlier steps, and needs back in this exchange."""
    if exchange.optional or not cassette.steps[exchange.step].continues:
        return
    earlier = [each for each in cassette.exchanges if each.step < exchange.step]
    given = b"".join(each.response.body for each in earlier)
    parts = [part for step in cassette.steps[: exchange.step] for part in step.expect.parts or ()]
    must = exchange.must or Must()
    for value in (*_signed(parts), *_signed(must.json), *must.contains):
        if len(value) >= _SIGNATURE_LENGTH and " " not in value and not value.islower() and value.encode() in given:
            yield value


def _signed(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, str) and (key in ("redacted", "data") or "signature" in key.lower()):
        yield value
    elif isinstance(value, dict):
        yield from (text for name, inner in value.items() for text in _signed(inner, name))
    elif isinstance(value, list):
        yield from (text for inner in value for text in _signed(inner))
