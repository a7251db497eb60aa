"""Which recorded requests are sent again, in which order, and why the others are not. Nothing here sends."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from ocx.harness.cassette.model import Cassette
from ocx.harness.tools.drift.recorded import Recorded, recorded
from ocx.harness.tools.drift.repeatable import side_effect
from ocx.harness.tools.drift.sending import Upstream
from ocx.harness.wires import wire_names
from ocx.runtime.addresses import origin_of


class Selection:
    """The requests of some cassettes, sorted. Raises ValueError if it is not clear which host's requests to send."""

    def __init__(
        self, cassettes: Mapping[str, Cassette], upstream: Upstream, host: str | None, allow: Sequence[str]
    ) -> None:
        self.by_name = {name: list(recorded({name: cassette})) for name, cassette in cassettes.items()}
        self.all = [each for exchanges in self.by_name.values() for each in exchanges]
        origins = _origins_to_send(self.all, upstream.url, host)
        self.of_host = [each for each in self.all if origin_of(each.exchange.request.origin) in origins]
        """Those with which today's answers are compared, whether or not they are sent."""
        self.skipped: dict[Recorded, str] = {}
        """Those that are left out on purpose, each with the reason."""
        self.unfit: dict[Recorded, str] = {}
        """Those that should be sent and cannot be."""
        self._origins, self._allow, self._has_key = origins, allow, bool(upstream.key)
        self.batches = [
            (name, batch) for name, old in self.by_name.items() for batch in self._batches(cassettes[name], old)
        ]
        """Those to send, with their cassette's name. The requests of one batch go in order."""

    def _batches(self, cassette: Cassette, old: list[Recorded]) -> list[list[Recorded]]:
        sent, in_order = [], False
        for each in old:
            request = each.exchange.request
            what = f"{request.method} {each.path}"
            if origin_of(request.origin) not in self._origins:
                self.skipped[each] = f"recorded from another host, {request.origin or 'which is not named'}"
            elif cassette.provenance.kind == "authored":
                self.unfit[each] = "the cassette is authored, so it has no recorded request to send"
            elif not is_turn(cassette) and (effect := side_effect(each)) and not self._is_allowed(each):
                self.skipped[each] = f"{what} {effect}"
            else:
                sent.append(each)
                in_order |= is_turn(cassette) or bool(side_effect(each))
        if sent and is_turn(cassette):
            if len(sent) < len(old) or not (cassette.steps and cassette.provider in wire_names() and self._has_key):
                problem = "a protobuf recording needs `ocx promote` first, one host, and --key-env"
                self.unfit |= dict.fromkeys(sent, problem)
                return []
        return [sent] if in_order else [[each] for each in sent]

    def _is_allowed(self, each: Recorded) -> bool:
        request = each.exchange.request
        spellings = [f"{request.method} {path}" for path in (each.path, request.path.partition("?")[0])]
        return any(fnmatchcase(text, pattern) for pattern in self._allow for text in spellings)


def is_turn(cassette: Cassette) -> bool:
    """Whether it holds a protobuf conversation, which only an adapter can hold again."""
    return any(exchange.request.notation for exchange in cassette.exchanges)


def _origins_to_send(old: Sequence[Recorded], upstream: str, host: str | None) -> set[str]:
    """An exchange that names no origin was recorded through a base URL, and goes to whichever upstream is given."""
    named = {origin_of(each.exchange.request.origin): each.exchange.request.origin for each in old}
    named.pop("", None)
    choices = ", ".join(sorted(named.values())) or "no host"
    if host:
        if not (
            found := {
                origin for origin, text in named.items() if origin_of(host) == origin or text.endswith(f"//{host}")
            }
        ):
            raise ValueError(f"--host is not among the recordings, which name {choices}")
        return found
    if origin_of(upstream) in named:
        return {origin_of(upstream), ""}
    if len(named) > 1:
        raise ValueError(f"the recordings are from {choices}: say with --host whose requests go to --upstream")
    return {*named, ""}
