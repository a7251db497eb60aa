from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Metadata(_message.Message):
    __slots__ = ("ide_name", "extension_version", "api_key", "locale", "os", "ide_version", "request_id", "session_id", "extension_name", "timestamp", "user_jwt", "trigger_id", "plan_name", "ide_type", "fingerprint")
    class Timestamp(_message.Message):
        __slots__ = ("seconds", "nanos")
        SECONDS_FIELD_NUMBER: _ClassVar[int]
        NANOS_FIELD_NUMBER: _ClassVar[int]
        seconds: int
        nanos: int
        def __init__(self, seconds: _Optional[int] = ..., nanos: _Optional[int] = ...) -> None: ...
    IDE_NAME_FIELD_NUMBER: _ClassVar[int]
    EXTENSION_VERSION_FIELD_NUMBER: _ClassVar[int]
    API_KEY_FIELD_NUMBER: _ClassVar[int]
    LOCALE_FIELD_NUMBER: _ClassVar[int]
    OS_FIELD_NUMBER: _ClassVar[int]
    IDE_VERSION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SESSION_ID_FIELD_NUMBER: _ClassVar[int]
    EXTENSION_NAME_FIELD_NUMBER: _ClassVar[int]
    TIMESTAMP_FIELD_NUMBER: _ClassVar[int]
    USER_JWT_FIELD_NUMBER: _ClassVar[int]
    TRIGGER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAN_NAME_FIELD_NUMBER: _ClassVar[int]
    IDE_TYPE_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    ide_name: str
    extension_version: str
    api_key: str
    locale: str
    os: str
    ide_version: str
    request_id: int
    session_id: str
    extension_name: str
    timestamp: Metadata.Timestamp
    user_jwt: str
    trigger_id: str
    plan_name: str
    ide_type: str
    fingerprint: str
    def __init__(self, ide_name: _Optional[str] = ..., extension_version: _Optional[str] = ..., api_key: _Optional[str] = ..., locale: _Optional[str] = ..., os: _Optional[str] = ..., ide_version: _Optional[str] = ..., request_id: _Optional[int] = ..., session_id: _Optional[str] = ..., extension_name: _Optional[str] = ..., timestamp: _Optional[_Union[Metadata.Timestamp, _Mapping]] = ..., user_jwt: _Optional[str] = ..., trigger_id: _Optional[str] = ..., plan_name: _Optional[str] = ..., ide_type: _Optional[str] = ..., fingerprint: _Optional[str] = ...) -> None: ...

class GetChatMessageRequest(_message.Message):
    __slots__ = ("metadata", "prompt", "chat_message_prompts", "request_type", "configuration", "tools", "tool_choice", "cache_options", "trajectory_reference", "cascade_id", "planner_mode", "chat_model_uid")
    class ToolChoice(_message.Message):
        __slots__ = ("option_name", "tool_name")
        OPTION_NAME_FIELD_NUMBER: _ClassVar[int]
        TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
        option_name: str
        tool_name: str
        def __init__(self, option_name: _Optional[str] = ..., tool_name: _Optional[str] = ...) -> None: ...
    class CacheOptions(_message.Message):
        __slots__ = ("type",)
        TYPE_FIELD_NUMBER: _ClassVar[int]
        type: int
        def __init__(self, type: _Optional[int] = ...) -> None: ...
    class TrajectoryReference(_message.Message):
        __slots__ = ("trajectory_id", "step_index", "trajectory_type")
        TRAJECTORY_ID_FIELD_NUMBER: _ClassVar[int]
        STEP_INDEX_FIELD_NUMBER: _ClassVar[int]
        TRAJECTORY_TYPE_FIELD_NUMBER: _ClassVar[int]
        trajectory_id: str
        step_index: int
        trajectory_type: int
        def __init__(self, trajectory_id: _Optional[str] = ..., step_index: _Optional[int] = ..., trajectory_type: _Optional[int] = ...) -> None: ...
    METADATA_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    CHAT_MESSAGE_PROMPTS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_TYPE_FIELD_NUMBER: _ClassVar[int]
    CONFIGURATION_FIELD_NUMBER: _ClassVar[int]
    TOOLS_FIELD_NUMBER: _ClassVar[int]
    TOOL_CHOICE_FIELD_NUMBER: _ClassVar[int]
    CACHE_OPTIONS_FIELD_NUMBER: _ClassVar[int]
    TRAJECTORY_REFERENCE_FIELD_NUMBER: _ClassVar[int]
    CASCADE_ID_FIELD_NUMBER: _ClassVar[int]
    PLANNER_MODE_FIELD_NUMBER: _ClassVar[int]
    CHAT_MODEL_UID_FIELD_NUMBER: _ClassVar[int]
    metadata: Metadata
    prompt: str
    chat_message_prompts: _containers.RepeatedCompositeFieldContainer[ChatMessagePrompt]
    request_type: int
    configuration: CompletionConfiguration
    tools: _containers.RepeatedCompositeFieldContainer[ChatToolDefinition]
    tool_choice: GetChatMessageRequest.ToolChoice
    cache_options: GetChatMessageRequest.CacheOptions
    trajectory_reference: GetChatMessageRequest.TrajectoryReference
    cascade_id: str
    planner_mode: int
    chat_model_uid: str
    def __init__(self, metadata: _Optional[_Union[Metadata, _Mapping]] = ..., prompt: _Optional[str] = ..., chat_message_prompts: _Optional[_Iterable[_Union[ChatMessagePrompt, _Mapping]]] = ..., request_type: _Optional[int] = ..., configuration: _Optional[_Union[CompletionConfiguration, _Mapping]] = ..., tools: _Optional[_Iterable[_Union[ChatToolDefinition, _Mapping]]] = ..., tool_choice: _Optional[_Union[GetChatMessageRequest.ToolChoice, _Mapping]] = ..., cache_options: _Optional[_Union[GetChatMessageRequest.CacheOptions, _Mapping]] = ..., trajectory_reference: _Optional[_Union[GetChatMessageRequest.TrajectoryReference, _Mapping]] = ..., cascade_id: _Optional[str] = ..., planner_mode: _Optional[int] = ..., chat_model_uid: _Optional[str] = ...) -> None: ...

