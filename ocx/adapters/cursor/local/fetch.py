"""Cursor's fetch exec: one GET from this machine, with none of the provider's headers."""

from contextlib import aclosing

from ocx.adapters.cursor.local.handler import ExecFailure
from ocx.adapters.cursor.replies import Result
from ocx.contract.config import ProviderConfig
from ocx.contract.limits import MIB
from ocx.protos.cursor import agent_pb2 as pb
from ocx.runtime.addresses import url_problem
from ocx.runtime.call import Call
from ocx.runtime.errors import classify
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport
from ocx.runtime.loop import run_call

_MOST_BYTES = 4 * MIB


async def fetch(args: pb.FetchArgs) -> Result:
    if problem := url_problem(args.url):
        raise ExecFailure(f"The URL {problem}.")

    async def get(call: Call) -> Result:
        response = await call.open(HttpRequest(args.url, method="GET"))
        text = (await call.read(response, _MOST_BYTES)).decode(response.encoding or "utf-8", "replace")
        content = f"Redirected to {response.headers['location']}" if response.has_redirect_location else text
        head = {"status_code": response.status_code, "content_type": response.headers.get("content-type")}
        return {"success": {"url": args.url, "content": content, **head}}

    plain = ProviderConfig()
    async with aclosing(Transport(plain)) as transport:
        return await run_call(Call(transport, plain.timeouts, classify), get)
