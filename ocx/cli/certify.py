"""`ocx certify`: the suite from an installed package, whatever pytest configuration the caller has."""

import os
import sys

import typer

CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def certify(context: typer.Context) -> None:
    """Run the conformance suite on an adapter."""
    import argparse
    import tempfile

    from ocx.harness.suite import options

    parser = argparse.ArgumentParser(
        context.command_path,
        description="Run the conformance suite. Exit status 0 means no unexpected failure of a required case.",
        epilog="pytest's own options work too, such as -k, -x, -n and --junitxml.",
        allow_abbrev=False,
    )
    options.declare(parser.add_argument)
    ours, others = parser.parse_known_args(context.args)
    # pytest would take a value that stands apart from its option for a path, and load the conftest.py above it.
    joined = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, given in vars(ours).items()
        for value in (given if isinstance(given, list) else [given])
        if value is not None and value is not False
    ]
    with tempfile.TemporaryDirectory(prefix="ocx-") as scratch:
        status = _run_pytest(context.command_path, [*joined, *others], scratch)
    raise typer.Exit(status)


def _run_pytest(command: str, arguments: list[str], scratch: str) -> int:
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    # Nothing is written into site-packages, or beside the caller's files.
    sys.dont_write_bytecode = True
    os.environ.update(PYTHONDONTWRITEBYTECODE="1", HYPOTHESIS_STORAGE_DIRECTORY=scratch, OCX_SUITE_COMMAND=command)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # Before 8.4, pytest has no option for this.
    import pytest

    from ocx.harness.cassette.storage import shipped

    rules = shipped("conformance")
    return int(pytest.main([str(rules), "-c", str(rules / "pytest.ini"), f"--confcutdir={rules}", *arguments]))
