"""Requests made by the official SDK, over our connections.

The SDK logs its options, URLs and response headers, and reads keys and headers from the environment. So it is never
given a secret: the address and the credentials are put on below it, and only its own identifying headers go out.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import ContextVar
from typing import Any, cast
from urllib.parse import urlsplit

import anthropic
import httpx
import httpx2
import msgspec

# The SDK would import these in its first request, which would spend that request's deadline.
from anthropic.resources import messages, models  # noqa: F401

from ocx.contract.config import ProviderConfig
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.http.transport import Transport

_SDK_HEADERS = ("user-agent", "x-stainless-")


class _Exchange(msgspec.Struct):
    outgoing: HttpRequest
    send: Callable[[HttpRequest], Awaitable[httpx.Response]]
    response: httpx.Response | None = None
    failure: Exception | None = None


_exchange: ContextVar[_Exchange] = ContextVar("exchange")


class SdkTransport(Transport):
    def __init__(self, config: ProviderConfig, client: httpx.AsyncClient | None = None) -> None:
        super().__init__(config, client)
        self._sdk = anthropic.AsyncAnthropic(
            # With a key and a URL of its own, the SDK looks for neither.
            api_key="withheld",
            base_url="http://withheld.invalid",
            max_retries=0,
            timeout=None,
            open_telemetry=False,
            http_client=httpx2.AsyncClient(transport=_Connections(), trust_env=False, follow_redirects=False),
        )

    async def send(self, outgoing: HttpRequest) -> httpx.Response:
        exchange = _Exchange(outgoing, super().send)
        token = _exchange.set(exchange)
        try:
            # The runtime closes the response, which is all that leaving this context would do.
            answer = await self._operation(outgoing).__aenter__()
        except anthropic.APIError:
            if exchange.response is None:
                raise exchange.failure or httpx.TransportError("The SDK sent nothing.") from None
            return exchange.response
        except BaseException:
            if exchange.response:
                await exchange.response.aclose()
            raise
        finally:
            _exchange.reset(token)
        assert exchange.response
        body = _FromSdk(answer.http_response)
        return httpx.Response(exchange.response.status_code, headers=exchange.response.headers, stream=body)

    def _operation(self, outgoing: HttpRequest) -> AbstractAsyncContextManager[anthropic.AsyncAPIResponse[Any]]:
        if not isinstance(outgoing.body, bytes):
            return self._sdk.models.with_streaming_response.list()
        api: Any = self._sdk.messages.with_streaming_response
        body = msgspec.json.decode(outgoing.body)
        counts = urlsplit(outgoing.url).path.endswith("/count_tokens")
        named = ("model", "messages") if counts else ("model", "messages", "max_tokens", "stream")
        arguments = {key: body.pop(key, anthropic.omit) for key in named}
        return (api.count_tokens if counts else api.create)(**arguments, extra_body=body)  # type: ignore[no-any-return]


class _Connections(httpx2.AsyncBaseTransport):
    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        exchange = _exchange.get()
        outgoing = exchange.outgoing
        headers = {name: value for name, value in request.headers.items() if name.startswith(_SDK_HEADERS)}
        sealed = HttpRequest(outgoing.url, {**headers, **outgoing.headers}, request.content or None, request.method)
        try:
            exchange.response = response = await exchange.send(sealed)
        except Exception as error:
            exchange.failure = error
        else:
            # The SDK reads an error body with no limit, so that is left to the runtime.
            return httpx2.Response(response.status_code, stream=_ToSdk(response) if response.is_success else None)
        # Raised out here with no cause, since the SDK logs the whole chain.
        raise httpx2.ConnectError("The request failed.")


class _ToSdk(httpx2.AsyncByteStream):
    def __init__(self, response: httpx.Response) -> None:
        self._response = response

    def __aiter__(self) -> AsyncIterator[bytes]:
        return aiter(cast(httpx.AsyncByteStream, self._response.stream))

    async def aclose(self) -> None:
        await self._response.aclose()


class _FromSdk(httpx.AsyncByteStream):
    def __init__(self, response: httpx2.Response) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with suppress(anthropic.APIConnectionError):
            async for data in cast(httpx2.AsyncByteStream, self._response.stream):
                yield data
            return
        raise httpx.ReadError("The connection broke.")

    async def aclose(self) -> None:
        await self._response.aclose()
