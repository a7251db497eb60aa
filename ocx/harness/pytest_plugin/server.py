"""The object behind the `ocx_server` fixture."""

from typing import Any

from ocx.harness.pytest_plugin.run import Run
from ocx.harness.replay.request_log import LoggedRequest


class OcxServer:
    """The `ocx_server` fixture. It lasts for the whole run, and stands for the test or fixture that is running."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def url(self) -> str:
        """A base URL, for a client whose connections cannot be caught. It is the same in every test."""
        return self._run.url

    @property
    def requests(self) -> list[LoggedRequest]:
        """The requests of the running test so far, in order."""
        return self._run.open().requests

    def reply(self, *arguments: Any, **options: Any) -> None:
        """Script the answer to the next generation request, with `text`, `calls`, `reasoning` or `error`."""
        self._run.open().reply(*arguments, **options)
