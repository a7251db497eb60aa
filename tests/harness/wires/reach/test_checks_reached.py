"""Every check of every validator is reached by an input of the suite. A check that cannot fail is no check.

The checks are read from the kits' source. Most are reached by an adapter that repairs nothing. The rest are about a
request's form, which no input decides, so `SLIPS` has an adapter's slip for each.
"""

import ast
import asyncio
import json
import runpy
from copy import deepcopy
from functools import cache
from pathlib import Path

import msgspec
import pytest

import ocx
from ocx.framing import connect
from ocx.harness import wires
from ocx.harness.kit import ReceivedRequest
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.conversations.listed import untidy_cases
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.run import run_trial
from ocx.harness.wires.cursor.fake import Run
from ocx.harness.wires.devin.requests import STREAM_TYPE
from ocx.protos.devin import chat_pb2

UNREPAIRED = runpy.run_path(str(Path(__file__).with_name("unrepaired.py")))
KITS = Path(wires.__file__).parent
SOURCES = {
    "openai-chat": ["openai_chat/*.py", "openai_schemas.py"],
    "azure-openai": ["openai_responses/*.py", "openai_schemas.py", "azure_openai.py"],
    "anthropic": ["anthropic/*.py"],
    "google": ["google/*.py"],
    "ollama-native": ["ollama_native/*.py"],
    "kiro": ["kiro/*.py"],
    "devin": ["devin/*.py"],
    "cursor": ["cursor/requests.py"],
}
# These judge the conversation on Cursor's stream and not a request, so test_cursor_fake.py plays clients to them.
OF_THE_STREAM = ["cursor/fake.py", "cursor/opening.py", "cursor/appends.py", "cursor/side_calls.py"]
HEADERS = {
    "anthropic-version": "2023-06-01",
    "x-amz-target": "S.GenerateAssistantResponse",
    "content-type": STREAM_TYPE,
}

KIRO = "body.conversationState"
KIRO_ANSWER = f"{KIRO}.history.*.assistantResponseMessage"
ADAPTIVE = {"type": "adaptive"}


def twice(items):
    return items * 2


# Each slip sets some paths of every request. `*` is each item of a list, None deletes, and a function gets the value.
SLIPS = {
    "openai-chat": [
        {"body.model": None},
        {"body.messages.*.role": "model"},
        {"body.messages.*.content": None},
        {"body.messages.*.content": [{"type": "image_url", "image_url": "data:,"}]},
        {"body.messages.*.tool_calls.*.function.arguments": json.loads},
        {"body.response_format.type": "json"},
        {"body.tools.*.function.parameters.type": "OBJECT"},
        {"body.tools.*.function.parameters.properties": list},
    ],
    "azure-openai": [
        {"body.model": None},
        {"body.input": None},
        {"path": lambda path: f"{path}?api-version=2024-10-21"},
        {"body.input.*.role": "model"},
        {"body.input.*.content": None},
        {"body.input.*.arguments": {}},
        {"body.input.*.content.*.image_url": {"url": "https://example.com/a.png"}},
        {"body.tools.*.parameters.type": "OBJECT"},
        {"body.tools.*.parameters.properties": list},
    ],
    "anthropic": [
        {"headers.anthropic-version": None},
        {"body.model": None},
        {"body.max_tokens": None},
        {"body.tools": twice},
        {"body.tools.*.input_schema.properties": list},
        {"body.messages.*.content.*.source": {"type": "url", "url": "data:image/png;base64,AAAA"}},
        {"body.messages.*.content.*.cache_control": {"type": "ephemeral"}},
        {"body.thinking": {**ADAPTIVE, "effort": "high", "display": "updates"}},
        {"body.thinking.display": "summarized"},
    ],
    "google": [
        {"body.contents": None},
        {"body.messages": []},
        {"body.contents.*.parts.*.thoughtSignature": lambda signature: str(signature.encode())},
        {"body.tools": twice},
        {"body.generationConfig": {"maxOutputTokens": 1024, "thinkingConfig": {"thinkingBudget": 1024}}},
        {"body.contents.*.parts.*.thought": True},
    ],
    "ollama-native": [{"body.model": ""}],
    "kiro": [
        {"headers.x-amz-target": None},
        {f"{KIRO}.chatTriggerType": None},
        {f"{KIRO}.currentMessage.userInputMessage.userInputMessageContext.tools": twice},
        {f"{KIRO_ANSWER}.toolUses.*.input": json.dumps},
        {f"{KIRO_ANSWER}.reasoningContent": {"redactedContent": ".a signature"}},
    ],
    "devin": [
        {"headers.content-type": "application/json"},
        {"headers.authorization": "Basic k"},
        {"framed": False},
        {"body.metadata": {"fingerprint": "ab"}},
        {"body.chat_model_uid": None},
        {"body.metadata.api_key": "eyJ9.e30.c2ln"},
        {"body.tool_choice": {"option_name": "any"}},
        {"body.chat_message_prompts.*.tool_calls": [{"arguments_json": "[]"}]},
        {"body.tools.*.json_schema_string": "[]"},
    ],
    "cursor": [
        {"body.requestedModel": None, "body.roots": None, "body.action": None},
        {"body.roots.*.content": None},
        # A history this long is no case, since fetching its blobs over HTTP/1.1 takes seconds.
        {"body.roots": lambda roots: roots[:1] * 209},
        {"body.modelDetails": {}, "body.requestedModel.parameters": [{"id": "effort"}]},
    ],
}


