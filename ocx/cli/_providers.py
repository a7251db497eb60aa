"""The config file's providers, for the commands that call them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail

if TYPE_CHECKING:
    from ocx.bridge.providers import Providers

ConfigOption = Annotated[Path | None, typer.Option(help="The config file, if not the default one.")]


def configured(path: Path | None, only: str | None = None) -> "Providers":
    """With `only`, no other provider is made, so that a mistake in another cannot stop the command."""
    from ocx.adapters.config_file import default_config_path, load_providers
    from ocx.bridge.providers import Providers
    from ocx.contract.errors import AppError

    path = path or default_config_path()
    try:
        configs = load_providers(path)
        if not configs:
            fail(f"{path} has no providers.")
        if only is not None and only not in configs:
            fail(f"{path} has no provider {only!r}. It has: {', '.join(configs)}.")
        return Providers.of(configs if only is None else {only: configs[only]})
    except AppError as error:
        fail(error.message)
