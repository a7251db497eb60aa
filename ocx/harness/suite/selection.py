"""From the command line's options to a subject and the providers to hold it to."""

import shlex
import sys
from argparse import Namespace
from pathlib import Path

from ocx.contract.registry import ALIASES
from ocx.harness import plugins
from ocx.harness.cassette.model import Cassette
from ocx.harness.cassette.storage import load_folder, shipped
from ocx.harness.plugins import KitError
from ocx.harness.subjects.base import Subject
from ocx.harness.subjects.features import BEHAVIOURS, FEATURES
from ocx.harness.subjects.libraries import driver_command
from ocx.harness.subjects.program import ProgramSubject
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.library import Library
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.snapshots import Baseline
from ocx.harness.trial.host import host_of
from ocx.harness.wires import PROVIDERS, wire_for, wire_names
from ocx.harness.wires.cassette_only import CassetteOnlyWire

_SUBJECTS = ("adapter", "adapter_cmd", "library", "gateway_cmd", "gateway_url")
_OF_GATEWAYS = ("front", "model", "gateway_timeout", "gateway_key", "gateway_header", "upstream_port", "upstream_host")


class Mistake(Exception):
    """Options that cannot be run."""


def subject_of(options: Namespace) -> Subject:
    named = [name for name in _SUBJECTS if getattr(options, name)]
    if len(named) > 1:
        raise Mistake(f"Give --{named[0]} or --{named[1]}, not both.".replace("_", "-"))
    if is_gateway(options):
        return _gateway_of(options)
    if stray := [name for name in _OF_GATEWAYS if getattr(options, name)]:
        raise Mistake(f"--{stray[0].replace('_', '-')} needs --gateway-cmd or --gateway-url.")
    if options.library:
        return Library(
            options.library, driver_command(options.library, options.python, _asked_for(options), options.library_arg)
        )
    if options.python or options.library_arg:
        raise Mistake("--python and --library-arg need --library.")
    adapter = options.adapter
    outside = [name for name in _asked_for(options) if name in wire_names() and name not in PROVIDERS]
    if outside and not (adapter or options.adapter_cmd):
        if len(_asked_for(options)) > 1:
            raise Mistake(f"ocx has no adapter of its own for {outside[0]!r}: run it alone, or give --adapter.")
        adapter = outside[0]  # The one that its package registers under the same name.
    if adapter:
        providers = [word for name in _asked_for(options) for word in ("--provider", name)]
        return ProgramSubject(shlex.join([sys.executable, "-m", "ocx", "drive", "--adapter", adapter, *providers]))
    return ProgramSubject(options.adapter_cmd) if options.adapter_cmd else ReferenceSubject()


def is_gateway(options: Namespace) -> bool:
    return bool(options.gateway_cmd or options.gateway_url)


def _gateway_of(options: Namespace) -> Subject:
    from ocx.harness.gateway.options import GatewayOptions
    from ocx.harness.gateway.subject import Gateway

    if not options.front or len(_asked_for(options)) != 1:
        raise Mistake("A gateway needs --front, the wire that it serves, and one --provider, the wire that it calls.")
    try:
        samples = Samples(wire_for(_asked_for(options)[0]))
    except KitError as error:
        raise Mistake(str(error)) from None
    described = GatewayOptions(
        options.front,
        options.gateway_cmd,
        options.gateway_url,
        options.upstream_host or "127.0.0.1",
        options.upstream_port or 0,
        options.model,
        options.gateway_timeout,
        options.gateway_key,
        options.gateway_header,
    )
    return Gateway(
        described, samples.wire, samples.plain, samples.by_shape.get("whole") if samples.wire.has_whole_bodies else None
    )


def providers_of(options: Namespace, subject: Subject) -> list[Samples]:
    """Those asked for; else those of the user's cassettes; else all that the subject registers."""
    hello = subject.hello
    if unknown := sorted(set(hello.features) - set(FEATURES)):
        raise Mistake(f"The subject declares the unknown feature {unknown[0]!r}. Known: {', '.join(FEATURES)}.")
    if unknown := sorted(set(hello.lacks) - set(BEHAVIOURS)):
        raise Mistake(f"The subject lacks the unknown behaviour {unknown[0]!r}. Known: {', '.join(BEHAVIOURS)}.")
    asked_for, registered = _asked_for(options), [ALIASES.get(name, name) for name in hello.providers]
    only = asked_for or registered
    own = _own_cassettes(options.cassettes, only[0] if len(only) == 1 else None)
    names = asked_for or sorted(own) or [name for name in dict.fromkeys(registered) if name in wire_names()]
    known = f"Known: {', '.join(wire_names())}. For a provider of your own, give --cassettes."
    if not names:
        raise Mistake(f"The subject registers no provider that ocx knows, only {hello.providers}. {known}")
    providers = []
    for name in names:
        if name not in wire_names() and name not in own:
            raise Mistake(f"Unknown provider {name!r}. {known}")
        try:
            wire = wire_for(name) if name in wire_names() else CassetteOnlyWire(name, own[name].values())
        except KitError as error:
            raise Mistake(str(error)) from None
        provider = Samples(
            wire, own.get(name) or own.get(wire.cassettes.name if wire.cassettes else ""), host_of(subject).fixed_key
        )
        if not wire.can_encode and "stream" not in provider.by_shape:
            raise Mistake(
                f"Provider {name!r} needs a required cassette of one streamed text answer, with `completeAt`: "
                "the rules put their faults into it."
            )
        provider.snapshots_own = bool(options.baseline)
        providers.append(provider)
    return providers


def baseline_of(options: Namespace, subject: Subject) -> Baseline | None:
    """The user's snapshots, or the reference adapters' own."""
    if not (options.baseline or subject.is_reference):
        return None
    folder = options.baseline or shipped("conformance") / "__snapshots__"
    return Baseline(folder, updating=options.snapshot_update, complete=not options.baseline)


def has_several_groups(options: Namespace) -> bool:
    """Whether there is work for more than one process: several wires, or several variants of one."""
    names = _asked_for(options)
    if any(name not in PROVIDERS or name in plugins.registered() for name in names):
        return False
    return len(names) != 1 or len(wire_for(names[0]).variants) > 1


def _asked_for(options: Namespace) -> list[str]:
    names = options.provider or [case.partition("/")[0] for case in options.case]
    return list(dict.fromkeys(ALIASES.get(name, name) for name in names))


def _own_cassettes(folders: list[Path], default: str | None) -> dict[str, dict[str, Cassette]]:
    found: dict[str, dict[str, Cassette]] = {}
    for folder in folders:
        cassettes = load_folder(folder)
        if not any(cassette.steps for cassette in cassettes.values()):
            hint = "`ocx promote` adds them to a recording" if cassettes else "it has no .yaml file"
            raise Mistake(f"{folder} holds no cassette with steps: {hint}.")
        for name, cassette in cassettes.items():
            provider = cassette.provider or default
            if cassette.steps and not provider:
                raise Mistake(f"{folder / name}: say which `provider` this cassette is for.")
            if cassette.steps and provider:
                found.setdefault(ALIASES.get(provider, provider), {})[f"{folder.resolve().name}/{name}"] = cassette
    return found
