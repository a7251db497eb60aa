import pytest

import ocx


@pytest.mark.parametrize(
    ("url", "parsed"),
    [
        ("data:image/png;base64,AAAA", ("image/png", "AAAA")),
        ("data:image/png;charset=utf-8;base64,AAAA", None),
        ("data:text/plain,hello", None),
        ("https://example.com/a.png", None),
    ],
)
def test_parse_data_url(url, parsed):
    assert ocx.parse_data_url(url) == parsed


def test_an_image_flattens_to_a_marker():
    parts = [ocx.TextPart("Look:"), ocx.ImagePart("data:image/png;base64,AAAA")]
    assert ocx.content_parts_to_text(parts) == "Look:\n[image]"


def test_folding_keeps_order_and_signatures_and_drops_a_call_with_no_end():
    events = [
        ocx.ThinkingDelta("a"),
        ocx.ThinkingDelta("b"),
        ocx.ThinkingSignature("s1"),
        ocx.ThinkingSignature("s2"),
        ocx.RedactedThinking("r"),
        ocx.TextDelta("c", "commentary"),
        ocx.TextDelta("d"),
        ocx.Heartbeat(),
        ocx.TextDelta("e"),
        ocx.ToolCallStart("1", "f", signature="s3"),
        ocx.ToolCallStart("2", "g"),
        ocx.ToolCallDelta("2", '{"x":'),
        ocx.ToolCallDelta("1", '{"y":1}'),
        ocx.ToolCallEnd("1"),
        ocx.Done("length"),
    ]
    assert ocx.fold(events).message.content == [
        ocx.ThinkingPart("ab", "s1"),
        ocx.ThinkingPart("", "s2"),
        ocx.ThinkingPart(redacted="r"),
        ocx.TextPart("c", "commentary"),
        ocx.TextPart("de"),
        ocx.ToolCallPart("1", "f", {"y": 1}, signature="s3"),
    ]