def checks_in(path):
    """The first argument of each `Problem`, and the keys of each table given to `Problem.among`."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and (called := ast.unparse(node.func)) in ("Problem", "Problem.among"):
            # `literal_eval` refuses a sentence that holds data of the request.
            yield from map(ast.literal_eval, node.args[:1] if called == "Problem" else node.args[0].keys)


def files(patterns):
    return [path for pattern in patterns for path in KITS.glob(pattern)]


@cache
def inputs(name):
    """The suite's listed requests. Those of a second turn hold the answer to the first."""
    samples = Samples(wires.wire_for(name))
    untidy = [cassette for _, cassette in untidy_cases(samples)]
    steps = [step for cassette in (*untidy, *samples.cassettes.values()) for step in cassette.steps]
    found = [step.request for step in steps if step.op == "generate" and not step.continues]

    async def second_turns():
        subject = ReferenceSubject()
        trials = [await run_trial(subject, samples.wire, each) for each in untidy if each.steps[1:]]
        await subject.stop()
        return [trial.last.request for trial in trials]

    requests = (msgspec.convert(each, ocx.Request) for each in found + asyncio.run(second_turns()))
    return [request for request in requests if request.messages]


def put(value, path, new):
    key, _, rest = path.partition(".")
    if key == "*":
        for item in value if isinstance(value, list) else ():
            put(item, rest, new)
    elif not isinstance(value, dict) or (key not in value and (rest or callable(new))):
        return
    elif rest:
        put(value[key], rest, new)
    elif new is None:
        value.pop(key, None)
    else:
        value[key] = new(value[key]) if callable(new) else new


def sent(name, request, slip):
    build = UNREPAIRED[name.replace("azure-openai", "openai-responses").replace("-", "_")]
    draft = {"path": wires.wire_for(name).path(request), "headers": dict(HEADERS), "body": deepcopy(build(request))}
    for path, new in slip.items():
        put(draft, path, new)
    if name == "devin":
        body = chat_pb2.GetChatMessageRequest(**draft["body"]).SerializeToString()
        body = connect.encode(body) if draft.get("framed", True) else body
    else:
        body = json.dumps(draft["body"]).encode()
    return (Run if name == "cursor" else ReceivedRequest)("POST", draft["path"], draft["headers"], body)


def reached(name, slip):
    wire = wires.wire_for(name)
    return {problem.check for request in inputs(name) for problem in wire.problems(sent(name, request, slip))}


@pytest.mark.parametrize("name", SOURCES)
def test_every_check_is_reached(name):
    checks = {check for path in files(SOURCES[name]) for check in checks_in(path)}
    by_inputs = reached(name, {})
    by_slips = [reached(name, slip) - by_inputs for slip in SLIPS[name]]
    assert by_inputs.union(*by_slips) == checks
    assert [slip for slip, found in zip(SLIPS[name], by_slips, strict=True) if not found] == []


def test_no_kit_has_checks_elsewhere():
    listed = files([*OF_THE_STREAM, *(pattern for patterns in SOURCES.values() for pattern in patterns)])
    assert {path for path in KITS.rglob("*.py") if list(checks_in(path))} <= set(listed)
