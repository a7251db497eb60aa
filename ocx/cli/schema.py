"""`ocx schema`."""

from typing import Annotated

import typer

from ocx.cli._exit import fail


def schema(name: Annotated[str, typer.Argument(help="command, reply, hello, cassette, config or report.")]) -> None:
    """Print the JSON Schema of a protocol message or a file."""
    import json

    from ocx.harness.tools.schemas import TYPES, schema_of

    if name not in TYPES:
        fail(f"There is no schema {name!r}. Known: {', '.join(TYPES)}.")
    print(json.dumps(schema_of(name), indent=1))
