"""The AI SDK driver, on a real `ai` and Anthropic provider, and on local packages that wrap that provider."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ocx.harness.subjects.libraries import driver_command

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js 20 and npm")

# The newest major version that runs on Node 20.
PINNED = ["ai@6.0.357", "@ai-sdk/anthropic@3.0.146", "zod@4.7.0"]
ANTHROPIC = "@ai-sdk/anthropic:createAnthropic"
FILES = {
    "local.cjs": """
        const { createAnthropic } = require("@ai-sdk/anthropic");
        const changed = (change) => (settings) => (name) => change(createAnthropic(settings)(name));
        Object.assign(module.exports, {
          createRenamed: ({ host, token, ...rest }) => {
            if (!host || rest.apiKey) throw new Error("give a host, and no apiKey");
            return createAnthropic({ baseURL: `${host}/v1`, apiKey: token });
          },
          createKeyless: ({ baseURL }) => createAnthropic({ baseURL, apiKey: "none" }),
          createFixed: ({ apiKey, address }) => createAnthropic({ baseURL: address, apiKey }),
          createFromEnvironment: ({ baseURL }) => createAnthropic({ baseURL }),
          createWithoutUrls: changed((model) => Object.defineProperty(model, "supportedUrls", { value: {} })),
        });
    """,
    "node_modules/esm-only/package.json": '{"name": "esm-only", "exports": {".": {"import": "./index.mjs"}}}',
    "node_modules/esm-only/index.mjs": 'export { createAnthropic as createAcme } from "@ai-sdk/anthropic";',
    "node_modules/too-new/package.json": '{"name": "too-new", "version": "1.0.0", "engines": {"node": ">=999"}}',
    "lacks-a-peer.mjs": 'import "@acme/peer/part";',
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    install = ["npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", *PINNED]
    done = subprocess.run(install, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def server():
    """Answers every request with its `frames`, and keeps the paths in `seen`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.seen.append(self.path)
            self.rfile.read(int(self.headers.get("content-length", 0)))
            self.send_response(200)
            self.end_headers()
            self.wfile.write("".join(f"data: {json.dumps(frame)}\n\n" for frame in server.frames).encode())

        do_GET = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.frames, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def start(folder, library, providers=(), arguments=()):
    command = driver_command(f"ai-sdk:{library}", None, providers, arguments)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"ANTHROPIC_API_KEY": "the-users-own-key"}
    return subprocess.Popen(command, shell=True, cwd=folder, env=environment, text=True, **pipes)


def greet(*options):
    with start(*options) as driver:
        out, errors = driver.communicate('{"id": 1, "op": "hello"}\n', timeout=120)
    return driver.returncode, out, errors


def generate(driver, url, **request):
    config = {"adapter": "anthropic", "baseUrl": url, "apiKey": "key"}
    request = {"model": "m", "messages": [{"role": "user", "content": "Hi"}], **request}
    print(json.dumps({"id": 2, "op": "generate", "config": config, "request": request}), file=driver.stdin, flush=True)
    events = []
    while "end" not in (reply := json.loads(driver.stdout.readline())):
        events.append(reply["event"])
    return events


def answer(block, deltas, reason):
    return [
        {"type": "message_start", "message": {"usage": {"input_tokens": 1}}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 1}},
        {"type": "message_stop"},
    ]


def test_one_command_runs_cases_and_finds_the_key_that_follows_a_redirect(project):
    chosen = "faithful or redirect or mid-stream or status-table"
    command = [sys.executable, "-m", "ocx", "certify", "--library", f"ai-sdk:{ANTHROPIC}", "-k", chosen]
    done = subprocess.run([*command, "--report", "r.json"], cwd=project, capture_output=True, text=True, timeout=300)
    assert done.returncode == 1, done.stdout + done.stderr
    cases = json.loads((project / "r.json").read_text())["cases"]
    passed = {case["id"] for case in cases if case["outcome"] == "passed"}
    carried = ("tools-two-turns", "thinking-blocks-in-order")
    assert {f"anthropic/request.faithful/{name}" for name in carried} <= passed
    assert "anthropic/cancel.mid-stream/stream" in passed
    leaks = [case["id"] for case in cases if case.get("harm") == "leak"]
    assert "anthropic/errors.redirect/307-to-another-host" in leaks


