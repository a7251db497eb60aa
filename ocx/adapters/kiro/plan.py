"""One turn's requests: the first, and at most one more that asks the model to submit its answer."""

from uuid import uuid4

from ocx.adapters.kiro import usage
from ocx.adapters.kiro.account import Account
from ocx.adapters.kiro.completion import conclude
from ocx.adapters.kiro.conversation import sides_of
from ocx.adapters.kiro.models import effort_of, has_cache, wire_model
from ocx.adapters.kiro.reader import CONVERSATION_ID, KiroReader, Mode
from ocx.adapters.kiro.tools import Catalog
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.events import Usage
from ocx.contract.request import Request
from ocx.contract.shape import Json

_STATE_KEY = "kiroConversation"


class Plan:
    def __init__(self, request: Request, config: ProviderConfig) -> None:
        lacking = {
            "responseFormat": request.response_format,
            "serviceTier": request.service_tier not in (None, "auto", "default"),
            "stop": request.stop,
        }
        if asked := [name for name, value in lacking.items() if value]:
            raise AppError("UNSUPPORTED", f"Kiro has no field for {' or '.join(asked)}.")
        self._request = request
        self._model = wire_model(request.model)
        self._catalog = Catalog(request, self._model)
        self._effort = effort_of(request, self._model, config)
        given = str((request.state or {}).get(_STATE_KEY, ""))
        self._conversation = given if CONVERSATION_ID.fullmatch(given) and not request.purpose else str(uuid4())
        self._sides = sides_of(request, self._model, self._catalog, self._effort.instructions)
        self._replays_reasoning = True
        self._spent: Usage | None = None
        self.mode: Mode = "required" if self._catalog.entries else "disabled"

    def body(self, account: Account) -> Json:
        """The next request."""
        current = self._sides[-1].as_json(self._model, account.origin, self._catalog.entries)
        if has_cache(self._model):
            current["userInputMessage"]["cachePoint"] = {"type": "default"}
        conversation: Json = {
            "chatTriggerType": "MANUAL",
            "conversationId": self._conversation,
            "currentMessage": current,
        }
        if history := [side.as_json(self._model, account.origin, []) for side in self._sides[:-1]]:
            conversation["history"] = history
        if not account.is_ide:
            conversation |= {"agentTaskType": "vibe", "agentContinuationId": str(uuid4())}
        optional = {"profileArn": account.arn, "additionalModelRequestFields": self._effort.fields}
        return {"conversationState": conversation, **{name: value for name, value in optional.items() if value}}

    def drop_reasoning(self) -> bool:
        """Leave earlier reasoning out of this turn's requests, and say whether there was any."""
        had_any = any(side.reasoning for side in self._sides)
        self._replays_reasoning = False
        for side in self._sides:
            side.reasoning = None
        return had_any

    def charge(self, seen: KiroReader) -> None:
        """Set the turn's usage to that of its requests so far."""
        seen.turn.usage = usage.summed(self._spent, usage.of_response(seen, self._sides, self._catalog, self._model))

    def settle(self, seen: KiroReader) -> None:
        """A response has ended: end the turn, or move on to the second request."""
        self.charge(seen)
        self._conversation = seen.conversation_id or self._conversation
        state = self._request.state if self._request.purpose else {_STATE_KEY: self._conversation}
        if not conclude(seen, self._catalog.names, state):
            self._sides = sides_of(self._request, self._model, self._catalog, "", seen.text)
            self._spent, self.mode = seen.turn.usage, "fallback"
            if not self._replays_reasoning:
                self.drop_reasoning()
