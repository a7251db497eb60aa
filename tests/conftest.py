import base64
import json
import os
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, settings

import ocx
from ocx.harness.suite.cases import examples_by_seed_alone

settings.register_profile(
    "ocx", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("ocx")


@pytest.fixture(scope="session", autouse=True)
def same_examples_on_every_run():
    with examples_by_seed_alone():
        yield


@pytest.fixture(autouse=True)
def private_config_dir(tmp_path_factory, monkeypatch, request):
    """No test reads or writes the user's own credentials and caches."""
    folder = tmp_path_factory.getbasetemp() / "config" / str(abs(hash(request.node.nodeid)))
    monkeypatch.setenv("OCX_CONFIG_DIR", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture(scope="session")
def corpus():
    """`corpus(name)` gives the cases of one file of third-party recordings."""
    folder = os.environ.get("OCX_CORPUS")
    if not folder:
        pytest.skip("OCX_CORPUS is not set")
    return lambda name: [json.loads(line) for line in Path(folder, f"{name}.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def answering():
    """`answering(config, response)` gives an adapter whose every request gets this corpus-shaped response."""

    def create(config, response):
        body = base64.b64decode(response["body_base64"]) if "body_base64" in response else response["body"].encode()

        def answer(request):
            return httpx.Response(response.get("status", 200), headers=response.get("headers"), content=body)

        client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
        return ocx.create({"baseUrl": "http://127.0.0.1:9/v1", "apiKey": "test-key", **config}, client=client)

    return create
