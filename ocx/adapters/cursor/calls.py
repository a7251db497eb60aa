"""Calls of the caller's tools. Cursor tells of each up to four times; it is released once, whole, or never."""

import base64
from contextlib import suppress

import msgspec

from ocx.adapters.cursor.catalog import CLIENT, Catalog, called_name
from ocx.adapters.cursor.values import from_args
from ocx.contract.errors import AppError
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.turn import Turn, check_call_count, is_json_object, new_call_id

_ENCODED = "cursor64_"


class _Call(msgspec.Struct):
    id: str
    name: str = ""
    text: str = ""
    """The longest of the cumulative argument texts."""
    args: pb.McpArgs | None = None
    """The latest arguments map that was not empty. It outranks the text."""
    committed: bool = False


class ClientCalls:
    def __init__(self, turn: Turn, catalog: Catalog) -> None:
        self.open = 0
        self.activity = 0
        """Grows with every message about a call, so that a wait for siblings can start again."""
        self._turn = turn
        self._catalog = catalog
        self._calls: dict[str, _Call] = {}

    def owns(self, args: pb.McpArgs) -> bool:
        client = self._catalog.client
        return args.provider_identifier == CLIENT or (
            not args.provider_identifier and called_name(args, client) in client
        )

    def started(self, update: pb.ToolCallUpdate) -> None:
        self._note(update.call_id, update.tool_call.mcp_tool_call.args)

    def partial(self, update: pb.PartialToolCall) -> None:
        call, text = self._note(update.call_id, update.tool_call.mcp_tool_call.args), update.args_text_delta
        if call and len(text) > len(call.text):
            self._turn.count_arguments(len(text) - len(call.text))
            call.text = text

    def completed(self, update: pb.ToolCallUpdate) -> None:
        args = update.tool_call.mcp_tool_call.args
        was_open = update.call_id in self._calls
        if call := self._note(update.call_id, args):
            awaits_exec = (
                was_open and (args.tool_name or args.name) and not (call.args or self._turn.is_whole([call.text]))
            )
            if not awaits_exec:
                self._commit(call)

    def executed(self, exec_id: str, args: pb.McpArgs) -> None:
        """The server asks us to run the call. It gets no answer: the result comes with the next run."""
        if call := self._note(args.tool_call_id or exec_id, args):
            self._commit(call)

    def _note(self, call_id: str, args: pb.McpArgs) -> _Call | None:
        """The open call that a message is about. None if that call is committed, or not the caller's."""
        call = self._calls.get(call_id) or self._calls.get(args.tool_call_id)
        if call is None:
            if not self.owns(args):
                return None
            check_call_count(self.open + 1)
            call = _Call(call_id or args.tool_call_id or new_call_id())
            self._turn.hold(len(call.id) + len(args.tool_call_id))
            self._calls.update(dict.fromkeys(filter(None, (call.id, args.tool_call_id)), call))
            self.open += 1
        self.activity += 1
        if call.committed:
            return None
        if (name := called_name(args, self._catalog.client)) and name != call.name:
            self._turn.hold(len(name))
            call.name = name
        if args.args:
            self._turn.count_arguments(args.ByteSize() - (call.args.ByteSize() if call.args else 0))
            call.args = args
        return call

    def _commit(self, call: _Call) -> None:
        tool = self._catalog.client.get(call.name)
        if tool is None:
            raise AppError("PROTOCOL_ERROR", "The model called a tool that the request does not offer.")
        if call.args:
            arguments = msgspec.json.encode(from_args(call.args.args, tool.parameters)).decode()
        else:
            arguments = "{}" if call.text.strip() in ("", "null") else call.text
            if not is_json_object(arguments):
                raise AppError("PROTOCOL_ERROR", "A tool call's arguments are not a whole JSON object.")
        call.committed = True
        self.open -= 1
        self._turn.open_call(client_id(call.id), tool.name, tool.namespace).add(arguments, counted=True).release()


def client_id(wire: str) -> str:
    """Cursor's ids can hold a newline, which clients do not carry. `wire_id` undoes this."""
    if wire.isprintable() and not wire.startswith(_ENCODED):
        return wire
    return _ENCODED + base64.urlsafe_b64encode(wire.encode()).decode().rstrip("=")


def wire_id(client: str) -> str:
    if client.startswith(_ENCODED):
        with suppress(ValueError):
            return base64.urlsafe_b64decode(client.removeprefix(_ENCODED) + "==").decode()
    return client
