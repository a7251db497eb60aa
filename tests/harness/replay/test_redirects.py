"""Every hop of a redirect is recorded and replayed, and a key goes only where the client would have sent it."""

import httpx
import pytest

from ocx.harness.cassette import storage
from ocx.harness.replay.session import use_cassette
from ocx.harness.server import Server

KEY = {"authorization": "Bearer sk-planted-0123456789abcdef"}


@pytest.mark.parametrize("through", ["url", "interception"])
@pytest.mark.parametrize(
    "target", ["{same}/v1/end?a=1", "{same}/end", "/v1/end", "end", "{other}/v1/end", "https://cdn.test/end"]
)
def test_both_hops_replay(internet, tmp_path, through, target):
    other = internet.run(Server(internet.serve).__aenter__())
    location, path = target.format(same=internet.url, other=other.url), tmp_path / "c.yaml"
    expected = httpx.URL(f"{internet.url}/v1/start").join(location).raw_path

    async def redirects(channel):
        is_first = channel.path == "/v1/start"
        channel.start(*((302, {"location": location}) if is_first else (200, {})))
        await channel.write(b"" if is_first else channel.path.encode())
        await channel.finish()

    internet.handle = redirects
    for mode in ("once", "none"):
        with use_cassette(path, upstream=f"{internet.url}/v1", record_mode=mode) as served:
            start = f"{served.url}/start" if through == "url" else f"{internet.url}/v1/start"
            response = httpx.get(start, headers=KEY, follow_redirects=True)
        assert (response.content, served.problems, len(internet.channels)) == (expected, [], 2)
    internet.run(other.__aexit__())
    assert ("authorization" in internet.channels[1].headers) == ("{other}" not in target and "cdn" not in target)
    assert storage.load(path).exchanges[0].response.headers["location"] == location


def test_a_hop_that_an_old_cassette_lacks_is_a_miss_and_not_a_live_call(upstream, tmp_path):
    (tmp_path / "c.yaml").write_text(
        "version: 1\nprovenance: {kind: recorded}\nexchanges:\n- request: {method: GET, path: /}\n"
        f"  response: {{status: 302, headers: {{location: '{upstream.url}/end'}}}}\n"
    )
    with use_cassette(tmp_path / "c.yaml") as served:
        assert httpx.get(served.url, follow_redirects=True).status_code == 400
    assert (len(served.problems), upstream.bodies) == (1, [])
