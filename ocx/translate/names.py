"""Tool names and call ids in a form that a wire accepts. Every rewrite is one to one, so it can be undone."""

import re
from collections.abc import Callable, Iterable
from hashlib import sha256

from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Request, Tool, ToolCallPart

PLAIN = re.compile(r"[A-Za-z0-9_-]{1,64}")
_Named = Tool | NamedTool | ToolCallPart


def flat_name(tool: _Named) -> str:
    return f"{tool.namespace}__{tool.name}" if tool.namespace else tool.name


def hashed(original: str, salt: int) -> str:
    """A cleaned prefix and a digest: at most 64 characters, and it starts with a letter or an underscore."""
    cleaned = re.sub(r"[^A-Za-z0-9_-]", "_", original)
    stem = cleaned if re.match(r"[A-Za-z_]", cleaned) else f"_{cleaned}"
    return f"{stem[:55]}_{digest(original, salt)[:8]}"


def digest(original: str, salt: int) -> str:
    return sha256(f"{original}{salt or ''}".encode(errors="replace")).hexdigest()


class Aliases:
    """Keeps a value that is valid and free, and rewrites any other."""

    def __init__(
        self, valid: re.Pattern[str] = PLAIN, rewrite: Callable[[str, int], str] = hashed, reserved: Iterable[str] = ()
    ) -> None:
        self._valid = valid
        self._rewrite = rewrite
        self._taken = set(reserved)
        self._salts: dict[str, int] = {}

    def claim(self, original: str) -> str:
        """A wire value that no earlier claim has, even one for the same original."""
        alias = original
        while alias in self._taken or not self._valid.fullmatch(alias):
            salt = self._salts[original] = self._salts.get(original, -1) + 1
            alias = self._rewrite(original, salt)
        self._taken.add(alias)
        return alias


class ToolNames:
    """One request's wire names. The same tools always give the same names, so a reader can rebuild them."""

    def __init__(self, tools: Iterable[Tool], valid: re.Pattern[str] = PLAIN, reserved: Iterable[str] = ()) -> None:
        self._aliases = Aliases(valid, hashed, reserved)
        self._wire: dict[tuple[str, str | None], str] = {}
        for tool in tools:
            self.wire(tool)
        self._declared = {name: key for key, name in self._wire.items()}

    def wire(self, tool: _Named) -> str:
        key = (tool.name, tool.namespace)
        if key not in self._wire:
            self._wire[key] = self._aliases.claim(flat_name(tool))
        return self._wire[key]

    def restore(self, wire_name: str | None) -> tuple[str | None, str | None]:
        """The name and namespace. A name that was not declared comes back as it is."""
        return self._declared.get(wire_name or "", (wire_name, None))


def forced_choice(request: Request) -> NamedTool | bool:
    """The named tool, True for `required`, else False. Forcing a tool that is not declared is refused."""
    choice = request.tool_choice
    if isinstance(choice, NamedTool):
        if not any((tool.name, tool.namespace) == (choice.name, choice.namespace) for tool in request.tools):
            raise AppError("UNSUPPORTED", "toolChoice names a tool that the request does not declare.")
        return choice
    if choice == "required" and not request.tools:
        raise AppError("UNSUPPORTED", "toolChoice is required, but the request declares no tools.")
    return choice == "required"
