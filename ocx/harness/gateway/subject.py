"""A gateway as a black box: ocx is both its client and its provider.

Gateways put a failing provider on cooldown, and the suite makes the provider fail all the time. So an error that
the provider never heard of is believed only if a plain turn works just then. If none does, the open trials run
again once the gateway has recovered.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import cached_property

import httpx
import msgspec
from msgspec.structs import replace

from ocx.contract.errors import AppError
from ocx.contract.events import Error, Event
from ocx.contract.request import Request
from ocx.harness.cassette.model import Cassette
from ocx.harness.gateway import first_turn
from ocx.harness.gateway.cassettes import Adaptation
from ocx.harness.gateway.client import Answer, call_front
from ocx.harness.gateway.fronts import FRONTS
from ocx.harness.gateway.fronts.base import Unsayable
from ocx.harness.gateway.options import GatewayOptions
from ocx.harness.gateway.process import GatewayProcess
from ocx.harness.gateway.router import Router, marked
from ocx.harness.kit import ReceivedRequest, Wire
from ocx.harness.kit.violation import Violation
from ocx.harness.reports import repro
from ocx.harness.subjects.base import Subject, SubjectBroke, SubjectPaused
from ocx.harness.subjects.protocol import PROTOCOL_VERSION, Command, Hello, Reply
from ocx.harness.trial import symptoms
from ocx.harness.trial.host import Host, NotApplicable, RunStopped
from ocx.harness.trial.keys import ECHO, new_key, shown_before
from ocx.harness.trial.outcome import FrontCall, Trial
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for

_FEATURES = [
    "tools",
    "toolHistory",
    "toolChoice",
    "reasoning",
    "vision",
    "structuredOutput",
    "assistantPrefill",
    "settings",
]
# Any error will do, a gateway may retry before output, and it may lay out an answer as it likes.
_ITS_OWN_CHOICE = {"wrong-error", "wrong-advice", "wrong-retries", "wrong-layout", "slow-to-end", "quotes-provider"}
_TELLING_KEY = 12
_RECOVERY_SECONDS = 60
_checking: ContextVar[bool] = ContextVar("checking", default=False)
"""Set during a plain turn that checks the gateway itself."""


class Gateway(Subject, Host):
    is_gateway = True

    def __init__(self, options: GatewayOptions, wire: Wire, plain: Cassette, whole: Cassette | None) -> None:
        """`plain` and `whole` are a healthy answer, streamed and not."""
        super().__init__()
        self._options, self._wire, self._plain, self._whole = options, wire, plain, whole
        self._upstream_key = new_key(wire)
        self._client_key = options.key or new_key(wire)
        model = options.model or wire.model
        front = FRONTS[options.front]
        self._adaptation = Adaptation(
            front, wire_for(front.name), model, model, self._upstream_key, options.timeout, wire
        )
        self._router = Router(wire, options.upstream_host, options.upstream_port)
        self._process = GatewayProcess(options.command, self.log, self._break) if options.command else None
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._client = httpx.AsyncClient(timeout=None, limits=limits, trust_env=False)
        self._calls: dict[int, asyncio.Task[None]] = {}
        self._broken: SubjectBroke | None = SubjectBroke("the gateway has not been started")
        self._changing = asyncio.Lock()
        self._recovery_left: float = _RECOVERY_SECONDS
        self._has_key = True

    # As a subject.

    async def start(self) -> None:
        if _checking.get():
            return
        async with self._changing:
            if self._broken:
                await (self._recover() if self.fixed_key else self._meet())
                self._broken = None

    def send(self, command: Command) -> None:
        if command.op == "cancel":
            if (call := self._calls.pop(command.id, None)) and call.cancel():
                self._reply(command, [Error.of(AppError("CANCELLED"))])
        elif self._broken and not _checking.get():
            self.listeners[command.id](self._broken)
        else:
            self._calls[command.id] = call = asyncio.create_task(self._call(command))
            call.add_done_callback(lambda _: self._calls.pop(command.id, None))

    async def stop(self, *, politely: bool = True) -> None:
        async with self._changing:
            self._break(SubjectBroke("the gateway was stopped"))
            if self._process:
                await self._process.stop(politely=politely)

    # As the host of its trials.

    def adapt(self, cassette: Cassette) -> Cassette:
        if cassette.key not in (None, self._adaptation.key):
            raise NotApplicable("it needs a key of its own")
        return self._adaptation.of(cassette)

    @asynccontextmanager
    async def serve(self, trial: Trial, *, listens: bool) -> AsyncIterator[str]:
        """The address names the trial to `send`, and is never given to the gateway."""
        async with self._router.routing(trial) as mark:
            yield f"http://{mark}"

    def review(self, trial: Trial, violations: Iterable[Violation]) -> list[Violation]:
        # What the provider itself did wrong is not the fault of a gateway that only passes it on.
        passed_on = all(outcome.front and outcome.front.passed_on and not outcome.trouble for outcome in trial.outcomes)
        excused = ("wrong-answer", "contract") if passed_on else ()
        kept = [each for each in violations if each.symptom not in _ITS_OWN_CHOICE and each.harm not in excused]
        # A later turn holds an earlier answer, which may make it a request that the front's own provider refuses.
        calls = [outcome.front for outcome in trial.outcomes[1:] if outcome.front]
        received = (ReceivedRequest("POST", call.path, call.headers, call.body) for call in calls)
        problems = (problem for each in received for problem in self._adaptation.front_wire.problems(each))
        not_its_own = {symptoms.REQUEST_REFUSED.about(getattr(each, "check", each)).summary for each in problems}
        if not (self._has_key or self._process):
            not_its_own.add(symptoms.INPUT_LOST.about("the API key").summary)
        return [each for each in kept if each.summary not in not_its_own]

    def leaks(self, trial: Trial) -> list[Violation]:
        if not self._has_key or len(trial.key) < _TELLING_KEY:
            return []
        places = {} if trial.key.encode() in trial.cassette.response.body else {"the log": self._logged_before_the_key}
        if trial.key != self._client_key:
            answers = b"\n".join(outcome.front.answer for outcome in trial.outcomes if outcome.front)
            places["what the gateway sends to its client"] = shown_before(trial.key, answers.decode(errors="replace"))
        return [
            symptoms.KEY_LEAKED.about(where)(where, "no part of the provider's key", f"it after {before!r}")
            for where, before in places.items()
            if before is not None
        ]

    @cached_property
    def _logged_before_the_key(self) -> str | None:
        """With one key for the run, only the words before it tell an echo in the log from a leak."""
        key = self._adaptation.key
        return shown_before(key, re.sub(re.escape(ECHO + key[:3]) + r"\S*", "", self.log.read(0, len(self.log))))

    def secrets(self) -> list[str]:
        given = (
            self._options.key,
            self.fixed_key if self.fixed_key not in (self._upstream_key, self._client_key) else None,
        )
        return [key for key in given if key and len(key) >= _TELLING_KEY]

    # Calls.

    @property
    def _url(self) -> str:
        base = f"http://127.0.0.1:{self._process.port}/v1" if self._process else self._options.url
        return f"{base}{self._adaptation.front.path}"

    async def _call(self, command: Command) -> None:
        mark = (command.config or {})["baseUrl"].split("/")[2]
        trial, request = self._router.trials[mark], msgspec.convert(command.request, Request)
        request = request if self.one_at_a_time else marked(request, mark)
        try:
            answer = await self._ask(trial, request)
            if _is_unheard(trial, answer) and not _checking.get():
                if (await self._plain_turn()).last.error:
                    return self._break(SubjectPaused("the gateway stopped serving plain turns"))
                answer = await self._ask(trial, request)
        except Unsayable as error:
            return self._reply(command, [Error.of(AppError("UNSUPPORTED", str(error)))])
        *output, end = answer.events
        if _is_unheard(trial, answer) and 400 <= answer.status < 500 and isinstance(end, Error):
            end = replace(end, code="UNSUPPORTED")
        return self._reply(command, [*output, end])

    async def _ask(self, trial: Trial, request: Request) -> Answer:
        adaptation = self._adaptation
        sent = adaptation.received(request, self._client_key)
        headers = sent.headers | {"content-type": "application/json", "accept-encoding": "identity"}
        shown = headers | self._options.extra_headers(repro.URL, self._upstream_key)
        headers |= self._options.extra_headers(self._router.server.url, self._upstream_key)
        asked = adaptation.front_wire.read_request(sent) or request
        trial.last.front = call = FrontCall(
            sent.path, shown, sent.body, replace(asked, model=adaptation.upstream_model)
        )
        same_wire = isinstance(self._wire, type(adaptation.front_wire))
        answer = await call_front(self._client, adaptation.front, self._url, headers, call, trial, same_wire=same_wire)
        if answer.broken and self._process:
            await self._process.notice_exit(0.05)
        return answer

    def _reply(self, command: Command, events: list[Event]) -> None:
        self._calls.pop(command.id, None)
        for event in events:
            self.deliver(Reply(command.id, event))
        self.deliver(Reply(command.id, end=True))

    def _break(self, problem: SubjectBroke) -> None:
        self._broken = self._broken or problem
        for call in self._calls.values():
            call.cancel()
        for listener in list(self.listeners.values()):
            listener(problem)

    # Checking the gateway itself.

    async def _plain_turn(self, cassette: Cassette | None = None) -> Trial:
        token = _checking.set(True)
        try:
            return await run_trial(self, self._wire, self._adaptation.of(cassette or self._plain))
        finally:
            _checking.reset(token)

    async def _launch(self) -> None:
        if self._process:
            await self._process.start(
                {
                    "OCX_UPSTREAM_URL": self._router.server.url,
                    "OCX_UPSTREAM_KEY": self._upstream_key,
                    "OCX_UPSTREAM_WIRE": self._wire.name,
                    "OCX_CLIENT_KEY": self._client_key,
                }
            )

    async def _meet(self) -> None:
        """Start the gateway, and learn its key, its model and its habits from plain turns. Raises `RunStopped`."""
        try:
            await self._router.server.__aenter__()
            await self._launch()
        except OSError as error:
            raise RunStopped(f"ocx cannot listen on --upstream-port {self._options.upstream_port}: {error}") from None
        except SubjectBroke as error:
            raise RunStopped(f"Could not start: {error}.{first_turn.log_of(self.log)}") from None
        wire, adaptation = self._wire, self._adaptation
        trial = await self._plain_turn()
        for received in trial.player.requests[:1]:
            key = first_turn.credential_in(wire, received, [self._upstream_key, self._client_key])
            # A gateway that was told our key must send that one.
            adaptation.key = key if key and (key == self._client_key or not self._process) else self._upstream_key
            self._has_key, self.one_at_a_time = key == adaptation.key, not self._router.has_seen_a_mark
            adaptation.upstream_model = first_turn.model_in(trial) or adaptation.upstream_model
            trial = await self._plain_turn()
        if trial.player.invalid:
            adaptation.needs_limit = True
            trial = await self._plain_turn()
        if not _went_well(trial):
            raise RunStopped(f"A plain turn through the gateway failed, so no case was run.\n{self._explain(trial)}")
        lacks = ["listModels", "validateConfig", "timeouts.read"]
        lacks += [] if self._options.timeout else ["timeouts.connect", "timeouts.idle"]
        # The unstreamed cases are for a gateway that asks its provider for a whole answer too.
        if self._whole and first_turn.is_streamed(await self._plain_turn(self._whole)):
            lacks.append("unstreamed")
        name = f"gateway ({adaptation.front.name} to {wire.name})"
        self.hello = Hello(PROTOCOL_VERSION, name, "", [wire.name], _FEATURES, lacks)
        self.fixed_key = adaptation.key

    async def _recover(self) -> None:
        """Wait for a cooldown to end, or start the gateway again if that is quicker. Raises `RunStopped`."""
        began, process = time.monotonic(), self._process
        exited = bool(process and not process.is_running)
        while self._recovery_left > 0:
            if process and (not process.is_running or time.monotonic() - began >= process.start_seconds):
                try:
                    await self._launch()
                except SubjectBroke as error:
                    raise RunStopped(f"Could not start again: {error}.{first_turn.log_of(self.log)}") from None
            tried = time.monotonic()
            if _went_well(trial := await self._plain_turn()):
                self._recovery_left -= 0 if exited else time.monotonic() - began
                return
            await asyncio.sleep(0.2)
            if tried - began > self._recovery_left:
                break
        else:
            trial = await self._plain_turn()
        self._recovery_left = 0
        raise RunStopped(
            f"The gateway has spent {_RECOVERY_SECONDS} s not serving a plain turn, so the run is stopped. "
            f"If it puts a failing provider on cooldown, turn that off.\n{self._explain(trial)}"
        )

    def _explain(self, trial: Trial) -> str:
        return first_turn.what_went_wrong(trial, self._router, self.log, self._url)


def _went_well(trial: Trial) -> bool:
    return bool(trial.player.requests) and not (trial.last.trouble or trial.last.error or trial.player.invalid)


def _is_unheard(trial: Trial, answer: Answer) -> bool:
    """Whether the gateway failed the call without asking its provider."""
    return isinstance(answer.events[-1], Error) and not trial.requests_of(trial.player.step)
