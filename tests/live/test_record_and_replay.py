"""Three real clients record against Ollama, and replay once it has stopped."""

import json
import subprocess
import sys
from contextlib import contextmanager

import anthropic
import httpx
import openai
import pytest

from ocx.harness.cassette import storage
from ocx.harness.replay.session import use_cassette

from . import servers

KEY = "a-key-that-must-not-be-stored"
MESSAGES = [{"role": "user", "content": "Name a colour."}]
FETCH = """
const response = await fetch(process.argv[1], { method: "POST", body: process.argv[2] });
for await (const chunk of response.body) process.stdout.write(chunk);
"""


@contextmanager
def running(*arguments):
    with subprocess.Popen([sys.executable, "-m", "ocx", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def answers(url, model):
    asked = {"model": model, "messages": MESSAGES, "max_tokens": 12}
    with openai.OpenAI(base_url=f"{url}/v1", api_key=KEY, max_retries=0) as client:
        chat = [chunk.choices[0].delta.content for chunk in client.chat.completions.create(**asked, stream=True)]
    with (
        anthropic.Anthropic(base_url=url, api_key=KEY, max_retries=0) as client,
        client.messages.stream(**asked) as stream,
    ):
        messages = list(stream.text_stream)
    body = json.dumps({"model": model, "messages": MESSAGES, "options": {"num_predict": 12}})
    node = ["node", "--input-type=module", "-e", FETCH, f"{url}/api/chat", body]
    lines = subprocess.run(node, capture_output=True, text=True, check=True, timeout=120).stdout.splitlines()
    return chat, messages, [json.loads(line)["message"]["content"] for line in lines]


def test_each_client_gets_the_same_deltas_with_the_server_gone(live_dir, tmp_path):
    path = tmp_path / "clients.yaml"
    with servers.serve_ollama(live_dir) as ollama, running("record", "--upstream", ollama.url, "--out", path) as url:
        recorded = answers(url, ollama.model)
    with pytest.raises(httpx.ConnectError):
        httpx.get(ollama.url, trust_env=False)
    with running("replay", path) as url:
        assert answers(url, ollama.model) == recorded
    assert all(len(deltas) > 1 for deltas in recorded)
    assert [each.response.ending for each in storage.load(path).exchanges] == ["clean"] * 3
    assert KEY not in path.read_text()


def test_they_are_caught_with_no_change_of_address(live_dir, tmp_path):
    path = tmp_path / "clients.yaml"
    with servers.serve_ollama(live_dir) as ollama, use_cassette(path, record_mode="once", hosts=ollama.url) as served:
        recorded = answers(ollama.url, ollama.model)
    with use_cassette(path, all_played=True) as replayed:
        assert answers(ollama.url, ollama.model) == recorded
    assert (served.problems, replayed.problems, len(replayed.requests)) == ([], [], 3)
