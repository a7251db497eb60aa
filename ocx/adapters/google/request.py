"""A request as a `generateContent` body. What a model cannot honour is refused before anything is sent."""

import re
from collections.abc import Mapping

from ocx.adapters.google.contents import Contents, tool_names
from ocx.adapters.google.destination import CODE_ASSIST
from ocx.adapters.google.schema import subset
from ocx.adapters.google.thinking import CLAUDE_OUTPUT_TOKENS, IMAGE_MODELS, is_claude, thinking_config, wire_model
from ocx.contract.config import ProviderConfig
from ocx.contract.errors import AppError
from ocx.contract.request import NamedTool, Request, Tool
from ocx.contract.shape import Json
from ocx.translate.history import system_text
from ocx.translate.models import listed, output_limit
from ocx.translate.names import ToolNames, forced_choice

_STOP_SEQUENCES = 5
_BLAMES_THINKING = re.compile(r"thinking[_ ]?(?:config|level|budget)|Expected `thinking`", re.IGNORECASE)
_BLAMES_THOUGHTS = re.compile(r"`signature` in `thinking`")
_BLAMES_SCHEMA = re.compile(r"function_?declarations(?:\[(\d+)\])?\.parameters|tools\.(\d+)\.\S*input_schema", re.I)


def build_body(config: ProviderConfig, request: Request, remembered: Mapping[str, str]) -> Json:
    model, names = wire_model(config, request), tool_names(request)
    claude, fetches_urls = is_claude(config, model), config.google_mode != CODE_ASSIST
    contents = Contents(model, names, remembered, fetches_urls=fetches_urls, returns_thoughts=claude)
    body: Json = {"contents": contents.of(request.messages)}
    if (system := system_text(request.messages, model)).strip():
        body["systemInstruction"] = {"parts": [{"text": system}]}
    body |= _tools(request, names, claude=claude)
    if generation := _generation(config, request, model):
        body["generationConfig"] = generation
    return body


def repaired(body: Json, complaint: str) -> bool:
    """Take out of the body the thoughts, thinking config or tool schema that a 400 blames. False if there is none."""
    if _BLAMES_THOUGHTS.search(complaint):
        return _without_thoughts(body["contents"])
    if _BLAMES_THINKING.search(complaint):
        return body.get("generationConfig", {}).pop("thinkingConfig", None) is not None
    if not ((blamed := _BLAMES_SCHEMA.search(complaint)) and "tools" in body):
        return False
    index, declarations = blamed[1] or blamed[2], body["tools"][0]["functionDeclarations"]
    culprits = declarations[int(index) : int(index) + 1] if index else declarations
    for declaration in culprits:
        declaration["parameters"] = subset({})
    return bool(culprits)


def _without_thoughts(contents: list[Json]) -> bool:
    """Claude refuses a signature that another model or account made, and takes the same history without it."""
    signatures = [part.pop("thoughtSignature", None) for turn in contents for part in turn["parts"]]
    for turn in contents:
        turn["parts"] = [part for part in turn["parts"] if not part.get("thought")]
    return any(signatures)


def _tools(request: Request, names: ToolNames, *, claude: bool) -> Json:
    forced, forbidden = forced_choice(request), request.tool_choice == "none"
    if claude and forced:
        raise AppError("UNSUPPORTED", "Cloud Code Assist cannot make Claude call a tool.")
    if not request.tools or (claude and forbidden):
        return {}
    tools: Json = {"tools": [{"functionDeclarations": [_declaration(tool, names) for tool in request.tools]}]}
    if mode := "VALIDATED" if claude else "ANY" if forced else "NONE" if forbidden else None:
        only = {"allowedFunctionNames": [names.wire(forced)]} if isinstance(forced, NamedTool) else {}
        tools["toolConfig"] = {"functionCallingConfig": {"mode": mode, **only}}
    return tools


def _declaration(tool: Tool, names: ToolNames) -> Json:
    return {"name": names.wire(tool), "description": tool.description, "parameters": subset(tool.parameters)}


def _generation(config: ProviderConfig, request: Request, model: str) -> Json:
    draws, thinking = listed(model, IMAGE_MODELS), thinking_config(config, request)
    usual_limit = CLAUDE_OUTPUT_TOKENS if thinking and is_claude(config, model) else None
    settings: Json = {
        "maxOutputTokens": output_limit(config, request) or usual_limit,
        "temperature": request.temperature and min(request.temperature, 2),
        "topP": request.top_p and min(request.top_p, 1),
        "topK": request.top_k,
        # Many models refuse a penalty, even of zero.
        "presencePenalty": request.presence_penalty or None,
        "frequencyPenalty": request.frequency_penalty or None,
        "seed": request.seed,
        "stopSequences": list(dict.fromkeys(filter(None, request.stop or ())))[:_STOP_SEQUENCES] or None,
        "thinkingConfig": thinking or None,
        "responseModalities": ["TEXT", "IMAGE"] if draws else None,
    }
    if request.response_format:
        if draws or (config.google_mode == CODE_ASSIST and not model.startswith("gemini")):
            raise AppError("UNSUPPORTED", "This model cannot be held to a JSON format.")
        settings |= {"responseMimeType": "application/json", "responseJsonSchema": request.response_format.schema}
    return {name: value for name, value in settings.items() if value is not None}
