"""The interface that every adapter meets, whether or not it is built on our runtime."""

import asyncio
from collections.abc import AsyncGenerator, Mapping
from typing import Literal, Protocol, Self

from ocx.contract.events import Event
from ocx.contract.media import ImageRequest, SpeechRequest, Transcription, TranscriptionRequest
from ocx.contract.request import Request
from ocx.contract.shape import Shape
from ocx.contract.tokenizers import TokenCount

Modality = Literal["text", "speech", "image", "transcription"]
Signal = asyncio.Event
"""Set it to cancel a call."""
Events = AsyncGenerator[Event, None]


class Capabilities(Shape):
    """The optional kinds of request that an adapter honours."""

    assistant_prefill: bool = False
    text_completion: bool = False


class ConfigIssue(Shape):
    """One thing that is wrong with a config, and the path of its key."""

    path: str
    message: str


class ValidationResult(Shape, omit_defaults=False):
    """What `validate_config` found."""

    issues: list[ConfigIssue] = []

    @property
    def valid(self) -> bool:
        return not self.issues


class ModelInfo(Shape):
    """One model of a provider's list."""

    id: str
    name: str | None = None
    context_limit: int | None = None
    vision: bool | None = None


class ProviderAdapter(Protocol):
    """A call for a modality that is not declared gives `UNSUPPORTED`."""

    @property
    def kind(self) -> str: ...

    @property
    def modalities(self) -> tuple[Modality, ...]: ...

    @property
    def capabilities(self) -> Capabilities: ...

    async def validate_config(self) -> ValidationResult: ...

    async def list_models(self, signal: Signal | None = None) -> list[ModelInfo]: ...

    def generate(
        self, request: Request, signal: Signal | None = None, incoming: Mapping[str, str] | None = None
    ) -> Events: ...

    def speech(self, request: SpeechRequest, signal: Signal | None = None) -> Events: ...

    def image(self, request: ImageRequest, signal: Signal | None = None) -> Events: ...

    async def transcribe(self, request: TranscriptionRequest, signal: Signal | None = None) -> Transcription: ...

    async def count_tokens(self, request: Request, signal: Signal | None = None) -> TokenCount: ...

    async def aclose(self) -> None: ...

    async def __aenter__(self) -> Self: ...

    async def __aexit__(self, *exc_info: object) -> None: ...
