"""The names of the `ocx` namespace."""

from ocx.adapters import create, registry
from ocx.contract.adapter import Capabilities, ConfigIssue, ModelInfo, ProviderAdapter, Signal, ValidationResult
from ocx.contract.answer import Answer, fold
from ocx.contract.config import ProviderConfig, ProviderTimeouts, RetryOn429
from ocx.contract.content import content_parts_to_text, parse_data_url
from ocx.contract.errors import AppError, ErrorCode, ErrorParams
from ocx.contract.events import (
    AudioChunk,
    Done,
    Error,
    Event,
    GeneratedImage,
    Heartbeat,
    ProviderBlock,
    RedactedThinking,
    TextDelta,
    ThinkingDelta,
    ThinkingSignature,
    ToolCallDelta,
    ToolCallEnd,
    ToolCallStart,
    Usage,
)
from ocx.contract.media import ImageRequest, SpeechRequest, Transcription, TranscriptionRequest
from ocx.contract.profiles import ConnectionProfile
from ocx.contract.registry import ProviderRegistry
from ocx.contract.request import (
    ImagePart,
    Message,
    NamedTool,
    Part,
    ProviderBlockPart,
    Reasoning,
    Request,
    ResponseFormat,
    TextPart,
    ThinkingPart,
    Tool,
    ToolCallPart,
    ToolResultPart,
)
from ocx.contract.tokenizers import TokenCount, Tokenizer, TokenizerRegistry
from ocx.framing.sse import SseEvent, SseParser, parse_sse_stream
from ocx.runtime.adapter import Adapter
from ocx.runtime.call import Call
from ocx.runtime.deadline import DeadlineController
from ocx.runtime.errors import Fault, Sign
from ocx.runtime.http.request import HttpRequest
from ocx.runtime.readers import FrameReader, SseReader
from ocx.runtime.turn import Access, Turn

__all__ = [
    "Access",
    "Adapter",
    "Answer",
    "AppError",
    "AudioChunk",
    "Call",
    "Capabilities",
    "ConfigIssue",
    "ConnectionProfile",
    "DeadlineController",
    "Done",
    "Error",
    "ErrorCode",
    "ErrorParams",
    "Event",
    "Fault",
    "FrameReader",
    "GeneratedImage",
    "Heartbeat",
    "HttpRequest",
    "ImagePart",
    "ImageRequest",
    "Message",
    "ModelInfo",
    "NamedTool",
    "Part",
    "ProviderAdapter",
    "ProviderBlock",
    "ProviderBlockPart",
    "ProviderConfig",
    "ProviderRegistry",
    "ProviderTimeouts",
    "Reasoning",
    "RedactedThinking",
    "Request",
    "ResponseFormat",
    "RetryOn429",
    "Sign",
    "Signal",
    "SpeechRequest",
    "SseEvent",
    "SseParser",
    "SseReader",
    "TextDelta",
    "TextPart",
    "ThinkingDelta",
    "ThinkingPart",
    "ThinkingSignature",
    "TokenCount",
    "Tokenizer",
    "TokenizerRegistry",
    "Tool",
    "ToolCallDelta",
    "ToolCallEnd",
    "ToolCallPart",
    "ToolCallStart",
    "ToolResultPart",
    "Transcription",
    "TranscriptionRequest",
    "Turn",
    "Usage",
    "ValidationResult",
    "content_parts_to_text",
    "create",
    "fold",
    "parse_data_url",
    "parse_sse_stream",
    "registry",
]
