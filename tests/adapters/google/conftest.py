import asyncio
from types import SimpleNamespace

import httpx
import pytest

import ocx

LOCAL = "http://127.0.0.1:9"


@pytest.fixture
def google(monkeypatch, tmp_path):
    """An in-process Google. Naming a credential file keeps google-auth from looking anywhere else."""
    for name in ("GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION", "GOOGLE_CLOUD_QUOTA_PROJECT", "GEMINI_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(tmp_path / "adc.json"))
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    world = SimpleNamespace(adc=tmp_path / "adc.json", turns=[], grants=[], refusals=[], parts=[{"text": "Fine."}])
    world.grant_refusal, world.stalls = None, False

    async def serve(request):
        if request.url.path == "/token":
            world.grants.append(request)
            if world.stalls:
                await asyncio.Event().wait()
            grant = {"access_token": f"token-{len(world.grants)}", "expires_in": 3600}
            return world.grant_refusal or httpx.Response(200, json=grant)
        world.turns.append(request)
        if world.refusals:
            status, message = world.refusals.pop(0)
            return httpx.Response(status, json={"error": {"code": status, "message": message}})
        chunk = {"candidates": [{"content": {"parts": world.parts}, "finishReason": "STOP"}]}
        return httpx.Response(200, json={"response": chunk} if "v1internal" in request.url.path else chunk)

    def create(**config):
        local = {"adapter": "google", "baseUrl": LOCAL, "endpoints": {"token": f"{LOCAL}/token"}}
        return ocx.create(local | config, client=httpx.AsyncClient(transport=httpx.MockTransport(serve)))

    async def ask(adapter, *history, incoming=None, first="hi"):
        request = ocx.Request("gemini-3-pro", [ocx.Message("user", first), *history])
        return ocx.fold([event async for event in adapter.generate(request, incoming=incoming)])

    world.create, world.ask = create, ask
    return world
