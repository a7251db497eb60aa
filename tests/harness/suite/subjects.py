"""Subjects for the tests of the runner and the verdicts. Each is the reference Chat adapter with one change."""

import asyncio
import os
import time
from pathlib import Path

from msgspec.structs import replace

import ocx
from ocx.adapters.openai_chat.adapter import OpenAIChatAdapter
from ocx.contract.events import TextDelta


class Plain(OpenAIChatAdapter):
    features = ("tools",)

    async def generate(self, request, signal=None, incoming=None):
        seen = []
        async for event in super().generate(request, signal, incoming):
            seen.append(event)
            for edited in self.edit(event, seen):
                yield edited

    def edit(self, event, seen):
        return [event]


class IgnoresDeadlinesAndCancels(Plain):
    def __init__(self, config):
        super().__init__(replace(config, timeouts=type(config.timeouts)()))

    def generate(self, request, signal=None, incoming=None):
        return super().generate(request)

    def list_models(self, signal=None):
        return super().list_models()


class ExitsAtAFilter(Plain):
    def edit(self, event, seen):
        return os._exit(3) if getattr(event, "finish", None) == "content_filter" else [event]


class ExitsJustAfterAFilter(Plain):
    def edit(self, event, seen):
        if getattr(event, "finish", None) == "content_filter":
            asyncio.get_running_loop().call_soon(os._exit, 3)
        return [event]


class SendsAListAtAFilter(Plain):
    def edit(self, event, seen):
        return [TextDelta(["a"]), event] if getattr(event, "finish", None) == "content_filter" else [event]


class BlocksAtAFilter(Plain):
    def edit(self, event, seen):
        return time.sleep(999) if getattr(event, "finish", None) == "content_filter" else [event]


class BlocksAtOnce(Plain):
    def edit(self, event, seen):
        Path("pid.new").write_text(str(os.getpid()))
        Path("pid.new").rename("pid")
        time.sleep(999)


class HouseStyle(Plain):
    """Sound, with one error code for everything. It quotes the provider, lists no models and only streams."""

    lacks = ("listModels", "validateConfig", "unstreamed")

    def classify(self, fault):
        self.quoted = f"HTTP {fault.status}: {fault.body}"
        return super().classify(fault)

    def edit(self, event, seen):
        return [
            ocx.Error("SERVER_ERROR", getattr(self, "quoted", "Failed."), False) if event.type == "error" else event
        ]


class OnlyStreams(Plain):
    lacks = ("unstreamed",)


class ListsNoModels(Plain):
    lacks = ("listModels",)


class CutHasAnotherCode(Plain):
    def edit(self, event, seen):
        return [replace(event, code="SERVER_ERROR") if getattr(event, "code", None) == "STREAM_TRUNCATED" else event]


class Cut(Plain):
    def edit(self, event, seen):
        return [ocx.Done("stop") if getattr(event, "code", None) == "STREAM_TRUNCATED" else event]


class ThreeBugs(Plain):
    """It loses all usage, drops a line separator, and gives every 429 another code."""

    def edit(self, event, seen):
        if event.type == "text_delta":
            return [replace(event, text=event.text.replace("\u2028", ""))]
        if getattr(event, "code", None) == "RATE_LIMITED":
            return [replace(event, code="SERVER_ERROR")]
        return [replace(event, usage=None) if event.type == "done" else event]


class ReleasesAnEmptyCall(Plain):
    def edit(self, event, seen):
        return [ocx.ToolCallStart("a", "get_weather"), ocx.ToolCallEnd("a"), event] if event.type == "error" else []