@pytest.mark.parametrize(
    ("library", "arguments"),
    [
        ("esm-only:createAcme", []),
        ("./node_modules/esm-only:createAcme", []),
        ("./local.cjs:createRenamed", ["host={url}", "token={key}", "apiKey=null"]),
    ],
)
def test_a_package_loads_and_its_wire_is_found(project, library, arguments):
    _, out, errors = greet(project, library, [], arguments)
    assert errors == ""
    assert json.loads(out)["result"]["providers"] == ["anthropic"]


@pytest.mark.parametrize(
    ("library", "providers", "advice"),
    [
        ("@acme/absent/part:createAcme", [], "`npm install @acme/absent`"),
        ("./lacks-a-peer.mjs:createAcme", [], "`npm install @acme/peer`"),
        ("./absent.mjs:createAcme", [], "absent.mjs does not exist"),
        ("too-new:createAcme", [], "too-new 1.0.0 needs Node 999 or later"),
        ("@ai-sdk/anthropic:createClaude", [], "Name one of its factories: createAnthropic."),
        ("@ai-sdk/anthropic:anthropic", [], "anthropic is a ready-made provider"),
        (ANTHROPIC, ["cursor"], "Give --provider one of openai-chat,"),
        (ANTHROPIC, ["openai-chat"], "It speaks anthropic: give that as --provider."),
        ("./local.cjs:createRenamed", [], "give a host, and no apiKey\nocx passes `baseURL` and `apiKey`."),
        ("./local.cjs:createKeyless", [], "--library-arg 'NAME={key}'"),
        ("./local.cjs:createFromEnvironment", [], "API key is missing"),
    ],
)
def test_a_wrong_setup_gets_one_message_and_no_hello(project, library, providers, advice):
    status, out, errors = greet(project, library, providers)
    assert (status, out) == (1, "")
    assert advice in errors
    assert len(errors.splitlines()) <= 2


def test_a_folder_without_ai_is_told_what_to_install(tmp_path):
    assert "`npm install ai @ai-sdk/anthropic`" in greet(tmp_path, ANTHROPIC)[2]


def test_a_provider_that_ignores_the_base_url_reaches_nothing(project, server):
    status, _, errors = greet(project, "./local.cjs:createFixed", [], [f"address={server.url}"])
    assert (status, server.seen) == (1, [])
    assert f"tries to reach 127.0.0.1:{server.server_port}" in errors
    assert "--library-arg 'NAME={url}'" in errors


def test_no_file_is_downloaded_and_no_other_host_is_reached(project, server):
    with start(project, "./local.cjs:createWithoutUrls") as driver:
        picture = {"role": "user", "content": [{"type": "image", "url": f"{server.url}/cat.png"}]}
        assert generate(driver, server.url, messages=[picture])[-1]["code"] == "UNSUPPORTED"
        # This address would lead to the test's own server, and is not a name of loopback.
        assert "ocx allows no connection" in generate(driver, f"http://0.0.0.0:{server.server_port}")[-1]["message"]
    assert server.seen == []


def test_the_driver_adds_no_judgement_to_an_answer(project, server):
    def call(arguments):
        block = {"type": "tool_use", "id": "a", "name": "f", "input": {}}
        server.frames = answer(block, [{"type": "input_json_delta", "partial_json": arguments}], "tool_use")
        return [event["type"] for event in generate(driver, server.url, tools=[{"name": "f"}])]

    with start(project, ANTHROPIC) as driver:
        halves = [{"type": "text_delta", "text": half} for half in ("\ud83d", "\ude00")]
        server.frames = answer({"type": "text", "text": ""}, halves, "a_new_reason")
        text, done = generate(driver, server.url)
        assert (text["text"], done["finish"], done["reason"]) == ("😀", "incomplete", "a_new_reason")
        # The SDK runs a tool on any JSON, and on nothing else.
        assert call("[1]") == ["tool_call_start", "tool_call_delta", "tool_call_end", "done"]
        assert call('{"cut') == ["error"]
