"""A response's waits, spelled where they happen among its frames, so that a conversation reads from top to bottom.

kv_server_message { id: 1 get_blob_args { blob_id: "..." } }
wait kv_client_message { id: 1 get_blob_result {} }      the client's answer, in the request's notation
or exec_client_control_message { throw { id: 1 } }       another answer that would do
"""

import re
from typing import Any

from ocx.harness.notation import frame_ends, to_bytes, to_text

_WAIT = re.compile(r"^[ \t]*wait (.*(?:\n[ \t]*or .*)*)", re.MULTILINE)
_OR = re.compile(r"\r?\n[ \t]*or ")


def read_dialogue(notation: str, text: str) -> tuple[bytes, list[dict[str, Any]]]:
    """The body that the text describes, and its waits."""
    body, waits, start, line = bytearray(), [], 0, 0
    for wait in [*_WAIT.finditer(text), None]:
        frames = text[start : wait.start() if wait else None]
        try:
            body += to_bytes(notation, frames)
        except ValueError:
            to_bytes(notation, "\n" * line + frames)  # Fails again, with the line counted from the top.
            raise
        if wait:
            waits.append({"at": len(body), "message": _OR.sub("\n", wait[1]).strip()})
            line += text.count("\n", start, wait.end())
            start = wait.end()
    return bytes(body), waits


def write_dialogue(notation: str, body: bytes, waits: list[dict[str, Any]]) -> str | None:
    """None if the waits are out of order or inside a frame, and so must be stored as offsets."""
    offsets = [wait["at"] for wait in waits]
    if offsets != sorted(offsets) or not {0, *frame_ends(notation, body)}.issuperset(offsets):
        return None
    lines, start = [], 0
    for wait in waits:
        lines += [to_text(notation, body[start : wait["at"]]), "wait ", wait["message"].replace("\n", "\nor "), "\n"]
        start = wait["at"]
    return "".join([*lines, to_text(notation, body[start:])])
