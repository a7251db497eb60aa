import asyncio
import ssl
from contextlib import nullcontext

import httpx
import pytest
import trustme

from ocx.runtime.connections import AsyncioTransport

BODY = bytes(range(256)) * 20_000


@pytest.fixture
async def tls_echo():
    """The URL of an HTTPS server that returns each request's body, and the authority that signed it."""

    async def echo(reader, writer):
        while not reader.at_eof():
            try:
                await reader.readuntil(b"\r\n\r\n")
                body = await reader.readexactly(len(BODY))
            except (OSError, asyncio.IncompleteReadError):
                break
            port = writer.get_extra_info("peername")[1]
            writer.write(b"HTTP/1.1 200 OK\r\nx-port: %d\r\ncontent-length: %d\r\n\r\n%b" % (port, len(body), body))
        writer.transport.abort()

    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = await asyncio.start_server(echo, "127.0.0.1", 0, ssl=context)
    yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}", authority
    server.close()


async def test_large_bodies_cross_tls_both_ways_on_one_connection(tls_echo):
    url, authority = tls_echo
    context = ssl.create_default_context()
    authority.configure_trust(context)
    async with httpx.AsyncClient(transport=AsyncioTransport(context, httpx.Limits())) as client:
        first, second = [await client.post(url, content=BODY) for _ in range(2)]
    assert first.content == second.content == BODY
    assert first.headers["x-port"] == second.headers["x-port"]


async def test_an_untrusted_certificate_is_refused(tls_echo):
    async with httpx.AsyncClient(transport=AsyncioTransport(ssl.create_default_context(), httpx.Limits())) as client:
        with pytest.raises(httpx.ConnectError):
            await client.get(tls_echo[0])


@pytest.mark.parametrize("at_most_once", [False, True])
async def test_a_request_that_meets_a_closing_connection_goes_again_on_a_new_one(at_most_once):
    async def answers_once(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n")
        await reader.read(1)
        writer.close()

    server = await asyncio.start_server(answers_once, "127.0.0.1", 0)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    async with httpx.AsyncClient(transport=AsyncioTransport(ssl.create_default_context(), httpx.Limits())) as client:
        await client.get(url)
        with pytest.raises(httpx.TransportError) if at_most_once else nullcontext():
            assert (await client.get(url, extensions={"at_most_once": at_most_once})).is_success
    server.close()


CHUNKED = b"transfer-encoding: chunked\r\n\r\n"


@pytest.mark.parametrize("size", [1, 2, 3, 1000])
@pytest.mark.parametrize(
    ("method", "answer", "body"),
    [
        ("GET", b"HTTP/1.1 200 OK\r\n" + CHUNKED + b"1\r\na\r\n2;x=y\r\nbc\r\n1\r\nd\r\n0\r\nt: v\r\n\r\n", b"abcd"),
        ("GET", b"HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\nTransfer-Encoding: Chunked\n\n1\r\na\r\n0\r\n\r\n", b"a"),
        ("GET", b"HTTP/1.1 204 No Content\r\n" + CHUNKED, b""),
        ("HEAD", b"HTTP/1.1 200 OK\r\n" + CHUNKED, b""),
    ],
    ids=["extension-and-trailer", "bare-line-feeds", "204", "head"],
)
async def test_an_answer_in_any_pieces_leaves_its_connection_ready_for_the_next(method, answer, body, size):
    async def answers_twice(reader, writer):
        server.close()
        for _ in range(2):
            await reader.readuntil(b"\r\n\r\n")
            for start in range(0, len(answer), size):
                writer.write(answer[start : start + size])
                await asyncio.sleep(0)
        writer.close()

    server = await asyncio.start_server(answers_twice, "127.0.0.1", 0)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    async with httpx.AsyncClient(transport=AsyncioTransport(ssl.create_default_context(), httpx.Limits())) as client:
        assert [(await client.request(method, url)).content for _ in range(2)] == [body, body]


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nx: ", b"HTTP/1.1 200 OK\r\n" + CHUNKED + b"1\r\na\r\n1"])
async def test_an_endless_header_or_chunk_size_is_refused(start):
    async def never_ends_the_line(reader, writer):
        writer.write(start + b"1" * 1_000_000)
        await asyncio.gather(reader.read(), return_exceptions=True)
        writer.close()

    server = await asyncio.start_server(never_ends_the_line, "127.0.0.1", 0)
    async with httpx.AsyncClient(transport=AsyncioTransport(ssl.create_default_context(), httpx.Limits())) as client:
        with pytest.raises(httpx.RemoteProtocolError, match="too long"):
            await client.get(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    server.close()