class CompletionConfiguration(_message.Message):
    __slots__ = ("num_completions", "max_tokens", "max_newlines", "temperature", "top_k", "top_p")
    NUM_COMPLETIONS_FIELD_NUMBER: _ClassVar[int]
    MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MAX_NEWLINES_FIELD_NUMBER: _ClassVar[int]
    TEMPERATURE_FIELD_NUMBER: _ClassVar[int]
    TOP_K_FIELD_NUMBER: _ClassVar[int]
    TOP_P_FIELD_NUMBER: _ClassVar[int]
    num_completions: int
    max_tokens: int
    max_newlines: int
    temperature: float
    top_k: int
    top_p: float
    def __init__(self, num_completions: _Optional[int] = ..., max_tokens: _Optional[int] = ..., max_newlines: _Optional[int] = ..., temperature: _Optional[float] = ..., top_k: _Optional[int] = ..., top_p: _Optional[float] = ...) -> None: ...

class ChatToolDefinition(_message.Message):
    __slots__ = ("name", "description", "json_schema_string")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    JSON_SCHEMA_STRING_FIELD_NUMBER: _ClassVar[int]
    name: str
    description: str
    json_schema_string: str
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., json_schema_string: _Optional[str] = ...) -> None: ...

class ChatMessagePrompt(_message.Message):
    __slots__ = ("message_id", "source", "prompt", "tool_calls", "tool_call_id", "tool_result_is_error", "images", "thinking", "signature", "signature_type")
    class Source(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        UNSPECIFIED: _ClassVar[ChatMessagePrompt.Source]
        USER: _ClassVar[ChatMessagePrompt.Source]
        ASSISTANT: _ClassVar[ChatMessagePrompt.Source]
        TOOL: _ClassVar[ChatMessagePrompt.Source]
    UNSPECIFIED: ChatMessagePrompt.Source
    USER: ChatMessagePrompt.Source
    ASSISTANT: ChatMessagePrompt.Source
    TOOL: ChatMessagePrompt.Source
    class Image(_message.Message):
        __slots__ = ("base64_data", "mime_type")
        BASE64_DATA_FIELD_NUMBER: _ClassVar[int]
        MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
        base64_data: str
        mime_type: str
        def __init__(self, base64_data: _Optional[str] = ..., mime_type: _Optional[str] = ...) -> None: ...
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALLS_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    TOOL_RESULT_IS_ERROR_FIELD_NUMBER: _ClassVar[int]
    IMAGES_FIELD_NUMBER: _ClassVar[int]
    THINKING_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_TYPE_FIELD_NUMBER: _ClassVar[int]
    message_id: str
    source: ChatMessagePrompt.Source
    prompt: str
    tool_calls: _containers.RepeatedCompositeFieldContainer[ChatToolCall]
    tool_call_id: str
    tool_result_is_error: bool
    images: _containers.RepeatedCompositeFieldContainer[ChatMessagePrompt.Image]
    thinking: str
    signature: str
    signature_type: str
    def __init__(self, message_id: _Optional[str] = ..., source: _Optional[_Union[ChatMessagePrompt.Source, str]] = ..., prompt: _Optional[str] = ..., tool_calls: _Optional[_Iterable[_Union[ChatToolCall, _Mapping]]] = ..., tool_call_id: _Optional[str] = ..., tool_result_is_error: bool = ..., images: _Optional[_Iterable[_Union[ChatMessagePrompt.Image, _Mapping]]] = ..., thinking: _Optional[str] = ..., signature: _Optional[str] = ..., signature_type: _Optional[str] = ...) -> None: ...

class ChatToolCall(_message.Message):
    __slots__ = ("id", "name", "arguments_json")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_JSON_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    arguments_json: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., arguments_json: _Optional[str] = ...) -> None: ...

