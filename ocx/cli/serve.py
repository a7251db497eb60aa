"""`ocx serve`. Its token is never an argument, which other users of the machine could read."""

import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail
from ocx.cli._providers import ConfigOption, configured

if TYPE_CHECKING:
    from ocx.bridge.providers import Providers


def serve(
    config: ConfigOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 10100,
    host: Annotated[str, typer.Option(help="Any address but loopback needs OCX_BRIDGE_TOKEN.")] = "127.0.0.1",
) -> None:
    """Serve every configured provider to Codex, or any Responses client, as <provider>/<model>."""
    import asyncio

    from ocx.bridge.app import create_app
    from ocx.bridge.guards import TOKEN_VARIABLE, Guard
    from ocx.bridge.server import open_socket, server_for, url_of
    from ocx.contract.errors import AppError

    try:
        guard = Guard(host, os.environ.get(TOKEN_VARIABLE, "").strip() or None)
        providers = configured(config)
        listener = open_socket(host, port)
    except AppError as error:
        fail(error.message)
    except OSError as error:
        fail(f"Cannot listen on {host} port {port}: {error.strerror}")

    async def run() -> None:
        await _warn_of_issues(providers)
        print(f"Serving {', '.join(providers.by_name)} at {url_of(listener)}", flush=True)
        await server_for(create_app(providers, guard)).serve([listener])

    with suppress(KeyboardInterrupt):
        asyncio.run(run())


async def _warn_of_issues(providers: "Providers") -> None:
    """A provider that lacks its key does not keep the others from being served."""
    for name, provider in providers.by_name.items():
        for issue in (await provider.adapter.validate_config()).issues:
            typer.echo(f"ocx: provider {name!r}: {issue.path} {issue.message}", err=True)
