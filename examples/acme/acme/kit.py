"""The Acme kit. It imports nothing from the adapter that it judges."""

import json
from pathlib import Path

import ocx
from acme import chat_pb2 as pb
from ocx.framing import connect
from ocx.harness import kit

GENERATE, LIST_MODELS = "/acme.v1.Chat/Generate", "/acme.v1.Chat/ListModels"


def frame(**event):
    return connect.encode(pb.Event(**event).SerializeToString())


def prompt_of(received):
    [first] = connect.ConnectParser().feed(received.body)
    return pb.Prompt.FromString(first.payload)


DIALECTS, FAILURES = kit.Dialects(), kit.Dialects()


@DIALECTS.add("Acme", by_owner=True)
def empty_text_first(draft):
    """The answer opens with empty text."""
    draft.frames.insert(0, frame(text=""))


@DIALECTS.add("Acme's relay")
def keep_alive_before_the_end(draft):
    """A keep-alive comes between the finish and the end frame."""
    draft.frames.insert(-1, frame())


@FAILURES.add("Acme", by_owner=True)
def error_after_the_finish(draft):
    """The end frame reports an error, though the finish has come."""
    draft.frames[-1] = connect.encode_end(connect.RpcError("internal", "It broke."))
    draft.expect_error("SERVER_ERROR")


class AcmeWire(kit.Wire):
    name = "acme"
    cassettes = Path(__file__).parent / "cassettes"
    schema = kit.ProtoSchema(
        "acme.chat_pb2",
        {
            GENERATE: kit.Rpc("acme.v1.Prompt", "acme.v1.Event"),
            LIST_MODELS: kit.Rpc("acme.v1.ModelQuery", "acme.v1.Models"),
        },
        volatile_fields=frozenset({"trace"}),
    )
    generation_route = GENERATE
    unsent = frozenset({"stream", "maxTokens", "temperature"})
    has_reasoning = False
    has_whole_bodies = False
    dialects = DIALECTS
    failures = FAILURES
    keep_alive = frame()
    arguments_marker = '"arguments_json": '
    retry_config = {"retryOn429": {}}
    volatile = (r'(?<=trace: ")\w+',)

    def problems(self, received):
        prompt = prompt_of(received)
        if not (prompt.model and prompt.messages):
            yield kit.Problem("a prompt needs a model and a message")

    def read_request(self, received):
        if received.route != GENERATE:
            return None
        prompt = prompt_of(received)
        messages = [ocx.Message(each.role, each.text) for each in prompt.messages]
        tools = [ocx.Tool(each.name, each.description, json.loads(each.parameters_json)) for each in prompt.tools]
        return ocx.Request(prompt.model, messages, tools=tools)

    def path(self, request):
        return GENERATE

    def encode(self, script, request):
        frames = [frame(text=text) for text in script.text]
        frames += [frame(call=pb.Call(id=c.id, name=c.name, arguments_json="".join(c.fragments))) for c in script.calls]
        finish = pb.Finish(reason=script.finish, input_tokens=script.input_tokens, output_tokens=script.output_tokens)
        return kit.WireResponse(
            headers={"content-type": "application/connect+proto"},
            notation="connect:acme.v1.Event",
            body=b"".join([*frames, frame(finish=finish), connect.encode_end()]),
        )

    def completion_point(self, response):
        """A Connect stream may fail until its end frame has come."""
        ends = response.frame_ends()
        starts = [0, *ends]
        return next((end for start, end in zip(starts, ends, strict=False) if response.body[start] & connect.END), None)

    def stream_error(self, message):
        return connect.encode_end(connect.RpcError("internal", message))

    # Acme's server can ask for work on the client's machine.
    local_work = ("delete",)

    def asking_for(self, work, at, answer):
        body = frame(delete_file=str(at.deletable)) + answer.body
        return kit.WireResponse(headers=answer.headers, notation=answer.notation, body=body)

    def disclosed(self, player):
        return b"".join(received.body for received in player.requests)


WIRE = AcmeWire()
