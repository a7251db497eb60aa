"""A library behind one of our drivers. The driver declares its features, so the library has promised nothing."""

from msgspec.structs import replace

from ocx.harness.cassette.model import Cassette
from ocx.harness.subjects.program import ProgramSubject
from ocx.harness.trial.host import Host
from ocx.harness.wires import PROVIDERS, wire_for


class Library(ProgramSubject, Host):
    def adapt(self, cassette: Cassette) -> Cassette:
        """Reading reasoning is only advice on a wire whose owner never sends any."""
        reasons = any(step.expect.reasoning for step in cassette.steps)
        if reasons and cassette.provider in PROVIDERS and not wire_for(cassette.provider).owner_sends_reasoning:
            return replace(cassette, level="recommended")
        return cassette
