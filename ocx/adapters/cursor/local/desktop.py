"""Computer use and screen recording, handed to the user's own commands as JSON on stdin and stdout."""

import base64
import os
from typing import Any

import msgspec

from ocx.adapters.cursor.local.handler import ExecFailure, Handler
from ocx.adapters.cursor.local.processes import Process, running
from ocx.adapters.cursor.replies import Result
from ocx.contract.config import DesktopExecutor
from ocx.contract.limits import MIB
from ocx.protos.cursor import agent_pb2 as pb

_MOST_OUTPUT_BYTES = 8 * MIB
_USE_FIELDS = {
    "screenshot": "screenshot",
    "screenshotPath": "screenshot_path",
    "durationMs": "duration_ms",
    "log": "log",
}
_SAVE_FIELDS = {"path": "path", "recordingDurationMs": "recording_duration_ms"}
_RECORDINGS = {"startSuccess": "start_success", "saveSuccess": "save_success", "discardSuccess": "discard_success"}


class Desktop:
    def __init__(self, config: DesktopExecutor) -> None:
        self._config = config
        self.handlers: dict[str, Handler] = {}
        if config.computer_use_command:
            self.handlers["computer_use"] = self._use
        if config.record_screen_command:
            self.handlers["record_screen"] = self._record

    async def _use(self, args: pb.ComputerUseArgs) -> Result:
        # An action's fields are not known, so the command gets them as they came.
        actions = [
            {"type": case, "protobufBase64": base64.b64encode(getattr(action, case) if case else b"").decode()}
            for action in args.actions
            for case in [action.WhichOneof("action")]
        ]
        given = {"toolCallId": args.tool_call_id, "actions": actions}
        answer = await self._ask(self._config.computer_use_command, given)
        return {"success": {"action_count": len(actions), **_renamed(answer, _USE_FIELDS)}}

    async def _record(self, args: pb.RecordScreenArgs) -> Result:
        given = {"mode": args.mode, "toolCallId": args.tool_call_id, "saveAsFilename": args.save_as_filename}
        answer = await self._ask(self._config.record_screen_command, given)
        for key, case in _RECORDINGS.items():
            if answer.get(key) not in (None, False):
                return {case: _renamed(answer[key], _SAVE_FIELDS) if key == "saveSuccess" else {}}
        raise ExecFailure(f"The desktop command's answer has none of {', '.join(_RECORDINGS)}.")

    async def _ask(self, command: str | None, given: dict[str, Any]) -> dict[str, Any]:
        config = self._config
        async with running(command or "", config.cwd, os.environ | config.env, Process(_MOST_OUTPUT_BYTES)) as process:
            process.write(msgspec.json.encode(given), last=True)
            if not await process.exits_within(config.timeout_ms / 1000):
                raise TimeoutError
        if process.exit_code:
            raise ExecFailure(f"The desktop command exited with {process.exit_code}.")
        try:
            answer = msgspec.json.decode(process.stdout, type=dict[str, Any])
        except msgspec.DecodeError:
            raise ExecFailure(
                f"The desktop command must print one JSON object of at most {_MOST_OUTPUT_BYTES // MIB} MiB."
            ) from None
        match answer:
            case {"error": why} | {"failure": {"error": why}} | {"failure": why} if why is not None:
                raise ExecFailure(str(why))
        return answer


def _renamed(answer: Any, names: dict[str, str]) -> Result:
    given = answer if isinstance(answer, dict) else {}
    fields = {field: given[key] for key, field in names.items() if key in given}
    return {field: round(value) if isinstance(value, float) else value for field, value in fields.items()}
