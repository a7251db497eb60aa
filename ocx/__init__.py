"""ocx: a contract for LLM provider adapters, reference adapters, and the suite that certifies any adapter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from ocx._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # The names load on first use, so that the command line and the pytest plugin start at once.
        if name.startswith("_") and name != "__all__":
            raise AttributeError(f"module 'ocx' has no attribute {name!r}")
        public = import_module("ocx._public")
        globals().update({key: getattr(public, key) for key in public.__all__}, __all__=public.__all__)
        if name not in globals():
            raise AttributeError(f"module 'ocx' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
