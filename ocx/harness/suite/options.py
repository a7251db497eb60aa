"""The suite's options, which `pytest conformance` and `ocx certify` share."""

from collections.abc import Callable
from pathlib import Path

from ocx.harness.subjects.libraries import FORMS


def declare(add: Callable[..., object]) -> None:
    """`add` is argparse's `add_argument`, or pytest's `addoption`."""

    def many(flag: str, metavar: str, help: str, kind: type = str) -> None:
        add(flag, action="append", default=[], metavar=metavar, type=kind, help=help)

    many("--provider", "NAME", "A wire to certify. Repeatable; by default, all that the subject registers.")
    add("--adapter", metavar="MODULE:NAME", help="A Python factory, or the name of an ocx.adapters entry point.")
    add("--adapter-cmd", metavar="COMMAND", help="A program that speaks the subject protocol.")
    add("--library", metavar="NAME", help=f"A library, with no shim: {FORMS}.")
    add("--python", metavar="PATH", help="The interpreter in which the library is installed. Default: that of ocx.")
    many("--library-arg", "NAME=VALUE", "An argument for the library's constructor, as JSON or text. Repeatable.")
    add(
        "--gateway-cmd",
        metavar="COMMAND",
        help="Start a gateway on $OCX_PORT that calls $OCX_UPSTREAM_URL with $OCX_UPSTREAM_KEY.",
    )
    add("--gateway-url", metavar="URL", help="A gateway that already runs, such as http://127.0.0.1:4000/v1.")
    add("--front", choices=("openai-chat", "openai-responses", "anthropic"), help="The wire that the gateway serves.")
    add("--model", metavar="NAME", help="The model to ask the gateway for. Default: one of the provider's wire.")
    add(
        "--gateway-timeout",
        metavar="SECONDS",
        type=float,
        help="The gateway's own timeout. It adds the deadline cases.",
    )
    add("--gateway-key", metavar="KEY", help="The key that the gateway wants from its clients. Default: a made-up one.")
    many(
        "--gateway-header", "'NAME: VALUE'", "A header for the gateway; {url} and {key} are the provider's. Repeatable."
    )
    add("--upstream-port", metavar="PORT", type=int, help="Where ocx plays the provider. Needed with --gateway-url.")
    add(
        "--upstream-host",
        metavar="ADDRESS",
        help="The address for that, if a container must reach it. Default: 127.0.0.1.",
    )
    many("--cassettes", "DIR", "Cassettes of your own, beside the shipped ones. Repeatable.", Path)
    add(
        "--profile",
        choices=("safety", "contract"),
        help="The verdict that sets the exit status. Default: safety for a library or gateway, else contract.",
    )
    many("--report", "FILE", "Write a .json, .md or .html report. Repeatable.", Path)
    add("--repro", metavar="DIR", type=Path, help="Write a folder for each finding, which reproduces it without ocx.")
    add("--known-failures", metavar="FILE", type=Path, help="Case ids or patterns that may fail, one a line.")
    add("--write-known-failures", metavar="FILE", type=Path, help="List this run's failing cases in a file.")
    add("--baseline", metavar="DIR", type=Path, help="Compare requests and events with your own snapshots.")
    add("--snapshot-update", action="store_true", help="Write the snapshots in place of comparing them.")
    many("--case", "ID", "Run only this case. Repeatable.")
    add("--example", metavar="FILE", type=Path, help="With --case: run a saved example in place of generated ones.")
    add("--seed", type=int, default=0, help="The seed of the properties' examples. Default: 0.")
