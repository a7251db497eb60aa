"""The kinds of output item, each with the frames that open, fill and close it."""

from typing import Any

import msgspec

from ocx.bridge.envelope import Mark
from ocx.bridge.frames import Frames, delta_template, new_id
from ocx.contract.request import Phase
from ocx.contract.shape import Json
from ocx.translate.responses.custom import InputStream, unwrap_input
from ocx.translate.responses.tools import ClientTool


class Item:
    """Making one announces it. Until `_done`, a client must not act on it."""

    def __init__(self, frames: Frames, index: int, prefix: str, **fields: Any) -> None:
        self._frames, self._index = frames, index
        self._item: Json = {"id": new_id(prefix), **fields}
        self._place: Json = {"item_id": self._item["id"], "output_index": index}
        self.pieces: list[str] = []
        self.template = b""
        """Of its deltas; empty if it shows none."""
        frames.write("output_item.added", output_index=index, item=self._item)

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self._show(text)

    def _show(self, text: str) -> None:
        if text and self.template:
            self._frames.write_raw(self._frames.delta(self.template, text))

    def _write(self, name: str, /, **fields: Any) -> None:
        self._frames.write(name, **self._place, **fields)

    def _done(self, **fields: Any) -> Json:
        item = self._item | fields
        self._frames.write("output_item.done", output_index=self._index, item=item)
        return item


class MessageItem(Item):
    def __init__(self, frames: Frames, index: int, phase: Phase | None) -> None:
        stated = {"phase": phase} if phase else {}
        super().__init__(
            frames, index, "msg", type="message", status="in_progress", role="assistant", content=[], **stated
        )
        self.phase = phase
        self.marks: list[Mark] = []
        self._counted = self._length = 0
        self._place["content_index"] = 0
        self.template = delta_template("output_text.delta", self._place | {"logprobs": []})
        self._write("content_part.added", part=_output_text(""))

    @property
    def length(self) -> int:
        self._length += sum(map(len, self.pieces[self._counted :]))
        self._counted = len(self.pieces)
        return self._length

    def close(self, implied: Phase | None, status: str) -> Json:
        part = _output_text("".join(self.pieces))
        self._write("output_text.done", text=part["text"], logprobs=[])
        self._write("content_part.done", part=part)
        phase = self.phase or implied
        return self._done(status=status, content=[part], **({"phase": phase} if phase else {}))


class ReasoningItem(Item):
    """One that is not shown only carries an envelope."""

    def __init__(self, frames: Frames, index: int, *, shown: bool) -> None:
        super().__init__(frames, index, "rs", type="reasoning", summary=[])
        if shown:
            self._place["summary_index"] = 0
            self.template = delta_template("reasoning_summary_text.delta", self._place)
            self._write("reasoning_summary_part.added", part={"type": "summary_text", "text": ""})

    def close(self, sealed: str) -> Json:
        if not self.template:
            return self._done(encrypted_content=sealed)
        part = {"type": "summary_text", "text": "".join(self.pieces)}
        self._write("reasoning_summary_text.done", text=part["text"])
        self._write("reasoning_summary_part.done", part=part)
        return self._done(summary=[part], encrypted_content=sealed)


class FunctionCall(Item):
    def __init__(self, frames: Frames, index: int, call_id: str, tool: ClientTool) -> None:
        super().__init__(frames, index, "fc", type="function_call", arguments="", **_called(call_id, tool))
        self.template = delta_template("function_call_arguments.delta", self._place)

    def close(self) -> Json:
        if not self.pieces:
            self.add("{}")
        arguments = "".join(self.pieces)
        self._write("function_call_arguments.done", name=self._item["name"], arguments=arguments)
        return self._done(status="completed", arguments=arguments)


class CustomCall(Item):
    def __init__(self, frames: Frames, index: int, call_id: str, tool: ClientTool) -> None:
        super().__init__(frames, index, "ctc", type="custom_tool_call", input="", **_called(call_id, tool))
        self.template = delta_template("custom_tool_call_input.delta", self._place)
        self._input = InputStream()

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self._show(self._input.feed(text))

    def close(self) -> Json:
        whole = unwrap_input("".join(self.pieces))
        self._show(self._input.rest(whole))
        self._write("custom_tool_call_input.done", input=whole)
        return self._done(status="completed", input=whole)


class SearchCall(Item):
    def __init__(self, frames: Frames, index: int, call_id: str, tool: ClientTool) -> None:
        fields: Json = {"call_id": call_id, "execution": "client", "status": "in_progress", "arguments": {}}
        super().__init__(frames, index, "tsc", type="tool_search_call", **fields)

    def close(self) -> Json:
        return self._done(status="completed", arguments=msgspec.json.decode("".join(self.pieces) or "{}"))


CallItem = FunctionCall | CustomCall | SearchCall
CALL_ITEMS: dict[str, type[CallItem]] = {"function": FunctionCall, "custom": CustomCall, "tool_search": SearchCall}


def _output_text(text: str) -> Json:
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}


def _called(call_id: str, tool: ClientTool) -> Json:
    fields = {"status": "in_progress", "call_id": call_id, "name": tool.name}
    return fields | {"namespace": tool.namespace} if tool.namespace else fields
