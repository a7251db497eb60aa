import asyncio
import json

from ocx.harness.cassette.model import json_response
from ocx.harness.playback.response import play
from ocx.harness.server import Server


async def test_one_providers_failure_does_not_hide_the_others_models(run_ocx, tmp_path):
    async def provider(channel):
        listing = json_response({"data": [{"id": "a"}, {"id": "b\x1b[2J\nc"}]})
        await play(channel, listing if channel.path.startswith("/good") else json_response({}, 401))

    async with Server(provider) as server:
        rows = {name: {"adapter": "openai-chat", "baseUrl": f"{server.url}/{name}"} for name in ("bad", "good")}
        (tmp_path / "ocx.json").write_text(json.dumps({"providers": rows}))
        every = await asyncio.to_thread(run_ocx, "models", "--config", "ocx.json")
        one = await asyncio.to_thread(run_ocx, "models", "good", "--config", "ocx.json")
    assert every.stdout == one.stdout == "good/a\ngood/b\\x1b[2J c\n"
    assert (every.returncode, one.returncode) == (1, 0)
    assert every.stderr.startswith("ocx: bad: UNAUTHORIZED")
