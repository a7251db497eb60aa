import base64
import json
from email import message_from_bytes, policy

import httpx
import pytest

import ocx

CONFIG = {"adapter": "openai-chat"}
SPEECH = ocx.SpeechRequest("tts", "Hello")
IMAGE = ocx.ImageRequest("painter", "A red circle")
AUDIO = ocx.TranscriptionRequest("ears", b"RIFF\xff\x00\r\n--")
PNG = b"\x89PNG\r\n\x1a\n"


async def outcome(adapter, kind):
    """The media events or the transcription, and the error if there was one."""
    if kind == "transcription":
        try:
            return await adapter.transcribe(AUDIO), None
        except ocx.AppError as error:
            return None, error
    *media, end = [event async for event in (adapter.speech(SPEECH) if kind == "speech" else adapter.image(IMAGE))]
    return media, end if end.type == "error" else None


def listening(answer, **config):
    sent = []

    def respond(request):
        sent.append(request)
        return answer

    client = httpx.AsyncClient(transport=httpx.MockTransport(respond))
    return ocx.create({**CONFIG, "baseUrl": "http://127.0.0.1:9/v1/", "apiKey": "k", **config}, client=client), sent


def labelled(content_type, body):
    return {"headers": {"content-type": content_type}, "body": body if isinstance(body, str) else json.dumps(body)}


async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering):
    cases = corpus("media")
    assert {case["kind"] for case in cases} == {"speech", "image", "transcription"}
    for case in cases:
        expect, response = case["expect"], case["response"]
        result, error = await outcome(answering(CONFIG, response), case["kind"])
        assert (error and error.params.status) == expect.get("status"), case["id"]
        assert bool(error) == (expect["terminal"] == "error"), case["id"]
        if "text" in expect:
            assert result.text == expect["text"]
        elif "images" in expect:
            assert len([image for image in result if image.data or image.url]) == expect["images"]
        elif "body_base64" in response:
            assert sum(len(chunk.data) for chunk in result) == expect["body_bytes"]
        elif not error:
            # The SDK hands over Mistral's JSON wrapper as if it were audio; we give the audio inside it.
            assert b"".join(c.data for c in result) == base64.b64decode(json.loads(response["body"])["audio_data"])


async def test_speech_names_a_voice_and_leaves_out_the_fields_meant_for_chat():
    adapter, sent = listening(httpx.Response(200, content=b"RIFF"), includeBody={"top_k": 1}, headers={"X-Team": "a"})
    events = [event async for event in adapter.speech(ocx.SpeechRequest("tts", "Hello", format="wav"))]
    assert events == [ocx.AudioChunk(b"RIFF", "audio/wav"), ocx.Done("stop")]
    assert sent[0].url.path == "/v1/audio/speech"
    assert (sent[0].headers["authorization"], sent[0].headers["x-team"]) == ("Bearer k", "a")
    assert json.loads(sent[0].content) == {"model": "tts", "input": "Hello", "voice": "alloy", "response_format": "wav"}


async def test_images_come_with_their_real_type_and_the_usage():
    pictures = [{"b64_json": base64.b64encode(data).decode()} for data in (PNG, b"\xff\xd8\xff\xe0")]
    answer = {"data": pictures, "usage": {"input_tokens": 4, "output_tokens": 9}}
    adapter, sent = listening(httpx.Response(200, json=answer))
    *images, end = [event async for event in adapter.image(ocx.ImageRequest("painter", "Two", 1024, 1536, 2))]
    assert images == [ocx.GeneratedImage(PNG, "image/png"), ocx.GeneratedImage(b"\xff\xd8\xff\xe0", "image/jpeg")]
    assert end.usage == ocx.Usage(4, 9)
    assert json.loads(sent[0].content) == {"model": "painter", "prompt": "Two", "size": "1024x1536", "n": 2}


async def test_a_link_to_an_image_is_passed_on_and_not_fetched():
    adapter, sent = listening(httpx.Response(200, json={"data": [{"url": "http://127.0.0.1:9/a.jpeg"}]}))
    assert await outcome(adapter, "image") == (
        [ocx.GeneratedImage(b"", "image/jpeg", "http://127.0.0.1:9/a.jpeg")],
        None,
    )
    assert len(sent) == 1


@pytest.mark.parametrize(
    ("mime", "filename"),
    [("audio/x-wav", "audio.wav"), ("audio/mpeg", "audio.mp3"), ("audio/webm; codecs=opus", "audio.webm")],
)
async def test_an_upload_has_a_real_extension_and_its_exact_bytes(mime, filename):
    adapter, sent = listening(httpx.Response(200, json={"text": "Hej", "languages": [{"code": "sv"}]}))
    result = await adapter.transcribe(ocx.TranscriptionRequest("ears", AUDIO.audio, mime, "sv"))
    assert result == ocx.Transcription("Hej", "sv")
    head = f"content-type: {sent[0].headers['content-type']}\r\n\r\n".encode()
    parts = list(message_from_bytes(head + sent[0].content, policy=policy.HTTP).iter_parts())
    form = {part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts}
    assert form == {"model": b"ears", "response_format": b"json", "language": b"sv", "file": AUDIO.audio}
    assert parts[-1].get_filename() == filename


async def test_a_request_that_cannot_be_honoured_is_not_sent():
    adapter, sent = listening(httpx.Response(500))
    with pytest.raises(ocx.AppError, match=r"UNSUPPORTED.*flac"):
        await adapter.transcribe(ocx.TranscriptionRequest("ears", b"x", "text/plain"))
    [half_a_size] = [event async for event in adapter.image(ocx.ImageRequest("painter", "x", width=512))]
    [bad_text] = [event async for event in adapter.speech(ocx.SpeechRequest("tts", "\ud83d"))]
    assert (half_a_size.code, bad_text.code, sent) == ("INVALID_REQUEST", "INVALID_REQUEST", [])


@pytest.mark.parametrize("kind", ["speech", "image", "transcription"])
@pytest.mark.parametrize(
    ("response", "codes"),
    [
        (labelled("application/json", {"error": {"code": "insufficient_quota"}}), {"QUOTA_EXCEEDED"}),
        (labelled("application/json", {}), {"PROTOCOL_ERROR", "STREAM_TRUNCATED"}),
        (labelled("application/json", {"data": [{"b64_json": "%%"}], "audio_data": "%%"}), {"PROTOCOL_ERROR"}),
        (labelled("text/html", "<h1>Sign in</h1>"), {"PROTOCOL_ERROR"}),
        (labelled("audio/mpeg", ""), {"PROTOCOL_ERROR", "STREAM_TRUNCATED"}),
    ],
)
async def test_a_200_without_media_is_an_error(answering, kind, response, codes):
    result, error = await outcome(answering(CONFIG, response), kind)
    assert not result
    assert error.code in codes


async def test_a_streamed_transcript_without_its_closing_event_is_truncated(answering):
    response = labelled("text/event-stream", 'data: {"type":"transcript.text.delta","delta":"Hal"}\n\n')
    _, error = await outcome(answering(CONFIG, response), "transcription")
    assert error.code == "STREAM_TRUNCATED"
