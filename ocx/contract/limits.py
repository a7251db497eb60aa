"""Every size past which a provider's input is refused. All sit far above real use."""

MIB = 1024 * 1024

EVENT_BYTES = 32 * MIB
"""One SSE event or NDJSON line."""
FRAME_BYTES = 16 * MIB
"""One Connect or event-stream frame, before and after inflating."""
ARGUMENT_CHARS = 32 * MIB
"""The tool arguments of one turn, all calls together."""
LEAST_FRAGMENT_CHARS = 8
"""What a fragment of arguments counts as at least: each costs memory, however short."""
HELD_CHARS = 64 * MIB
"""All else that a reader keeps during one turn: ids, names, signatures, open blocks, replies to send."""
LEAST_HELD_CHARS = 32
REREAD_CHARS = 8 * ARGUMENT_CHARS
"""The tool arguments that one turn parses to learn whether a call is whole yet, counted each time."""
CALLS = 1024
"""The tool calls of one turn."""
BODY_BYTES = 128 * MIB
"""A whole unstreamed body, after inflating."""
INFLATION = 100
"""How many times its size a compressed body may grow to, once it is past EVENT_BYTES."""
ERROR_BODY_BYTES = MIB
"""The part of an error body that is read; past it, the status alone classifies the error."""
DETAIL_CHARS = 300
"""The provider's message in `params.detail`."""
