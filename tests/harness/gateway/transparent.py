"""A proxy that copies bytes both ways, and knows nothing of HTTP."""

import asyncio
import os
from contextlib import suppress
from urllib.parse import urlsplit


async def copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


async def serve(reader, writer):
    upstream = await asyncio.open_connection("127.0.0.1", urlsplit(os.environ["OCX_UPSTREAM_URL"]).port)
    await asyncio.gather(copy(reader, upstream[1]), copy(upstream[0], writer))


async def main():
    await (await asyncio.start_server(serve, "127.0.0.1", int(os.environ["OCX_PORT"]))).serve_forever()


asyncio.run(main())
