import httpx
import pytest

import ocx
from ocx.harness.kit.script import Script
from ocx.harness.wires.devin import answers
from ocx.protos.devin import chat_pb2 as pb


class Cognition:
    """A server in memory. `bodies` answers an RPC by name: bytes, or a status."""

    def __init__(self):
        self.requests = []
        self.bodies = {
            "GetUserJwt": answers.jwt().body,
            "GetCascadeModelConfigs": answers.catalog().body,
            "GetChatMessage": answers.encode(Script(["Fine."])).body,
        }

    def adapter(self, **config):
        def answer(request):
            self.requests.append(request)
            body = self.bodies[request.url.path.rpartition("/")[2]]
            return httpx.Response(body) if isinstance(body, int) else httpx.Response(200, content=body)

        client = httpx.AsyncClient(transport=httpx.MockTransport(answer))
        return ocx.create(
            {"adapter": "devin", "baseUrl": "http://127.0.0.1:9", "apiKey": "key", **config}, client=client
        )

    def asked(self, rpc):
        return [request for request in self.requests if request.url.path.endswith(rpc)]

    @property
    def chats(self):
        return [pb.GetChatMessageRequest.FromString(each.content[5:]) for each in self.asked("GetChatMessage")]

    async def turn(self, adapter=None, incoming=None, **fields):
        request = ocx.Request(**{"model": "swe-1-6", "messages": [ocx.Message("user", "Hi.")], **fields})
        return ocx.fold([event async for event in (adapter or self.adapter()).generate(request, incoming=incoming)])


@pytest.fixture
def cognition():
    return Cognition()
