import json
import os
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from ocx.harness.cassette.model import json_response
from ocx.harness.playback.response import play
from ocx.harness.server import Server


@pytest.fixture
def config(tmp_path):
    def write(**row):
        (tmp_path / "ocx.json").write_text(json.dumps({"providers": {"p": {"adapter": "openai-chat", **row}}}))
        return tmp_path / "ocx.json"

    return write


async def test_it_serves_with_a_key_from_the_environment_until_interrupted(config):
    keys = []

    async def provider(channel):
        keys.append(channel.headers["authorization"])
        await channel.body()
        await play(channel, json_response({"choices": [{"message": {"content": "Hello"}, "finish_reason": "stop"}]}))

    async with Server(provider) as server, httpx.AsyncClient(timeout=60) as client:
        path = config(baseUrl=server.url, apiKeyEnv="P_KEY")
        command = [sys.executable, "-m", "ocx", "serve", "--config", path, "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=os.environ | {"P_KEY": "the-key"}, **pipes) as process:
            try:
                url = process.stdout.readline().split()[-1]
                reply = await client.post(f"{url}/responses", json={"model": "p/m", "input": "Hi."})
            finally:
                process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    assert url.startswith("http://127.0.0.1:")
    assert (reply.json()["output"][0]["content"][0]["text"], keys) == ("Hello", ["Bearer the-key"])


def test_another_address_needs_a_token(run_ocx, monkeypatch):
    monkeypatch.delenv("OCX_BRIDGE_TOKEN", raising=False)
    done = run_ocx("serve", "--host", "0.0.0.0")
    assert (done.returncode, "OCX_BRIDGE_TOKEN" in done.stderr) == (2, True)


def test_a_busy_port_is_one_line(run_ocx, config):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run_ocx("serve", "--config", config(baseUrl=f"http://127.0.0.1:{port}"), "--port", port)
    assert (done.returncode, done.stderr.count("\n"), "Cannot listen" in done.stderr) == (2, 1, True)
