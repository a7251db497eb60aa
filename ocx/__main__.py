"""`python -m ocx`, the same as the `ocx` command."""

from ocx.cli import main

main()
