"""Each wire's `config_keys` is what its code reads, and any other key is reported but stops nothing.

To find what a wire reads, `reached` starts at the adapter's public calls and its login. It follows every name of a
function or class of ocx, and each `self.` and `super().` of the adapter. A branch counts even if no test takes it.
"""

import ast
import inspect
import json
import re
import sys
from functools import cache
from pkgutil import resolve_name

import httpx
import msgspec
import pytest

import ocx
from ocx.adapters import BUILT_IN, registry
from ocx.adapters.config_file import load_providers
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.contract.config import ProviderConfig
from ocx.login import _FLOWS
from ocx.runtime.adapter import Adapter
from ocx.runtime.settings import JSON_KEYS

KEYS = {field.name: field.encode_name for field in msgspec.structs.fields(ProviderConfig)}
CALLS = (
    "__init__",
    "capabilities",
    "generate",
    "list_models",
    "count_tokens",
    "speech",
    "image",
    "transcribe",
    "relay",
)
# To check a value, or to hide it from a log, is not to use it.
NO_USE = ("config_issues", "secrets_of")
ENTRIES = {
    "endpoints": r"(?:endpoints or \{\}\)\.get\(|_endpoints\.get\(|attempt\.url\(|self\._url\(|\burls\[)'(\w+)'",
    "clientVersions": r"(?:versions or \{\}\)\.get\(|versions\[)'(\w+)'",
}
LOCAL = {"baseUrl": "http://127.0.0.1:9", "apiKey": "a-key"}


@cache
def definitions(module):
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {
        node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    }


def reached(adapter, flow):
    found = set()

    def method(name, classes):
        owner = next((each for each in classes if name in vars(each)), object)
        if issubclass(owner, Adapter):
            for node in definitions(owner.__module__)[owner.__name__].body:
                if getattr(node, "name", None) == name:
                    visit(node, owner.__module__, owner)

    def definition(value):
        module = getattr(value, "__module__", None) or ""
        if module.startswith("ocx.") and value not in adapter.__mro__:
            if node := definitions(module).get(getattr(value, "__name__", None)):
                visit(node, module)

    def visit(node, module, owner=None):
        if node in found or node.name in NO_USE:
            return
        found.add(node)
        names = vars(sys.modules[module])
        for each in ast.walk(node):
            match each:
                case ast.Name(name):
                    definition(names.get(name))
                case ast.Attribute(ast.Name("self"), name) if owner:
                    method(name, adapter.__mro__)
                case ast.Attribute(ast.Call(ast.Name("super")), name) if owner:
                    method(name, adapter.__mro__[adapter.__mro__.index(owner) + 1 :])
                case ast.Attribute(ast.Name(base), name) if inspect.ismodule(names.get(base)):
                    definition(getattr(names[base], name, None))

    for name in CALLS:
        method(name, adapter.__mro__)
    definition(flow and resolve_name(flow))
    return found


def keys_read_by(kind):
    flow = _FLOWS.get("cloud-code-assist" if kind == "google" else kind)
    source = "\n".join(map(ast.unparse, reached(registry.factory(kind), flow)))
    read = {KEYS[name] for name in re.findall(r"(?:config|parsed|resolved)\.(\w+)", source) if name in KEYS}
    entries = {f"{table}.{name}" for table in read & ENTRIES.keys() for name in re.findall(ENTRIES[table], source)}
    # The registry reads `adapter`. Kiro refuses `endpoints.runtime`, since that URL is `baseUrl`.
    return (read | entries | {"adapter"}) - {*ENTRIES, "endpoints.runtime"}


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_wire_declares_exactly_the_keys_that_its_code_reads(kind):
    assert vars(registry.factory(kind))["config_keys"] == keys_read_by(kind)


def test_every_key_but_settings_has_a_wire():
    read = {key.partition(".")[0] for kind in BUILT_IN for key in registry.factory(kind).config_keys}
    assert set(KEYS.values()) - read == {"settings"}


async def issues(adapter):
    return {issue.path: issue.message for issue in (await adapter.validate_config()).issues}


@pytest.mark.parametrize(
    ("kind", "config", "path", "readers"),
    [
        ("openai-chat", {"profileArn": "arn:a"}, "profileArn", "kiro"),
        ("openai-chat", {"statelessResponses": False}, "statelessResponses", "openai-responses, azure-openai"),
        ("openai-chat", {"settings": {"mine": 1}}, "settings", "no built-in wire"),
        ("anthropic", {"endpoints": {"refresh": "https://a.test"}}, "endpoints.refresh", "kiro, cursor"),
        ("cursor", {"clientVersions": {"cursor": "1", "ide": "2"}}, "clientVersions.ide", "kiro"),
        ("google", {"endpoints": {"tokn": "https://a.test"}}, "endpoints.tokn", "no built-in wire"),
    ],
)
async def test_the_issue_names_the_key_and_the_wires_that_read_it(kind, config, path, readers):
    adapter = ocx.create({"adapter": kind, **LOCAL, **config})
    assert await issues(adapter) == {path: f"is ignored by {kind}; it is read by {readers}"}


@pytest.mark.parametrize("kind", BUILT_IN)
async def test_the_keys_of_a_preset_are_no_issue(kind):
    for preset in registry.factory(kind).presets:
        assert await issues(registry.create(kind, {"preset": preset, "project": "p", **LOCAL})) == (
            {} if kind == "google" else {"project": f"is ignored by {kind}; it is read by google"}
        )


async def test_a_key_that_the_wire_refuses_has_one_issue():
    adapter = ocx.create({"adapter": "cursor", **LOCAL, "includeBody": {"a": 1}})
    assert [issue.message for issue in (await adapter.validate_config()).issues] == ["needs a JSON wire"]


async def test_a_stored_config_with_ignored_keys_opens_and_sends_the_same_request(tmp_path):
    plain = {"adapter": "openai-chat", **LOCAL}
    providers = {"plain": plain, "extra": plain | {"profileArn": "arn:a", "cacheRetention": "long"}}
    (tmp_path / "config.json").write_text(json.dumps({"providers": providers}))
    sent, found = [], []

    def answer(request):
        sent.append((request.url, request.headers, request.content))
        body = b'{"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}]}'
        return httpx.Response(200, stream=httpx.ByteStream(body))

    async with httpx.AsyncClient(transport=httpx.MockTransport(answer)) as client:
        for config in load_providers(tmp_path / "config.json").values():
            adapter = ocx.create(config, client=client)
            found.append(set(await issues(adapter)))
            events = adapter.generate(ocx.Request("m", [ocx.Message("user", "hi")], stream=False))
            assert [event.text async for event in events if isinstance(event, ocx.TextDelta)] == ["Hi"]
    assert found == [set(), {"profileArn", "cacheRetention"}] and sent[0] == sent[1]


@pytest.mark.parametrize("base", [Adapter, OpenAIChatAdapter])
async def test_a_third_party_adapter_is_checked_only_if_it_declares_its_keys(base):
    class Silent(base):
        kind = "mine"

    class Declaring(Silent):
        config_keys = JSON_KEYS | {"settings"}

    config = {**LOCAL, "region": "north", "settings": {"mine": 1}}
    assert await issues(Silent(config)) == {}
    assert list(await issues(Declaring(config))) == ["region"]
