"""Bugs that were fixed in proxies for Kiro."""

import json

from msgspec.structs import replace
from seams import SKIP, Bodies, Frames, Requests, at, exhibit, parts_of

import ocx
from ocx.adapters.kiro.adapter import KiroAdapter

CONTEXT = "conversationState.currentMessage.userInputMessage.userInputMessageContext"


@exhibit("https://github.com/Quorinex/Kiro-Go/pull/138")
class RepeatedTextDropped(Frames, KiroAdapter):
    """A piece of text that repeats the start of the last one is taken for a replay, so `6666` may arrive as `66`."""

    def edit_frame(self, frame, memory):
        if not (isinstance(text := frame.get("content"), str) and text):
            return None
        last, memory["last"] = memory.get("last", ""), text
        return SKIP if last.startswith(text) else None


@exhibit("https://github.com/diegosouzapw/OmniRoute/pull/4855")
class GrowingInputJoined(Frames, KiroAdapter):
    """When a call's input comes as an object that grows from frame to frame, each version is joined to the last."""

    def edit_frame(self, frame, memory):
        if isinstance(frame.get("input"), dict):
            frame["input"] = json.dumps(frame["input"])


@exhibit("https://github.com/kaitranntt/CLIProxyAPIPlus/issues/73")
class CallsInHistoryWithoutTools(Requests, Bodies, KiroAdapter):
    """A history with calls is sent with no tools when the caller gives none, which Kiro refuses."""

    # With a tool on offer, the reference adapter sends calls as they are, and not as text.
    stand_in = (ocx.Tool("stand_in"),)

    def edit_request(self, request):
        lacks_tools = parts_of(request, ocx.ToolCallPart) and not request.tools
        return replace(request, tools=self.stand_in) if lacks_tools else request

    def edit_body(self, body, request):
        for context in () if request.tools != self.stand_in else at(body, CONTEXT):
            context.pop("tools", None)


@exhibit("https://github.com/hj01857655/kiro-account-manager/issues/109")
class CachePointAmongTheTools(Bodies, KiroAdapter):
    """The list of tools ends in a `cachePoint` entry, which Kiro may refuse."""

    def edit_body(self, body, request):
        for context in at(body, CONTEXT):
            if context.get("tools"):
                context["tools"].append({"cachePoint": {"type": "default"}})
