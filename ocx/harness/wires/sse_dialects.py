"""Dialects of server-sent events, which any wire on that framing can meet. They come last, since they change bytes."""

import re

from ocx.harness.kit import Dialects, Draft

SSE_DIALECTS = Dialects()
_dialect = SSE_DIALECTS.add
_STANDARD = "any server, by the standard for server-sent events"


@_dialect("OpenRouter")
def sse_comments(draft: Draft) -> None:
    """Comment lines come before and between the events."""
    draft.frames = [each for frame in draft.frames for each in (b": still working\n\n", frame)]


@_dialect(_STANDARD)
def sse_multi_line_data(draft: Draft) -> None:
    """An event's JSON is spread over several `data` lines."""
    draft.respellings.append(lambda body: re.sub(rb"(?m)^data: \{", b"data: {\ndata: ", body))


@_dialect(_STANDARD)
def sse_no_space(draft: Draft) -> None:
    """No space follows a field's colon."""
    draft.respellings.append(lambda body: re.sub(rb"(?m)^(data|event): ", rb"\1:", body))


@_dialect(_STANDARD)
def sse_other_line_ends(draft: Draft) -> None:
    """Lines end in CRLF where the wire's owner sends LF, or the reverse."""
    draft.respellings.append(lambda body: body.replace(b"\r", b"") if b"\r" in body else body.replace(b"\n", b"\r\n"))


@_dialect(_STANDARD)
def sse_byte_order_mark(draft: Draft) -> None:
    """The stream opens with a byte order mark."""
    draft.respellings.append(lambda body: b"\xef\xbb\xbf" + body)


@_dialect("OpenAI, Azure, DeepSeek and Mistral")
def sse_charset(draft: Draft) -> None:
    """The content type names a character set."""
    draft.headers["content-type"] += "; charset=utf-8"
