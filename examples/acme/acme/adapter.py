"""An adapter for Acme's text and tool calls."""

import json
import secrets

import ocx
from acme import chat_pb2 as pb
from ocx.framing import connect


class AcmeReader(ocx.FrameReader):
    def __init__(self, turn, classify):
        super().__init__(turn, connect.ConnectParser())
        self.classify, self.reason = classify, None

    def on_frame(self, frame):
        if not frame.end:
            self.on_event(pb.Event.FromString(frame.payload))
        elif error := connect.read_end(frame.payload):
            raise self.classify(ocx.Fault(codes=[error.code], message=error.message))
        elif self.reason in ("stop", "length", "tool_calls"):
            self.turn.done(self.reason)

    def on_event(self, event):
        match event.WhichOneof("kind"):
            case "text":
                self.turn.text(event.text)
            case "call":
                self.turn.open_call(event.call.id, event.call.name).add(event.call.arguments_json).close()
            case "finish":
                self.reason = event.finish.reason
                self.turn.usage = ocx.Usage(event.finish.input_tokens, event.finish.output_tokens)
            case _:  # That includes `delete_file`: the server has no say over this machine.
                self.turn.heartbeat()


class AcmeAdapter(ocx.Adapter):
    kind = "acme"
    features = ("tools",)

    def rpc(self, method, content_type, body):
        return ocx.HttpRequest(
            f"{self.base_url.rstrip('/')}/acme.v1.Chat/{method}", {"content-type": content_type}, body
        )

    def build_request(self, request, access):
        prompt = pb.Prompt(model=request.model, trace=secrets.token_hex(8), api_key=access.token)
        for message in request.messages:
            if not all(isinstance(part, ocx.TextPart) for part in message.parts):
                raise ocx.AppError("UNSUPPORTED", "Acme takes text only.")
            prompt.messages.add(role=message.role, text="".join(part.text for part in message.parts))
        for tool in request.tools:
            prompt.tools.add(name=tool.name, description=tool.description, parameters_json=json.dumps(tool.parameters))
        return self.rpc("Generate", "application/connect+proto", connect.encode(prompt.SerializeToString()))

    def read_answer(self, call, turn, response):
        # Acme streams even when the caller does not ask for it.
        return call.stream(response, AcmeReader(turn, self.classify), turn)

    async def fetch_models(self, call):
        query = pb.ModelQuery(api_key=call.access.token).SerializeToString()
        body = await call.read(await call.send(self.rpc("ListModels", "application/proto", query)))
        return [ocx.ModelInfo(name) for name in pb.Models.FromString(body).ids]
