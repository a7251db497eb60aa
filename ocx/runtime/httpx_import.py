"""Importing httpx without its command line. `httpx.main` still works, and loads it when it is called.

httpx loads click, pygments and rich whenever they are installed, as they are beside ocx: a quarter of our start-up.
"""

import sys
from importlib import import_module
from typing import Any

_COMMAND_LINE = "httpx._main"


def import_httpx() -> None:
    if "httpx" in sys.modules:
        return
    # None makes the import fail, which httpx takes for a missing extra.
    modules: dict[str, Any] = sys.modules
    modules[_COMMAND_LINE] = None
    try:
        httpx: Any = import_module("httpx")
    finally:
        modules.pop(_COMMAND_LINE, None)
    httpx.main = lambda *args, **kwargs: import_module(_COMMAND_LINE).main(*args, **kwargs)
