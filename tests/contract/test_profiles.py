import pytest

import ocx


class TextOnly(ocx.Adapter):
    kind = "text-only"


CONFIG = ocx.ProviderConfig(base_url="http://127.0.0.1:9")
REQUEST = ocx.Request("m", [ocx.Message("user", "hi")])


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"start_reply_with": "So"}, "UNSUPPORTED.*assistantPrefill"),
        ({"mode": "text"}, "UNSUPPORTED.*textCompletion"),
        ({"modalities": ["speech"]}, "UNSUPPORTED.*speech"),
        ({"source": "anthropic"}, "CONFIG_INVALID.*anthropic"),
        ({"include_headers": {"X-Api-Key": "k"}}, "CONFIG_INVALID.*x-api-key"),
        ({"exclude_body": ["messages"]}, "CONFIG_INVALID.*messages"),
    ],
)
def test_what_the_adapter_cannot_honour_is_refused(fields, problem):
    with pytest.raises(ocx.AppError, match=problem):
        ocx.ConnectionProfile("p", **fields).apply(TextOnly(CONFIG), CONFIG, REQUEST)


def test_overrides_apply_and_excluded_ones_are_neither_checked_nor_applied():
    profile = ocx.ConnectionProfile(
        "p", model="other", stop_strings=["."], include_body={"a": 1}, start_reply_with="So", exclude=["startReplyWith"]
    )
    config, request = profile.apply(TextOnly(CONFIG), CONFIG, REQUEST)
    assert (config.include_body, request.model, request.stop) == ({"a": 1}, "other", ["."])
    assert request.assistant_prefill is None


async def test_an_undeclared_capability_or_modality_is_unsupported_at_run_time_too():
    adapter = TextOnly(CONFIG)
    streams = [
        adapter.generate(ocx.Request("m", REQUEST.messages, assistant_prefill="So")),
        adapter.generate(ocx.Request("m", prompt="So")),
        adapter.speech(ocx.SpeechRequest("m", "hi")),
        adapter.image(ocx.ImageRequest("m", "hi")),
    ]
    assert [[event.code async for event in stream] for stream in streams] == [["UNSUPPORTED"]] * 4
    with pytest.raises(ocx.AppError, match="UNSUPPORTED"):
        await adapter.transcribe(ocx.TranscriptionRequest("m", b""))
