"""`ocx login`. A secret is never an argument, and is never printed."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ocx.cli._exit import fail

_SECRET_BYTES = 64 * 1024


def login(
    provider: Annotated[str | None, typer.Argument(help="A provider of the config, an adapter or a preset.")] = None,
    config: Annotated[Path | None, typer.Option(help="The config file, if not the default one.")] = None,
    api_key: Annotated[bool, typer.Option("--api-key", help="Ask for a plain key, or read it from stdin.")] = False,
    source: Annotated[Path | None, typer.Option("--from", help="The Devin CLI's or kiro-cli's file.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Sign in afresh, without the Devin CLI's login.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the sign-in link.")] = False,
    list_: Annotated[bool, typer.Option("--list", help="Print the names of the stored credentials.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Forget the provider's credential.")] = False,
) -> None:
    """Store a provider's credential in the OS keyring, or in a file that only you can read."""
    import asyncio

    from ocx.adapters.config_file import default_config_path, read_providers
    from ocx.contract.errors import AppError
    from ocx.login import find, log_in
    from ocx.runtime.credentials import CredentialStore

    store, user = CredentialStore(), _Terminal(opens_browser=not no_browser)
    try:
        if list_ and not (provider or remove):
            return typer.echo("".join(f"{name}\n" for name in store.names()), nl=False)
        if list_ or not provider:
            fail("Name a provider, or pass --list alone.")
        if remove and store.delete(provider):
            return typer.echo(f"Removed the credential {provider}.")
        path = config or default_config_path()
        target = find(provider, read_providers(path) if config or path.exists() else {})
        if remove:
            if not store.delete(target.slot):
                fail(f"No credential is stored for {provider}.")
            return typer.echo(f"Removed the credential {target.slot}.")
        if target.config is None:
            user.tell(f"No provider is called {provider} yet. The key will serve one of that name in a config.")
        asyncio.run(log_in(target, user, api_key=api_key, force=force, source=source))
    except AppError as error:
        fail(error.message)
    return typer.echo(f"Stored the credential {target.slot}.")


class _Terminal:
    def __init__(self, *, opens_browser: bool) -> None:
        self._opens_browser = opens_browser and (sys.stdin.isatty() or "BROWSER" in os.environ)

    def tell(self, text: str) -> None:
        typer.echo(text, err=True)

    def visit(self, url: str) -> None:
        import threading
        import webbrowser

        self.tell(f"Sign in at {url}")
        if self._opens_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    def ask_secret(self, what: str) -> str:
        import signal

        if not sys.stdin.isatty():
            piped = sys.stdin.buffer.read(_SECRET_BYTES + 1)
            if len(piped) > _SECRET_BYTES:
                fail(f"Standard input is longer than {_SECRET_BYTES} bytes, so it is no key.")
            return piped.decode("utf-8-sig", "replace").strip()
        # The event loop's handler would hold Ctrl-C back until the prompt had been answered.
        loops_own = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return str(typer.prompt(what, hide_input=True, err=True)).strip()
        finally:
            signal.signal(signal.SIGINT, loops_own)
