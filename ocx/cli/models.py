"""`ocx models`."""

from contextlib import aclosing
from typing import Annotated

import typer

from ocx.cli._providers import ConfigOption, configured


def models(
    provider: Annotated[str | None, typer.Argument(help="Default: every provider of the config.")] = None,
    config: ConfigOption = None,
) -> None:
    """List models as <provider>/<model>. Exit status 1 means that a provider gave no list."""
    import asyncio

    from ocx.bridge.providers import Listing
    from ocx.cli._listen import warn
    from ocx.harness.cassette.compare import terminal_safe

    providers = configured(config, provider)

    async def listed() -> list[Listing]:
        async with aclosing(providers):
            return await providers.listings()

    listings = asyncio.run(listed())
    for listing in listings:
        for model in listing.models:
            # An id is one line, whatever the provider put in it.
            typer.echo(" ".join(terminal_safe(f"{listing.provider}/{model.id}").splitlines()))
        if listing.error:
            warn(f"{listing.provider}: {listing.error}")
    raise typer.Exit(1 if any(listing.error for listing in listings) else 0)