class GetChatMessageResponse(_message.Message):
    __slots__ = ("message_id", "delta_text", "stop_reason", "delta_tool_calls", "usage", "delta_thinking", "delta_signature", "delta_signature_type")
    class StopReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        UNSPECIFIED: _ClassVar[GetChatMessageResponse.StopReason]
        INCOMPLETE: _ClassVar[GetChatMessageResponse.StopReason]
        STOP: _ClassVar[GetChatMessageResponse.StopReason]
        MAX_TOKENS: _ClassVar[GetChatMessageResponse.StopReason]
        MIN_LOG_PROB: _ClassVar[GetChatMessageResponse.StopReason]
        MAX_NEWLINES: _ClassVar[GetChatMessageResponse.StopReason]
        EXIT_SCOPE: _ClassVar[GetChatMessageResponse.StopReason]
        NONFINITE_LOGIT_OR_PROB: _ClassVar[GetChatMessageResponse.StopReason]
        FIRST_NON_WHITESPACE_LINE: _ClassVar[GetChatMessageResponse.StopReason]
        PARTIAL: _ClassVar[GetChatMessageResponse.StopReason]
        TOOL_CALLS: _ClassVar[GetChatMessageResponse.StopReason]
        CONTENT_FILTER: _ClassVar[GetChatMessageResponse.StopReason]
        NON_INSERTION: _ClassVar[GetChatMessageResponse.StopReason]
        ERROR: _ClassVar[GetChatMessageResponse.StopReason]
    UNSPECIFIED: GetChatMessageResponse.StopReason
    INCOMPLETE: GetChatMessageResponse.StopReason
    STOP: GetChatMessageResponse.StopReason
    MAX_TOKENS: GetChatMessageResponse.StopReason
    MIN_LOG_PROB: GetChatMessageResponse.StopReason
    MAX_NEWLINES: GetChatMessageResponse.StopReason
    EXIT_SCOPE: GetChatMessageResponse.StopReason
    NONFINITE_LOGIT_OR_PROB: GetChatMessageResponse.StopReason
    FIRST_NON_WHITESPACE_LINE: GetChatMessageResponse.StopReason
    PARTIAL: GetChatMessageResponse.StopReason
    TOOL_CALLS: GetChatMessageResponse.StopReason
    CONTENT_FILTER: GetChatMessageResponse.StopReason
    NON_INSERTION: GetChatMessageResponse.StopReason
    ERROR: GetChatMessageResponse.StopReason
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    DELTA_TEXT_FIELD_NUMBER: _ClassVar[int]
    STOP_REASON_FIELD_NUMBER: _ClassVar[int]
    DELTA_TOOL_CALLS_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    DELTA_THINKING_FIELD_NUMBER: _ClassVar[int]
    DELTA_SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    DELTA_SIGNATURE_TYPE_FIELD_NUMBER: _ClassVar[int]
    message_id: str
    delta_text: str
    stop_reason: GetChatMessageResponse.StopReason
    delta_tool_calls: _containers.RepeatedCompositeFieldContainer[ChatToolCall]
    usage: Usage
    delta_thinking: str
    delta_signature: str
    delta_signature_type: str
    def __init__(self, message_id: _Optional[str] = ..., delta_text: _Optional[str] = ..., stop_reason: _Optional[_Union[GetChatMessageResponse.StopReason, str]] = ..., delta_tool_calls: _Optional[_Iterable[_Union[ChatToolCall, _Mapping]]] = ..., usage: _Optional[_Union[Usage, _Mapping]] = ..., delta_thinking: _Optional[str] = ..., delta_signature: _Optional[str] = ..., delta_signature_type: _Optional[str] = ...) -> None: ...

