"""`ocx chat`. Standard output holds the answer alone, as text that cannot drive the terminal."""

import sys
from contextlib import aclosing
from typing import TYPE_CHECKING, Annotated

import typer

from ocx.cli._exit import fail
from ocx.cli._providers import ConfigOption, configured

if TYPE_CHECKING:
    from ocx.contract.adapter import ProviderAdapter
    from ocx.contract.request import Request


def chat(
    model: Annotated[str, typer.Argument(help="<provider>/<model>")],
    prompt: Annotated[str | None, typer.Argument(help="Default: standard input.")] = None,
    config: ConfigOption = None,
    system: Annotated[str | None, typer.Option(help="A system message.")] = None,
    effort: Annotated[str | None, typer.Option(help="Reasoning effort, such as low or high.")] = None,
    max_tokens: Annotated[int | None, typer.Option(min=1, help="The longest answer.")] = None,
) -> None:
    """Run one turn. Reasoning goes to standard error. Exit status 1 means that the answer failed or was cut short."""
    import asyncio

    from ocx.contract.errors import AppError
    from ocx.contract.request import Message, Reasoning, Request

    try:
        provider, own_id = configured(config, model.partition("/")[0]).route(model)
    except AppError as error:
        fail(error.message)
    if prompt is None and not sys.stdin.isatty():
        prompt = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    if not prompt or prompt.isspace():
        fail("Give a prompt, as an argument or on standard input.")
    messages = [Message("system", system), Message("user", prompt)] if system else [Message("user", prompt)]
    request = Request(own_id, messages, max_tokens=max_tokens, reasoning=Reasoning(effort) if effort else None)
    raise typer.Exit(asyncio.run(_show(provider.adapter, request)))


async def _show(adapter: "ProviderAdapter", request: "Request") -> int:
    from ocx.cli._listen import warn
    from ocx.contract.events import Done, Error, TextDelta, ThinkingDelta
    from ocx.harness.cassette.compare import terminal_safe

    problem = None
    open_line: bool | None = None  # Whether the unfinished line is on standard error.
    async with aclosing(adapter), aclosing(adapter.generate(request)) as events:
        async for event in events:
            if isinstance(event, TextDelta | ThinkingDelta) and event.text:
                aside = isinstance(event, ThinkingDelta)
                if open_line not in (None, aside):
                    typer.echo(err=not aside)
                typer.echo(terminal_safe(event.text), nl=False, err=aside)
                open_line = None if event.text.endswith("\n") else aside
            elif isinstance(event, Error):
                problem = f"{event.as_exception()} {event.params.detail or ''}".strip()
            elif isinstance(event, Done) and event.finish != "stop":
                problem = f"The answer ended with {event.finish}."
    if open_line is not None:
        typer.echo(err=open_line)
    if problem:
        warn(problem)
    return 1 if problem else 0
