"""The `ocx` command. Each module here is one subcommand, and imports what is heavy only when it runs."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated


def main() -> None:
    """Run the command. Usage text names it as it was called, since `ocx` may be another project's command."""
    import typer

    def show_version(asked: bool) -> None:
        if asked:
            from importlib.metadata import version

            typer.echo(f"ocx-conformance {version('ocx-conformance')}")
            raise typer.Exit

    def options(
        version: Annotated[
            bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version and exit.")
        ] = False,
    ) -> None:
        pass

    # Plain tracebacks: the pretty ones can print local variables, keys among them.
    app = typer.Typer(
        callback=options,
        help="Certify LLM provider adapters, and record and replay their traffic.",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in (found.name for found in iter_modules(__path__) if not found.name.startswith("_")):
        module = import_module(f"{__name__}.{name}")
        app.command(name.rstrip("_"), context_settings=getattr(module, "CONTEXT", None))(getattr(module, name))
    app()
