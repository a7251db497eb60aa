"""The one thread on which a process's cassettes are served, so that blocking and async clients can both use them."""

import asyncio
import os
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from ocx.harness.intercept.sockets import exempt_this_thread

T = TypeVar("T")


def run_in_background(work: Coroutine[Any, Any, T]) -> T:
    """Run it on that thread, and wait for its result."""
    return asyncio.run_coroutine_threadsafe(work, _loop()).result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.SelectorEventLoop()
    # Names are looked up in the executor.
    loop.set_default_executor(ThreadPoolExecutor(thread_name_prefix="ocx-replay", initializer=exempt_this_thread))
    loop.call_soon(exempt_this_thread)
    threading.Thread(target=loop.run_forever, name="ocx-replay", daemon=True).start()
    return loop


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_loop.cache_clear)
