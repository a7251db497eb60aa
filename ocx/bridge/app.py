"""The bridge's two routes. Every request passes the guard first, and every refusal is a Responses error body."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ocx.bridge.delivery import Delivery, refusal
from ocx.bridge.failures import Failure, failure_of, is_codex
from ocx.bridge.guards import Guard
from ocx.bridge.passthrough import Passthrough, relayed_body
from ocx.bridge.providers import Providers
from ocx.bridge.request import read_request
from ocx.bridge.translation import Translation
from ocx.contract.errors import AppError
from ocx.contract.events import Error
from ocx.contract.limits import MIB
from ocx.contract.shape import Json
from ocx.runtime.payloads import MalformedPayload, decode_json
from ocx.translate.responses.tools import text_at

REQUEST_BYTES = 64 * MIB

_BODY = msgspec.json.Decoder(Json)
_ROUTES = "The bridge serves POST /v1/responses and GET /v1/models."
_REFUSALS = {
    404: ("unknown_url", _ROUTES),
    405: ("method_not_allowed", _ROUTES),
    413: ("request_too_large", f"The request is larger than the limit of {REQUEST_BYTES // MIB} MiB."),
    415: ("unsupported_encoding", "Send the request without compression."),
}

_log = logging.getLogger("ocx")


def create_app(providers: Providers, guard: Guard | None = None) -> Starlette:
    """With no guard, the app must listen on loopback. It closes the providers when it stops."""
    guard = guard or Guard()

    async def responses(http: Request) -> Response:
        codex = is_codex(http.headers)
        try:
            return _delivery(await _body(http), http.headers, providers, guard, codex=codex)
        except AppError as error:
            return refusal(failure_of(Error.of(error), codex=codex))
        except ClientDisconnect:
            return Response(status_code=400)

    async def models(http: Request) -> Response:
        listings = await providers.listings()
        errors = [(listing.provider, listing.error) for listing in listings if listing.error]
        for name, error in errors:
            _log.warning("Provider %r lists no models: %s", name, error.message)
        if errors and len(errors) == len(listings):
            return refusal(failure_of(Error.of(errors[0][1]), codex=False))
        data = [
            {"id": f"{listing.provider}/{model.id}", "object": "model", "created": 0, "owned_by": listing.provider}
            for listing in listings
            for model in listing.models
        ]
        return JSONResponse({"object": "list", "data": data})

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        await providers.aclose()

    return Starlette(
        routes=[Route("/v1/responses", responses, methods=["POST"]), Route("/v1/models", models)],
        middleware=[Middleware(_guarded, guard=guard)],
        exception_handlers={HTTPException: _refused},
        lifespan=lifespan,
    )


def _delivery(body: Json, headers: Headers, providers: Providers, guard: Guard, *, codex: bool) -> Delivery:
    provider, model = providers.route(text_at(body, "model", "A request"))
    incoming = guard.passed_on(headers, forwards=provider.forwards)
    adapter, streams = provider.adapter, body.get("stream") is True
    if getattr(adapter, "passthrough", False) and hasattr(adapter, "relay"):
        events = adapter.relay(relayed_body(body, model), incoming)
        return Delivery(events, Passthrough(body, codex=codex), streams=streams, codex=codex)
    request, tools = read_request(body, model, provider.issuer)
    translation = Translation(body, request, tools, provider.issuer, codex=codex)
    return Delivery(adapter.generate(request, incoming=incoming), translation, streams=streams, codex=codex)


async def _body(http: Request) -> Json:
    if http.headers.get("content-encoding", "identity") != "identity":
        raise HTTPException(415)
    if int(http.headers.get("content-length", 0)) > REQUEST_BYTES:
        raise HTTPException(413)
    data = bytearray()
    async for chunk in http.stream():
        data += chunk
        if len(data) > REQUEST_BYTES:
            raise HTTPException(413)
    try:
        return decode_json(_BODY, bytes(data).removeprefix(b"\xef\xbb\xbf"))
    except MalformedPayload:
        raise AppError("INVALID_REQUEST", "The request's body is not a JSON object.") from None


def _guarded(app: ASGIApp, guard: Guard) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        objection = scope["type"] == "http" and guard.objection(Headers(scope=scope))
        await (refusal(objection) if objection else app)(scope, receive, send)

    return guarded


async def _refused(http: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code, message = _REFUSALS[error.status_code]
    # Codex repeats a request that gets any of these statuses.
    status = 400 if is_codex(http.headers) else error.status_code
    return refusal(Failure(status, "invalid_request_error", code, message))
