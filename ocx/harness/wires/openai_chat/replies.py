"""A scripted reply as OpenAI would give it to one request of an application's."""

from ocx.harness.kit import Draft, Expect, ReceivedRequest, Script, WireResponse
from ocx.harness.wires.openai_chat import answers, requests


def reply(script: Script, received: ReceivedRequest) -> WireResponse:
    body = requests.body_of(received)
    draft = Draft(script, (answers.streamed if body.get("stream") else answers.whole)(script, body["model"]), Expect())
    if draft.streamed and not (body.get("stream_options") or {}).get("include_usage"):
        del draft.frames[-2]
    if not received.route.endswith("/chat/completions"):
        _as_text_completion(draft)
    return draft.response()


def _as_text_completion(draft: Draft) -> None:
    if draft.script.calls or draft.script.thinking:
        raise ValueError("a text completion has no calls and no reasoning")
    for frame in draft.at():
        frame["object"] = "text_completion"
    for choice in draft.at("choices"):
        choice.update(text=choice.pop("delta" if draft.streamed else "message").get("content") or "", logprobs=None)
