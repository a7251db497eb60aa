"""Reading what a test gives to `reply(...)`. Each function takes the usual spellings of one setting.

A wrong type raises TypeError and a wrong value ValueError, at the line that scripted the reply.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, Literal, cast, get_args

from ocx.contract.errors import AppError, ErrorCode
from ocx.contract.events import Finish, Usage
from ocx.contract.request import ToolCallPart
from ocx.harness.kit.provider_error import STATUS_OF, ProviderError
from ocx.harness.kit.script import ScriptedCall

Failure = ProviderError | Literal["CONNECTION_FAILED", "STREAM_TRUNCATED"]

_MOST_DELTAS = 100
_FRAGMENT_CHARS = 4
_FINISHES = ("stop", "tool_calls", "length", "content_filter")
_CALL_FORMS = 'a dict with "name" and "arguments", a (name, arguments) pair, or an ocx.ToolCallPart'


def deltas_of(value: object, setting: str) -> list[str]:
    """Text is streamed word by word. A list gives the deltas itself."""
    if value is None:
        return []
    if isinstance(value, str):
        return _grouped(re.findall(r"\s*\S+|\s+", _encodable(value, setting)))
    if isinstance(value, list | tuple) and all(isinstance(delta, str) for delta in value):
        return [_encodable(delta, setting) for delta in value if delta]
    raise TypeError(f"{setting} must be a string, or a list of the strings to stream, not {value!r}.")


def calls_of(value: object) -> list[ScriptedCall]:
    """One call or a list of them. A call that was given no id has an empty one."""
    if value is None:
        return []
    is_pair = isinstance(value, tuple) and bool(value) and isinstance(value[0], str)
    given = value if isinstance(value, list | tuple) and not is_pair else [value]
    calls = [_call(_fields(each, f"calls[{index}]"), f"calls[{index}]") for index, each in enumerate(given)]
    ids = [call.id for call in calls if call.id]
    if len(set(ids)) < len(ids):
        raise ValueError(f"The ids of a reply's calls must differ, and these do not: {ids}.")
    return calls


def finish_of(value: object, *, has_calls: bool) -> Finish:
    """By default, the finish of an answer that was not ended early."""
    if value is None:
        return "tool_calls" if has_calls else "stop"
    if value not in _FINISHES:
        raise ValueError(f"finish must be one of {', '.join(_FINISHES)}, not {value!r}.")
    if value == "tool_calls" and not has_calls:
        raise ValueError('finish="tool_calls" needs calls.')
    return cast(Finish, value)


def usage_of(value: object) -> tuple[int, int]:
    """The counts of input and output tokens."""
    counts = value
    if isinstance(value, Usage):
        counts = (value.input_tokens, value.output_tokens)
    elif isinstance(value, Mapping) and value.keys() == {"input_tokens", "output_tokens"}:
        counts = (value["input_tokens"], value["output_tokens"])
    if not (isinstance(counts, list | tuple) and len(counts) == 2 and all(type(count) is int for count in counts)):
        forms = 'a dict with "input_tokens" and "output_tokens", a pair of those counts, or an ocx.Usage'
        raise TypeError(f"usage must be {forms}, not {value!r}.")
    if min(counts) < 0:
        raise ValueError(f"usage cannot be negative: {value!r}.")
    return counts[0], counts[1]


def failure_of(value: object) -> Failure:
    """A status, an error code, a message, a pair of a status or code and a message, or an `ocx.AppError`."""
    match value:
        case AppError():
            return _failure(value.code, value.message)
        case [int() | str() as kind, str(message)]:
            return _failure(kind, message)
        case str() if value.strip() and not re.fullmatch(r"[A-Z]+(_[A-Z]+)+|[0-9]+", value) and not _is_code(value):
            return _failure(500, value)
        case int() | str() if not isinstance(value, bool):
            return _failure(value, None)
    forms = 'a status such as 429, a code such as "RATE_LIMITED", a message, or a pair such as (429, "Slow down.")'
    raise TypeError(f"error must be {forms}, not {value!r}.")


def _is_code(text: str) -> bool:
    return text in get_args(ErrorCode) or ("_" in text and text.upper() in STATUS_OF)


def _failure(kind: int | str, message: str | None) -> Failure:
    message = message and _encodable(message, "error")
    if isinstance(kind, int) or kind.isdecimal():
        if not 400 <= int(kind) <= 599:
            raise ValueError(f"The status of an error must be from 400 to 599, not {kind!r}.")
        return ProviderError.of(int(kind), message)
    if kind in ("CONNECTION_FAILED", "STREAM_TRUNCATED"):
        return cast(Failure, kind)
    if kind.upper() not in STATUS_OF:
        known = ", ".join([*STATUS_OF, "CONNECTION_FAILED", "STREAM_TRUNCATED"])
        raise ValueError(f"{kind!r} is not an error that a server can cause. Known codes: {known}.")
    return ProviderError.of(cast(ErrorCode, kind.upper()), message)


def _fields(call: object, place: str) -> Mapping[str, Any]:
    match call:
        case ToolCallPart():
            return {"id": call.id, "name": call.name, "arguments": call.arguments}
        case [str(name), Mapping() | str() as arguments]:
            return {"name": name, "arguments": arguments}
        case {"function": Mapping() as function, **rest}:
            return {"id": rest.get("id"), **function}
        case Mapping():
            return call
    raise TypeError(f"{place} must be {_CALL_FORMS}, not {call!r}.")


def _call(fields: Mapping[str, Any], place: str) -> ScriptedCall:
    if unknown := fields.keys() - {"id", "name", "arguments", "raw_arguments"}:
        raise ValueError(
            f"{place} has the unknown key {min(map(repr, unknown))}. Known: name, arguments, raw_arguments, id."
        )
    name, call_id = fields.get("name"), fields.get("id")
    if not (isinstance(name, str) and name):
        raise ValueError(f'{place} needs the "name" of a tool, not {name!r}.')
    if not isinstance(call_id, str | None):
        raise TypeError(f"The id of {place} must be a string, not {call_id!r}.")
    if "raw_arguments" not in fields:
        text = _arguments_text(fields.get("arguments"), place)
    elif "arguments" in fields or not isinstance(text := fields["raw_arguments"], str):
        raise TypeError(f"The raw_arguments of {place} must be a string, in place of its arguments.")
    size = _FRAGMENT_CHARS
    fragments = _grouped([text[at : at + size] for at in range(0, len(_encodable(text, place)), size)])
    return ScriptedCall(call_id or "", _encodable(name, place), as_object(text) or {}, fragments)


def _arguments_text(arguments: object, place: str) -> str:
    if isinstance(arguments, str):
        if as_object(arguments) is None:
            advice = 'To send broken arguments on purpose, give them as "raw_arguments".'
            raise ValueError(f"The arguments of {place} are not a JSON object: {arguments!r}. {advice}")
        return arguments
    if not isinstance(arguments, Mapping | None):
        raise TypeError(f"The arguments of {place} must be a dict or JSON text, not {arguments!r}.")
    try:
        return json.dumps(dict(arguments or {}), ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise type(error)(f"The arguments of {place} cannot be written as JSON: {error}.") from None


def as_object(text: str) -> dict[str, Any] | None:
    """The JSON object that the text spells, if it does."""
    try:
        value = json.loads(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _grouped(pieces: list[str]) -> list[str]:
    size = len(pieces) // _MOST_DELTAS + 1
    return ["".join(pieces[at : at + size]) for at in range(0, len(pieces), size)]


def _encodable(text: str, setting: str) -> str:
    if re.search("[\ud800-\udfff]", text):
        raise ValueError(f"{setting} holds a lone surrogate, which UTF-8 cannot carry.")
    return text
