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
    parser.parse_known_args(context.args)
    with tempfile.TemporaryDirectory(prefix="ocx-") as scratch:
        status = _run_pytest(context.command_path, context.args, scratch)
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
