"""What we answer to the server's execs and queries. Each blocks the turn, so even an unknown one gets a reply."""

from collections.abc import Callable, Mapping
from typing import Any

from ocx.protos.cursor import agent_pb2 as pb

Result = dict[str, Any]
"""The fields of an exec's result message."""
Replies = list[pb.AgentClientMessage]

DENIED = "This client does not run Cursor's built-in tools. Use the tools that the client lists, if one fits."


def _shell_failure(args: pb.ShellArgs, why: str) -> Result:
    place = {"command": args.command, "working_directory": args.working_directory}
    return {"failure": {**place, "exit_code": 1, "stderr": why, "aborted": True}}


def _error(*echoed: str) -> Callable[[Any, str], Result]:
    return lambda args, why: {"error": {"error": why, **{name: getattr(args, name) for name in echoed}}}


def _rejected(args: pb.PathArgs, why: str) -> Result:
    return {"rejected": {"path": args.path, "reason": why}}


_FAILURES: Mapping[str, Callable[[Any, str], Result]] = {
    "shell": _shell_failure,
    "shell_stream": _shell_failure,
    "write": _rejected,
    "delete": _rejected,
    "grep": _error(),
    "read": _error("path"),
    "ls": _error("path"),
    "diagnostics": _error("path"),
    "background_shell_spawn": _error("command", "working_directory"),
    "write_shell_stdin": _error(),
    "fetch": _error("url"),
    "mcp": _error(),
    "list_mcp_resources": _error(),
    "read_mcp_resource": _error("uri"),
    "computer_use": lambda args, why: {"error": {"error": why, "action_count": len(args.actions)}},
    "record_screen": lambda args, why: {"failure": {"error": why}},
}
_APPROVED: Result = {"approved": {}}
_QUERIES: Mapping[str, Result] = {
    # Cursor runs these two on its own servers.
    "web_search": _APPROVED,
    "web_fetch": _APPROVED,
    "ask_question": {"result": {"rejected": {"reason": "This client shows no forms. Ask in your answer."}}},
    "switch_mode": {"rejected": {"reason": "This client has one mode. Go on in it."}},
    "create_plan": {"result": {"success": {}}},
}


def client_message(**fields: Any) -> pb.AgentClientMessage:
    """Protobuf builds nested messages from dicts, which its stubs do not say."""
    return pb.AgentClientMessage(**fields)


def refuse(request: pb.ExecServerMessage, why: str = DENIED) -> Replies:
    """An in-band failure, after which the turn goes on."""
    case = request.WhichOneof("message")
    if case is None:
        throw = {"id": request.id, "error": f"This client does not know that tool. {DENIED}"}
        return [client_message(exec_client_control_message={"throw": throw}), _stream_close(request)]
    return answer(request, _FAILURES[case](getattr(request, case), why))


def answer(request: pb.ExecServerMessage, result: Result) -> Replies:
    case = request.WhichOneof("message")
    if case != "shell_stream":
        return [_reply(request, str(case), result)]
    [outcome] = result.values()
    output = [{name: {"data": outcome[name]}} for name in ("stdout", "stderr") if outcome.get(name)]
    exit_ = {"code": outcome["exit_code"], "cwd": outcome["working_directory"], "aborted": outcome.get("aborted")}
    events: list[Result] = [{"start": {}}, *output, {"exit": exit_}]
    # The exit event alone leaves the exec pending.
    return [
        *(_reply(request, case, event) for event in events),
        _reply(request, "shell", result),
        _stream_close(request),
    ]


def answer_query(query: pb.InteractionQuery) -> pb.AgentClientMessage:
    case = query.WhichOneof("query")
    return client_message(interaction_response={"id": query.id} | ({case: _QUERIES[case]} if case else {}))


def _reply(request: pb.ExecServerMessage, case: str, result: Result) -> pb.AgentClientMessage:
    return client_message(exec_client_message={"id": request.id, "exec_id": request.exec_id, case: result})


def _stream_close(request: pb.ExecServerMessage) -> pb.AgentClientMessage:
    return client_message(exec_client_control_message={"stream_close": {"id": request.id}})
