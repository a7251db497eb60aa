"""Records the example's cassettes again, from a local fake that stands in for both providers.

With a real provider, `pytest --ocx-record=all` is all that you need. Here the hosts do not exist, so HTTPS_PROXY leads
the recorder to the fake. No model wrote the answers, so the cassettes are then labelled as authored.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Provenance, WireRequest
from ocx.harness.playback.response import play
from ocx.harness.replay.background import run_in_background
from ocx.harness.replay.request_log import LoggedRequest
from ocx.harness.replay.scripted import Reply
from ocx.harness.server.proxy import ProxyServer

HERE = Path(__file__).parent
CALL = Reply(calls=[("delete_files", {"folder": "logs", "older_than_days": 30})])
ANSWER = Reply(["I deleted", " 12 files", " from logs,", " and kept all", " that are newer", " than 30 days."])


async def fake_provider(channel):
    request = WireRequest(channel.method, channel.path, channel.headers, body=await channel.body())
    is_first_turn = len(LoggedRequest(request).request.messages) == 1
    await play(channel, (CALL if is_first_turn else ANSWER).exchange(request).response)


def record():
    """Gives pytest's exit status."""
    fake = run_in_background(ProxyServer(fake_provider, print).__aenter__())
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder, "fake.pem").write_text(fake.authority.certificate)
        for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
            patch.delenv(name)
        patch.setenv("HTTPS_PROXY", fake.url)
        patch.setenv("SSL_CERT_FILE", f"{folder}/fake.pem")
        status = pytest.main([str(HERE), "-q", "--ocx-record=all", "-k", "not scripted"])
    run_in_background(fake.__aexit__())
    for path in HERE.glob("cassettes/*/*.yaml"):
        cassette = storage.load(path)
        cassette.provenance = Provenance("authored", "the local fake in record.py, through ocx's recorder")
        storage.save(cassette, path)
    return status


if __name__ == "__main__":
    sys.exit(record())
