"""What the Python shims share: the subject protocol, and the mapping of a library's results to events.

A shim maps types, and passes timeouts and cancellation on. A call that the library returns from is `done`, and one
that it raises from is `error`, with the exception's own text. Nothing is checked, redacted or retried on its behalf.
"""

import asyncio
import json
import sys
from contextlib import aclosing
from importlib.metadata import version

BY_STATUS = {
    401: "UNAUTHORIZED",
    402: "QUOTA_EXCEEDED",
    403: "UNAUTHORIZED",
    404: "MODEL_NOT_FOUND",
    408: "TIMEOUT",
    429: "RATE_LIMITED",
}
# Looked for in all that the exception says, so that a library is credited for whatever it keeps of the provider's code.
BY_WORD = {
    "insufficient_quota": "QUOTA_EXCEEDED",
    "billing_error": "QUOTA_EXCEEDED",
    "rate_limit_e": "RATE_LIMITED",
    "context_length_exceeded": "CONTEXT_LENGTH_EXCEEDED",
    "ContextWindowExceeded": "CONTEXT_LENGTH_EXCEEDED",
    "prompt is too long": "CONTEXT_LENGTH_EXCEEDED",
    "exceeds the maximum number of tokens": "CONTEXT_LENGTH_EXCEEDED",
    "API_KEY_INVALID": "UNAUTHORIZED",
    "model_not_found": "MODEL_NOT_FOUND",
    "ModelRateLimitError": "RATE_LIMITED",
    "ModelQuotaExceededError": "QUOTA_EXCEEDED",
    "Stream ended before a finish_reason": "STREAM_TRUNCATED",
    "ModelEmptyResponseError": "STREAM_TRUNCATED",
}
# By class name, anywhere in the chain of causes: the libraries use different HTTP clients.
BY_CLASS = {
    "CancelledError": "CANCELLED",
    "NotImplementedError": "UNSUPPORTED",
    "TimeoutException": "TIMEOUT",
    "TimeoutError": "TIMEOUT",
    "Timeout": "TIMEOUT",
    "TransportError": "CONNECTION_FAILED",
    "ClientConnectionError": "CONNECTION_FAILED",
    "ClientPayloadError": "CONNECTION_FAILED",
    "JSONDecodeError": "PROTOCOL_ERROR",
    "ModelInvalidResponseError": "PROTOCOL_ERROR",
}
TRANSIENT = {"RATE_LIMITED", "SERVER_ERROR", "TIMEOUT", "CONNECTION_FAILED"}


class APIError(Exception):
    """A failure that the library hands over as a value."""


def causes(error):
    chain = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def code_of(error, status):
    chain = causes(error)
    # A timeout is often raised while its own cancellation is being handled.
    names = {kind.__name__ for each in chain for kind in type(each).__mro__} - {"CancelledError"}
    names.add(type(error).__name__)
    said = " ".join(f"{type(each).__name__} {each} {getattr(each, 'body', '')}" for each in chain)
    by_class = next((code for name, code in BY_CLASS.items() if name in names), None)
    by_word = next((code for word, code in BY_WORD.items() if word in said), None)
    refused = names & {"HTTPStatusError", "ModelHTTPError"}
    if by_class and not (by_class == "PROTOCOL_ERROR" and refused):
        return by_class
    if status:
        return by_word or BY_STATUS.get(status) or ("INVALID_REQUEST" if status < 500 else "SERVER_ERROR")
    return by_word or ("SERVER_ERROR" if names & {"APIError", "APIStatusError", "ModelAPIError"} else "PROTOCOL_ERROR")


def failure(error):
    status = getattr(error, "status_code", None)
    status = status if isinstance(status, int) and status >= 400 else None
    code = code_of(error, status)
    message = f"{type(error).__name__}: {error}".encode(errors="replace").decode()
    return {
        "type": "error",
        "code": code,
        "message": message,
        "retryable": code in TRANSIENT,
        "params": {"status": status},
    }


def timeout(config):
    """These libraries have one timeout for every wait on the socket, so it gets the shortest of the three."""
    given = config.get("timeouts", {})
    return min((given[phase] for phase in ("connect", "idle", "read") if phase in given), default=60)


def present(**values):
    return {name: value for name, value in values.items() if value not in (None, [], "")}


def text(piece):
    return [{"type": "text_delta", "text": piece}] if piece else []


def call(call_id, name, arguments, finish=None):
    """A library that hands over arguments as text leaves parsing to its caller, and so to the shim."""
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments or "{}")
        except ValueError:
            if finish == "length":
                return []
            raise
    return [
        {"type": "tool_call_start", "id": call_id, "name": name},
        {"type": "tool_call_delta", "id": call_id, "arguments": json.dumps(arguments)},
        {"type": "tool_call_end", "id": call_id},
    ]


def done(finish, input_tokens=None, output_tokens=None, *, calls=False):
    if finish not in ("length", "content_filter", "incomplete"):
        finish = "tool_calls" if calls else "stop"
    usage = None if input_tokens is None else {"inputTokens": input_tokens, "outputTokens": output_tokens or 0}
    return {"type": "done", "finish": finish, "usage": usage}


def serve(package, turns, list_models=None):
    """`turns` maps a provider to an async generator of events, which takes a config and a request."""
    # Libraries print advice, which must not reach the protocol's stream.
    out, sys.stdout = sys.stdout, sys.stderr
    hello = {"protocol": 1, "name": package, "version": version(package), "providers": [*turns], "features": ["tools"]}
    running = {}

    def reply(call_id, **fields):
        print(json.dumps({"id": call_id, **fields}), file=out, flush=True)

    async def result_of(op, config):
        if op == "listModels" and list_models:
            return {"models": [{"id": model.id} async for model in list_models(config)]}
        if op == "validateConfig":
            usable = config["baseUrl"].startswith(("http://", "https://"))
            return {"issues": [] if usable else [{"path": "baseUrl", "message": "is not an HTTP URL"}]}
        if op == "hello":
            return hello
        raise NotImplementedError(f"{package} has no {op}")

    async def answer(id, op, config=None, request=None):
        try:
            if op != "generate":
                return reply(id, result=await result_of(op, config))
            async with aclosing(turns[config["adapter"]](config, {"stream": True, "tools": [], **request})) as events:
                async for event in events:
                    reply(id, event=event)
        except (Exception, asyncio.CancelledError) as error:
            reply(id, **{"event" if op == "generate" else "error": failure(error)})
        finally:
            del running[id]
            if op == "generate":
                reply(id, end=True)

    async def main():
        while line := await asyncio.to_thread(sys.stdin.readline):
            command = json.loads(line)
            if command["op"] != "cancel":
                running[command["id"]] = asyncio.create_task(answer(**command))
            elif command["id"] in running:
                running[command["id"]].cancel()

    asyncio.run(main())