class Usage(_message.Message):
    __slots__ = ("input_tokens", "output_tokens", "cache_write_tokens", "cache_read_tokens", "model_uid")
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_READ_TOKENS_FIELD_NUMBER: _ClassVar[int]
    MODEL_UID_FIELD_NUMBER: _ClassVar[int]
    input_tokens: int
    output_tokens: int
    cache_write_tokens: int
    cache_read_tokens: int
    model_uid: str
    def __init__(self, input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., cache_write_tokens: _Optional[int] = ..., cache_read_tokens: _Optional[int] = ..., model_uid: _Optional[str] = ...) -> None: ...

class GetCascadeModelConfigsRequest(_message.Message):
    __slots__ = ("metadata",)
    METADATA_FIELD_NUMBER: _ClassVar[int]
    metadata: Metadata
    def __init__(self, metadata: _Optional[_Union[Metadata, _Mapping]] = ...) -> None: ...

class GetCascadeModelConfigsResponse(_message.Message):
    __slots__ = ("client_model_configs",)
    CLIENT_MODEL_CONFIGS_FIELD_NUMBER: _ClassVar[int]
    client_model_configs: _containers.RepeatedCompositeFieldContainer[ClientModelConfig]
    def __init__(self, client_model_configs: _Optional[_Iterable[_Union[ClientModelConfig, _Mapping]]] = ...) -> None: ...

class ClientModelConfig(_message.Message):
    __slots__ = ("label", "disabled", "supports_images", "context_window", "model_uid", "model_info", "family", "is_family_default")
    LABEL_FIELD_NUMBER: _ClassVar[int]
    DISABLED_FIELD_NUMBER: _ClassVar[int]
    SUPPORTS_IMAGES_FIELD_NUMBER: _ClassVar[int]
    CONTEXT_WINDOW_FIELD_NUMBER: _ClassVar[int]
    MODEL_UID_FIELD_NUMBER: _ClassVar[int]
    MODEL_INFO_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    IS_FAMILY_DEFAULT_FIELD_NUMBER: _ClassVar[int]
    label: str
    disabled: bool
    supports_images: bool
    context_window: int
    model_uid: str
    model_info: ModelInfo
    family: ModelFamily
    is_family_default: bool
    def __init__(self, label: _Optional[str] = ..., disabled: bool = ..., supports_images: bool = ..., context_window: _Optional[int] = ..., model_uid: _Optional[str] = ..., model_info: _Optional[_Union[ModelInfo, _Mapping]] = ..., family: _Optional[_Union[ModelFamily, _Mapping]] = ..., is_family_default: bool = ...) -> None: ...

class ModelInfo(_message.Message):
    __slots__ = ("max_output_tokens", "family_uid")
    MAX_OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    FAMILY_UID_FIELD_NUMBER: _ClassVar[int]
    max_output_tokens: int
    family_uid: str
    def __init__(self, max_output_tokens: _Optional[int] = ..., family_uid: _Optional[str] = ...) -> None: ...

class ModelFamily(_message.Message):
    __slots__ = ("axes", "is_default")
    class Axis(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: ModelFamily.Rung
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[ModelFamily.Rung, _Mapping]] = ...) -> None: ...
    class Rung(_message.Message):
        __slots__ = ("order", "name")
        ORDER_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        order: int
        name: str
        def __init__(self, order: _Optional[int] = ..., name: _Optional[str] = ...) -> None: ...
    AXES_FIELD_NUMBER: _ClassVar[int]
    IS_DEFAULT_FIELD_NUMBER: _ClassVar[int]
    axes: _containers.RepeatedCompositeFieldContainer[ModelFamily.Axis]
    is_default: bool
    def __init__(self, axes: _Optional[_Iterable[_Union[ModelFamily.Axis, _Mapping]]] = ..., is_default: bool = ...) -> None: ...

class GetUserJwtRequest(_message.Message):
    __slots__ = ("metadata",)
    METADATA_FIELD_NUMBER: _ClassVar[int]
    metadata: Metadata
    def __init__(self, metadata: _Optional[_Union[Metadata, _Mapping]] = ...) -> None: ...

class GetUserJwtResponse(_message.Message):
    __slots__ = ("user_jwt",)
    USER_JWT_FIELD_NUMBER: _ClassVar[int]
    user_jwt: str
    def __init__(self, user_jwt: _Optional[str] = ...) -> None: ...
