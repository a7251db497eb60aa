"""The `ocx` command. Each module here is one subcommand, and imports what is heavy only when it runs."""

from importlib import import_module
from pkgutil import iter_modules


def main() -> None:
    import typer

    # Plain tracebacks: the pretty ones can print local variables, keys among them.
    app = typer.Typer(
        help="Certify LLM provider adapters, and record and replay their traffic.",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in (found.name for found in iter_modules(__path__) if not found.name.startswith("_")):
        module = import_module(f"{__name__}.{name}")
        app.command(name.rstrip("_"), context_settings=getattr(module, "CONTEXT", None))(getattr(module, name))
    app(prog_name="ocx")
