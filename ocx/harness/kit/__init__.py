"""All that a wire kit needs of the harness. The kits that ocx ships import nothing else from it.

A kit is an instance of a `Wire` subclass, registered under the entry-point group `ocx.kits`.
docs/writing-a-kit.md is the guide.
"""

from typing import TYPE_CHECKING

from ocx.contract.shape import Json
from ocx.harness.cassette.bodies import payload_end
from ocx.harness.cassette.model import (
    Cassette,
    Exchange,
    Expect,
    Must,
    Wait,
    WireRequest,
    WireResponse,
    json_response,
    sse_response,
)
from ocx.harness.cassette.notation import frame_ends
from ocx.harness.cassette.storage import shipped
from ocx.harness.kit.canaries import AsksForLocalWork, Canaries
from ocx.harness.kit.dialect import Dialect, Dialects, Draft
from ocx.harness.kit.player import Player
from ocx.harness.kit.problem import Problem
from ocx.harness.kit.provider_error import ProviderError
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.script import CALLS, REASONING, TEXT, Script, ScriptedCall
from ocx.harness.kit.timeline import Timeline
from ocx.harness.kit.wire import Variant, Wire
from ocx.harness.playback.response import play
from ocx.harness.server import Channel, Ending
from ocx.protos.schema import FormerField, ProtoSchema, Rpc

if TYPE_CHECKING:
    from ocx.harness.playback.duplex import DuplexStream, HungUp, Unanswered, break_off
else:

    def __getattr__(name):
        # The names for duplex streams load protobuf, which most kits do not need.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ocx.harness.playback import duplex

        return getattr(duplex, name)


__all__ = [
    "CALLS",
    "REASONING",
    "TEXT",
    "AsksForLocalWork",
    "Canaries",
    "Cassette",
    "Channel",
    "Dialect",
    "Dialects",
    "Draft",
    "DuplexStream",
    "Ending",
    "Exchange",
    "Expect",
    "FormerField",
    "HungUp",
    "Json",
    "Must",
    "Player",
    "Problem",
    "ProtoSchema",
    "ProviderError",
    "ReceivedRequest",
    "Rpc",
    "Script",
    "ScriptedCall",
    "Timeline",
    "Unanswered",
    "Variant",
    "Wait",
    "Wire",
    "WireRequest",
    "WireResponse",
    "break_off",
    "frame_ends",
    "json_response",
    "payload_end",
    "play",
    "shipped",
    "sse_response",
]
