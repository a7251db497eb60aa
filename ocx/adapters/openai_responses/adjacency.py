"""DeepSeek's order of history: a batch of calls, then its outputs. A history that is ambiguous stays as it is."""

from ocx.contract.shape import Json

_CALL_OF = {"function_call_output": "function_call", "custom_tool_call_output": "custom_tool_call"}


def with_adjacent_results(items: list[Json]) -> list[Json]:
    """Move what lies inside a batch to after it. Parallel calls stay together, and so with their reasoning."""
    ordered: list[Json] = []
    calls: list[Json] = []
    outputs: list[Json] = []
    between: list[Json] = []
    seen: set[tuple[str, str]] = set()
    for item in items:
        kind, call_id = str(item.get("type")), str(item.get("call_id"))
        if kind in _CALL_OF.values():
            if (kind, call_id) in seen or outputs:
                return items
            seen.add((kind, call_id))
            calls.append(item)
        elif kind in _CALL_OF:
            awaited = calls[len(outputs)] if calls else {}
            if (awaited.get("type"), awaited.get("call_id")) != (_CALL_OF[kind], call_id):
                return items
            outputs.append(item)
            if len(outputs) == len(calls):
                ordered += calls + outputs + between
                calls, outputs, between = [], [], []
        else:
            (between if calls else ordered).append(item)
    return items if calls else ordered
