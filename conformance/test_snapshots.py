"""Byte-exact snapshots of the reference adapters' requests and events. `--snapshot-update` writes them anew."""

import difflib

import pytest

from ocx.harness.suite.rule import RECOMMENDED, require, rule
from ocx.harness.suite.snapshots import ProviderSnapshots, transcript


def repeatable(provider):
    """Cassettes whose events depend on no race with a reset or a deadline."""
    return {
        name: cassette
        for name, cassette in provider.cassettes.items()
        if (ProviderSnapshots.baseline or name not in provider.own)
        and all(each.response.ending == "clean" for each in cassette.exchanges)
    }


@rule("snapshot.unchanged", level=RECOMMENDED, cases=repeatable)
def test_as_last_reviewed(subject, cassette, snapshot):
    """A change to what goes over the wire shows in the pull request that makes it."""
    if not (subject.is_reference or ProviderSnapshots.baseline):
        pytest.skip("snapshots apply to the reference adapters, or with --baseline")
    seen = transcript(subject.replay(cassette))
    stored = snapshot.use_extension(ProviderSnapshots)
    if seen != stored:
        result = stored.executions[0]
        lines = difflib.unified_diff(
            str(result.recalled_data).split("\n"), str(result.asserted_data).split("\n"), n=0, lineterm=""
        )
        require(
            False, "\n".join(["the snapshot differs; if that is meant, run with --snapshot-update", *list(lines)[2:]])
        )
