"""Connection profiles: saved overrides for a provider. What the adapter cannot honour is refused, never dropped."""

from typing import Any, Literal

import msgspec

from ocx.contract.adapter import Capabilities, Modality, ProviderAdapter
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import Request
from ocx.contract.shape import StrictShape

PROTECTED_HEADERS = frozenset({"authorization", "x-api-key", "api-key", "content-type", "content-length"})
PROTECTED_BODY_KEYS = frozenset({"stream", "stream_options", "model", "messages", "prompt", "input"})


class ConnectionProfile(StrictShape):
    """A saved choice of provider, model and settings, under a name."""

    name: str
    mode: Literal["chat", "text"] = "chat"
    modalities: list[Modality] = []
    source: str | None = None
    """The adapter kind that the profile was made for."""
    base_url: str | None = None
    model: str | None = None
    include_body: dict[str, Any] | None = None
    exclude_body: list[str] | None = None
    include_headers: dict[str, str] | None = None
    stop_strings: list[str] | None = None
    start_reply_with: str | None = None
    exclude: list[str] = []
    """Keys of this profile that are neither checked nor applied."""

    def apply(
        self, adapter: ProviderAdapter, config: ProviderConfig, request: Request
    ) -> tuple[ProviderConfig, Request]:
        """Check everything against the adapter, then return the overridden config and request."""
        names = dict(zip(self.__struct_encode_fields__, self.__struct_fields__, strict=True))
        kept = {name: getattr(self, name) for key, name in names.items() if key not in self.exclude}
        profile = ConnectionProfile(**{"name": self.name, **kept})
        profile._check(adapter.kind, adapter.modalities, adapter.capabilities)
        config = msgspec.structs.replace(
            config,
            base_url=profile.base_url or config.base_url,
            headers={**(config.headers or {}), **(profile.include_headers or {})} or None,
            include_body={**(config.include_body or {}), **(profile.include_body or {})} or None,
            exclude_body=[*(config.exclude_body or ()), *(profile.exclude_body or ())] or None,
        )
        return config, msgspec.structs.replace(
            request,
            model=profile.model or request.model,
            stop=profile.stop_strings or request.stop,
            assistant_prefill=profile.start_reply_with or request.assistant_prefill,
        )

    def _check(self, kind: str, modalities: tuple[Modality, ...], capabilities: Capabilities) -> None:
        undeclared: list[str] = [modality for modality in self.modalities if modality not in modalities]
        if self.mode == "text" and not capabilities.text_completion:
            undeclared.append("textCompletion")
        if self.start_reply_with and not capabilities.assistant_prefill:
            undeclared.append("assistantPrefill")
        if undeclared:
            raise AppError("UNSUPPORTED", f"Profile {self.name!r} needs {', '.join(undeclared)}, which {kind} lacks.")
        if self.source not in (None, kind):
            raise AppError("CONFIG_INVALID", f"Profile {self.name!r} was made for {self.source}, not {kind}.")
        protected = PROTECTED_HEADERS.intersection(map(str.lower, self.include_headers or ()))
        protected |= PROTECTED_BODY_KEYS.intersection([*(self.include_body or ()), *(self.exclude_body or ())])
        if protected:
            raise AppError("CONFIG_INVALID", f"Profile {self.name!r} may not change {', '.join(sorted(protected))}.")
