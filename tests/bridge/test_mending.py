import json

import pytest

from ocx.bridge.mending import Mender


def sent_on(*events):
    mender = Mender()
    return [json.loads(data) for event in events for _, data in mender.feed(json.dumps(event).encode())]


@pytest.mark.parametrize("key", ["output_index", "item_id"])
def test_arguments_that_come_before_their_item_wait_for_it(key):
    def delta(number, text):
        place = {"output_index": number, "item_id": f"fc_{number}"}
        return {"type": "response.function_call_arguments.delta", key: place[key], "delta": text}

    def added(number):
        return {"type": "response.output_item.added", "item": {"type": "function_call", "id": f"fc_{number}"}}

    events = sent_on(delta(1, "c"), delta(0, "a"), delta(0, "b"), added(0), added(1), delta(1, "d"))
    seen = [(event["output_index"], event.get("delta", "added")) for event in events]
    assert seen == [(0, "added"), (0, "a"), (0, "b"), (1, "added"), (1, "c"), (1, "d")]
