"""Python adapters behind the subject protocol. It reports what they do, and repairs none of it."""

import asyncio
import inspect
import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

import msgspec

from ocx import __version__
from ocx.adapters import BUILT_IN, create
from ocx.contract.adapter import ProviderAdapter, Signal
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.events import Error
from ocx.contract.media import ImageRequest, SpeechRequest, TranscriptionRequest
from ocx.contract.parsing import convert
from ocx.contract.request import Request
from ocx.harness.subjects.features import FEATURES
from ocx.harness.subjects.protocol import PROTOCOL_VERSION, STREAMING, Command, Failure, Hello, Reply

# op: (the adapter's method, the type of its request)
_OPERATIONS: dict[str, tuple[str, type | None]] = {
    "generate": ("generate", Request),
    "speech": ("speech", SpeechRequest),
    "image": ("image", ImageRequest),
    "transcribe": ("transcribe", TranscriptionRequest),
    "countTokens": ("count_tokens", Request),
    "listModels": ("list_models", None),
}
_KEPT_ADAPTERS = 32
_log = logging.getLogger("ocx.drive")

REFERENCE = Hello(PROTOCOL_VERSION, "ocx", __version__, list(BUILT_IN), list(FEATURES))


class Driver:
    def __init__(
        self,
        send: Callable[[Reply], None],
        hello: Hello = REFERENCE,
        factory: Callable[[ProviderConfig], ProviderAdapter] = create,
    ) -> None:
        self._send = send
        self._hello = hello
        self._factory = factory
        self._calls: dict[int, tuple[Signal, asyncio.Task[None]]] = {}
        self._adapters: dict[bytes, ProviderAdapter] = {}
        self._holds: Counter[bytes] = Counter()
        """Why each adapter must stay open: its running calls, and those that were cut short."""

    def receive(self, command: Command) -> None:
        if command.op == "hello":
            self._send(Reply(command.id, result=msgspec.to_builtins(self._hello)))
        elif command.op != "cancel":
            signal = Signal()
            self._calls[command.id] = (signal, asyncio.create_task(self._serve(command, signal)))
        elif command.id in self._calls:
            self._calls[command.id][0].set()

    async def aclose(self, *, patience: float = 0) -> None:
        """Give open calls `patience` seconds to end, then cancel them and close every adapter."""
        tasks = [task for _, task in self._calls.values()]
        if tasks and patience:
            await asyncio.wait(tasks, timeout=patience)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        while self._adapters:
            await _close(self._adapters.popitem()[1])

    async def _serve(self, command: Command, signal: Signal) -> None:
        reply, name = Reply(command.id, end=True), msgspec.json.encode(command.config or {})
        self._holds[name] += 1
        try:
            reply = await self._call(command, signal) or reply
        except AppError as error:
            # Logged as an application would, with its chain, which must hold no key either.
            _log.debug("%s raised", command.op, exc_info=True)
            if command.op not in STREAMING:
                reply = Reply(command.id, error=Failure(error.code, error.message, error.retryable, error.params))
        except Exception:
            _log.exception("%s raised", command.op)
        finally:
            del self._calls[command.id]
        self._send(reply)
        # After a cancel or a timeout, closing the adapter would hide a socket that it left open.
        if not (signal.is_set() or "timeouts" in (command.config or ())):
            self._holds[name] -= 1
        idle = [each for each in self._adapters if not self._holds[each]]
        for adapter in [self._adapters.pop(each) for each in idle[:-_KEPT_ADAPTERS]]:
            await _close(adapter)

    async def _call(self, command: Command, signal: Signal) -> Reply | None:
        try:
            adapter = self._adapter(command.config or {})
            arguments = _arguments(command)
        except AppError as error:
            if command.op in STREAMING:
                return self._send(Reply(command.id, Error.of(error)))
            if command.op == "validateConfig" and error.code == "CONFIG_INVALID":
                return Reply(command.id, result={"issues": [{"path": "", "message": error.message}]})
            raise
        if command.op == "validateConfig":
            found = await _settled(adapter.validate_config())
            return Reply(command.id, result={"issues": _plain(getattr(found, "issues", found))})
        options: dict[str, Any] = {"signal": signal, **({"incoming": command.incoming} if command.incoming else {})}
        outcome = getattr(adapter, _OPERATIONS[command.op][0])(*arguments, **options)
        if command.op in STREAMING:
            async for event in outcome:
                self._send(Reply(command.id, event))
            return None
        result = _plain(await outcome)
        return Reply(command.id, result={"models": result} if command.op == "listModels" else result)

    def _adapter(self, config: dict[str, Any]) -> ProviderAdapter:
        name = msgspec.json.encode(config)
        if self._factory is not create and config.get("adapter") not in self._hello.providers:
            raise AppError("PROVIDER_NOT_FOUND")
        if name not in self._adapters:
            self._adapters[name] = adapter = self._factory(ProviderConfig.parse(config))
            _log.debug("created %r with %r", adapter, getattr(adapter, "config", None))
        return self._adapters[name]


def _arguments(command: Command) -> list[object]:
    kind = _OPERATIONS.get(command.op, ("", None))[1]
    try:
        return [convert(command.request, kind)] if kind else []
    except ValueError as error:
        raise AppError("INVALID_REQUEST", str(error)) from None


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=vars)


async def _settled(value: Any) -> Any:
    return await value if inspect.isawaitable(value) else value


async def _close(adapter: ProviderAdapter) -> None:
    if hasattr(adapter, "aclose"):
        await adapter.aclose()
