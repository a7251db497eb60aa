import pytest

import ocx
from ocx.harness.kit import TEXT
from ocx.harness.wires import wire_for

NORMAL = {"openai-chat": '"stop"', "anthropic": '"end_turn"', "google": '"STOP"', "ollama-native": '"stop"'}


@pytest.mark.parametrize("wire", NORMAL)
async def test_a_finish_reason_that_is_not_known_is_no_success(wire, answering):
    request = ocx.Request("m", [ocx.Message("user", "Hello?")])
    response = wire_for(wire).encode(TEXT, request)
    body = response.body.decode().replace(NORMAL[wire], '"novel"')
    adapter = answering({"adapter": wire}, {"headers": response.headers, "body": body})
    end = ocx.fold([event async for event in adapter.generate(request)]).terminal
    assert (end.finish, end.reason) == ("incomplete", "novel")
