from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Empty(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Text(_message.Message):
    __slots__ = ("text",)
    TEXT_FIELD_NUMBER: _ClassVar[int]
    text: str
    def __init__(self, text: _Optional[str] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("error",)
    ERROR_FIELD_NUMBER: _ClassVar[int]
    error: str
    def __init__(self, error: _Optional[str] = ...) -> None: ...

class Rejected(_message.Message):
    __slots__ = ("reason",)
    REASON_FIELD_NUMBER: _ClassVar[int]
    reason: str
    def __init__(self, reason: _Optional[str] = ...) -> None: ...

class AgentClientMessage(_message.Message):
    __slots__ = ("run_request", "exec_client_message", "kv_client_message", "exec_client_control_message", "interaction_response", "client_heartbeat")
    RUN_REQUEST_FIELD_NUMBER: _ClassVar[int]
    EXEC_CLIENT_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    KV_CLIENT_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    EXEC_CLIENT_CONTROL_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    INTERACTION_RESPONSE_FIELD_NUMBER: _ClassVar[int]
    CLIENT_HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    run_request: AgentRunRequest
    exec_client_message: ExecClientMessage
    kv_client_message: KvClientMessage
    exec_client_control_message: ExecClientControlMessage
    interaction_response: InteractionResponse
    client_heartbeat: Empty
    def __init__(self, run_request: _Optional[_Union[AgentRunRequest, _Mapping]] = ..., exec_client_message: _Optional[_Union[ExecClientMessage, _Mapping]] = ..., kv_client_message: _Optional[_Union[KvClientMessage, _Mapping]] = ..., exec_client_control_message: _Optional[_Union[ExecClientControlMessage, _Mapping]] = ..., interaction_response: _Optional[_Union[InteractionResponse, _Mapping]] = ..., client_heartbeat: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class AgentServerMessage(_message.Message):
    __slots__ = ("interaction_update", "exec_server_message", "conversation_checkpoint_update", "kv_server_message", "exec_server_control_message", "interaction_query")
    INTERACTION_UPDATE_FIELD_NUMBER: _ClassVar[int]
    EXEC_SERVER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_CHECKPOINT_UPDATE_FIELD_NUMBER: _ClassVar[int]
    KV_SERVER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    EXEC_SERVER_CONTROL_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    INTERACTION_QUERY_FIELD_NUMBER: _ClassVar[int]
    interaction_update: InteractionUpdate
    exec_server_message: ExecServerMessage
    conversation_checkpoint_update: ConversationStateStructure
    kv_server_message: KvServerMessage
    exec_server_control_message: Empty
    interaction_query: InteractionQuery
    def __init__(self, interaction_update: _Optional[_Union[InteractionUpdate, _Mapping]] = ..., exec_server_message: _Optional[_Union[ExecServerMessage, _Mapping]] = ..., conversation_checkpoint_update: _Optional[_Union[ConversationStateStructure, _Mapping]] = ..., kv_server_message: _Optional[_Union[KvServerMessage, _Mapping]] = ..., exec_server_control_message: _Optional[_Union[Empty, _Mapping]] = ..., interaction_query: _Optional[_Union[InteractionQuery, _Mapping]] = ...) -> None: ...

class BidiRequestId(_message.Message):
    __slots__ = ("request_id",)
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    def __init__(self, request_id: _Optional[str] = ...) -> None: ...

class BidiAppendRequest(_message.Message):
    __slots__ = ("data", "request_id", "append_seqno", "data_binary")
    DATA_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    APPEND_SEQNO_FIELD_NUMBER: _ClassVar[int]
    DATA_BINARY_FIELD_NUMBER: _ClassVar[int]
    data: str
    request_id: BidiRequestId
    append_seqno: int
    data_binary: bytes
    def __init__(self, data: _Optional[str] = ..., request_id: _Optional[_Union[BidiRequestId, _Mapping]] = ..., append_seqno: _Optional[int] = ..., data_binary: _Optional[bytes] = ...) -> None: ...

class GetUsableModelsResponse(_message.Message):
    __slots__ = ("models",)
    MODELS_FIELD_NUMBER: _ClassVar[int]
    models: _containers.RepeatedCompositeFieldContainer[ModelDetails]
    def __init__(self, models: _Optional[_Iterable[_Union[ModelDetails, _Mapping]]] = ...) -> None: ...

class ErrorDetails(_message.Message):
    __slots__ = ("error", "details")
    class Kind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        UNSPECIFIED: _ClassVar[ErrorDetails.Kind]
        BAD_MODEL_NAME: _ClassVar[ErrorDetails.Kind]
        MODEL_BLOCKED: _ClassVar[ErrorDetails.Kind]
    UNSPECIFIED: ErrorDetails.Kind
    BAD_MODEL_NAME: ErrorDetails.Kind
    MODEL_BLOCKED: ErrorDetails.Kind
    class Explanation(_message.Message):
        __slots__ = ("title", "detail")
        TITLE_FIELD_NUMBER: _ClassVar[int]
        DETAIL_FIELD_NUMBER: _ClassVar[int]
        title: str
        detail: str
        def __init__(self, title: _Optional[str] = ..., detail: _Optional[str] = ...) -> None: ...
    ERROR_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    error: ErrorDetails.Kind
    details: ErrorDetails.Explanation
    def __init__(self, error: _Optional[_Union[ErrorDetails.Kind, str]] = ..., details: _Optional[_Union[ErrorDetails.Explanation, _Mapping]] = ...) -> None: ...

class AgentRunRequest(_message.Message):
    __slots__ = ("conversation_state", "action", "model_details", "mcp_tools", "conversation_id", "custom_system_prompt", "requested_model", "system_prompt_spec")
    CONVERSATION_STATE_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    MODEL_DETAILS_FIELD_NUMBER: _ClassVar[int]
    MCP_TOOLS_FIELD_NUMBER: _ClassVar[int]
    CONVERSATION_ID_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_SYSTEM_PROMPT_FIELD_NUMBER: _ClassVar[int]
    REQUESTED_MODEL_FIELD_NUMBER: _ClassVar[int]
    SYSTEM_PROMPT_SPEC_FIELD_NUMBER: _ClassVar[int]
    conversation_state: ConversationStateStructure
    action: ConversationAction
    model_details: ModelDetails
    mcp_tools: McpTools
    conversation_id: str
    custom_system_prompt: str
    requested_model: RequestedModel
    system_prompt_spec: SystemPromptSpec
    def __init__(self, conversation_state: _Optional[_Union[ConversationStateStructure, _Mapping]] = ..., action: _Optional[_Union[ConversationAction, _Mapping]] = ..., model_details: _Optional[_Union[ModelDetails, _Mapping]] = ..., mcp_tools: _Optional[_Union[McpTools, _Mapping]] = ..., conversation_id: _Optional[str] = ..., custom_system_prompt: _Optional[str] = ..., requested_model: _Optional[_Union[RequestedModel, _Mapping]] = ..., system_prompt_spec: _Optional[_Union[SystemPromptSpec, _Mapping]] = ...) -> None: ...

class SystemPromptSpec(_message.Message):
    __slots__ = ("replace", "append")
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    APPEND_FIELD_NUMBER: _ClassVar[int]
    replace: str
    append: str
    def __init__(self, replace: _Optional[str] = ..., append: _Optional[str] = ...) -> None: ...

class ConversationAction(_message.Message):
    __slots__ = ("user_message_action", "resume_action")
    USER_MESSAGE_ACTION_FIELD_NUMBER: _ClassVar[int]
    RESUME_ACTION_FIELD_NUMBER: _ClassVar[int]
    user_message_action: UserMessageAction
    resume_action: ResumeAction
    def __init__(self, user_message_action: _Optional[_Union[UserMessageAction, _Mapping]] = ..., resume_action: _Optional[_Union[ResumeAction, _Mapping]] = ...) -> None: ...

class UserMessageAction(_message.Message):
    __slots__ = ("user_message", "request_context", "prepend_user_messages")
    USER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    REQUEST_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    PREPEND_USER_MESSAGES_FIELD_NUMBER: _ClassVar[int]
    user_message: UserMessage
    request_context: RequestContext
    prepend_user_messages: _containers.RepeatedCompositeFieldContainer[UserMessage]
    def __init__(self, user_message: _Optional[_Union[UserMessage, _Mapping]] = ..., request_context: _Optional[_Union[RequestContext, _Mapping]] = ..., prepend_user_messages: _Optional[_Iterable[_Union[UserMessage, _Mapping]]] = ...) -> None: ...

class ResumeAction(_message.Message):
    __slots__ = ("request_context",)
    REQUEST_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    request_context: RequestContext
    def __init__(self, request_context: _Optional[_Union[RequestContext, _Mapping]] = ...) -> None: ...

class UserMessage(_message.Message):
    __slots__ = ("text", "message_id", "selected_context", "mode")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_ID_FIELD_NUMBER: _ClassVar[int]
    SELECTED_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    text: str
    message_id: str
    selected_context: SelectedContext
    mode: int
    def __init__(self, text: _Optional[str] = ..., message_id: _Optional[str] = ..., selected_context: _Optional[_Union[SelectedContext, _Mapping]] = ..., mode: _Optional[int] = ...) -> None: ...

class SelectedContext(_message.Message):
    __slots__ = ("selected_images",)
    SELECTED_IMAGES_FIELD_NUMBER: _ClassVar[int]
    selected_images: _containers.RepeatedCompositeFieldContainer[SelectedImage]
    def __init__(self, selected_images: _Optional[_Iterable[_Union[SelectedImage, _Mapping]]] = ...) -> None: ...

class SelectedImage(_message.Message):
    __slots__ = ("uuid", "path", "dimension", "mime_type", "blob_id", "data", "blob_id_with_data")
    class Dimension(_message.Message):
        __slots__ = ("width", "height")
        WIDTH_FIELD_NUMBER: _ClassVar[int]
        HEIGHT_FIELD_NUMBER: _ClassVar[int]
        width: int
        height: int
        def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ...) -> None: ...
    class BlobIdWithData(_message.Message):
        __slots__ = ("blob_id", "data")
        BLOB_ID_FIELD_NUMBER: _ClassVar[int]
        DATA_FIELD_NUMBER: _ClassVar[int]
        blob_id: bytes
        data: bytes
        def __init__(self, blob_id: _Optional[bytes] = ..., data: _Optional[bytes] = ...) -> None: ...
    UUID_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    DIMENSION_FIELD_NUMBER: _ClassVar[int]
    MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
    BLOB_ID_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    BLOB_ID_WITH_DATA_FIELD_NUMBER: _ClassVar[int]
    uuid: str
    path: str
    dimension: SelectedImage.Dimension
    mime_type: str
    blob_id: bytes
    data: bytes
    blob_id_with_data: SelectedImage.BlobIdWithData
    def __init__(self, uuid: _Optional[str] = ..., path: _Optional[str] = ..., dimension: _Optional[_Union[SelectedImage.Dimension, _Mapping]] = ..., mime_type: _Optional[str] = ..., blob_id: _Optional[bytes] = ..., data: _Optional[bytes] = ..., blob_id_with_data: _Optional[_Union[SelectedImage.BlobIdWithData, _Mapping]] = ...) -> None: ...

class RequestContext(_message.Message):
    __slots__ = ("rules", "env", "tools", "cloud_rule", "non_file_rules")
    class Env(_message.Message):
        __slots__ = ("time_zone",)
        TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
        time_zone: str
        def __init__(self, time_zone: _Optional[str] = ...) -> None: ...
    class Rule(_message.Message):
        __slots__ = ("content",)
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        content: str
        def __init__(self, content: _Optional[str] = ...) -> None: ...
    RULES_FIELD_NUMBER: _ClassVar[int]
    ENV_FIELD_NUMBER: _ClassVar[int]
    TOOLS_FIELD_NUMBER: _ClassVar[int]
    CLOUD_RULE_FIELD_NUMBER: _ClassVar[int]
    NON_FILE_RULES_FIELD_NUMBER: _ClassVar[int]
    rules: _containers.RepeatedCompositeFieldContainer[RequestContext.Rule]
    env: RequestContext.Env
    tools: _containers.RepeatedCompositeFieldContainer[McpToolDefinition]
    cloud_rule: str
    non_file_rules: _containers.RepeatedCompositeFieldContainer[RequestContext.Rule]
    def __init__(self, rules: _Optional[_Iterable[_Union[RequestContext.Rule, _Mapping]]] = ..., env: _Optional[_Union[RequestContext.Env, _Mapping]] = ..., tools: _Optional[_Iterable[_Union[McpToolDefinition, _Mapping]]] = ..., cloud_rule: _Optional[str] = ..., non_file_rules: _Optional[_Iterable[_Union[RequestContext.Rule, _Mapping]]] = ...) -> None: ...

class ModelDetails(_message.Message):
    __slots__ = ("model_id", "display_model_id", "display_name", "display_name_short", "aliases")
    MODEL_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_MODEL_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_SHORT_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    model_id: str
    display_model_id: str
    display_name: str
    display_name_short: str
    aliases: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, model_id: _Optional[str] = ..., display_model_id: _Optional[str] = ..., display_name: _Optional[str] = ..., display_name_short: _Optional[str] = ..., aliases: _Optional[_Iterable[str]] = ...) -> None: ...

class RequestedModel(_message.Message):
    __slots__ = ("model_id", "max_mode", "parameters")
    class Parameter(_message.Message):
        __slots__ = ("id", "value")
        ID_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        id: str
        value: str
        def __init__(self, id: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    MODEL_ID_FIELD_NUMBER: _ClassVar[int]
    MAX_MODE_FIELD_NUMBER: _ClassVar[int]
    PARAMETERS_FIELD_NUMBER: _ClassVar[int]
    model_id: str
    max_mode: bool
    parameters: _containers.RepeatedCompositeFieldContainer[RequestedModel.Parameter]
    def __init__(self, model_id: _Optional[str] = ..., max_mode: bool = ..., parameters: _Optional[_Iterable[_Union[RequestedModel.Parameter, _Mapping]]] = ...) -> None: ...

class ConversationStateStructure(_message.Message):
    __slots__ = ("root_prompt_messages_json", "token_details", "turns", "todos", "summary", "plan", "summary_archive", "file_states", "summary_archives", "file_states_v2", "subagent_states", "subagent_state_refs")
    class TokenDetails(_message.Message):
        __slots__ = ("used_tokens", "max_tokens")
        USED_TOKENS_FIELD_NUMBER: _ClassVar[int]
        MAX_TOKENS_FIELD_NUMBER: _ClassVar[int]
        used_tokens: int
        max_tokens: int
        def __init__(self, used_tokens: _Optional[int] = ..., max_tokens: _Optional[int] = ...) -> None: ...
    class MapEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bytes
        def __init__(self, key: _Optional[str] = ..., value: _Optional[bytes] = ...) -> None: ...
    class FileState(_message.Message):
        __slots__ = ("content", "initial_content")
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        INITIAL_CONTENT_FIELD_NUMBER: _ClassVar[int]
        content: bytes
        initial_content: bytes
        def __init__(self, content: _Optional[bytes] = ..., initial_content: _Optional[bytes] = ...) -> None: ...
    class SubagentState(_message.Message):
        __slots__ = ("conversation_state",)
        CONVERSATION_STATE_FIELD_NUMBER: _ClassVar[int]
        conversation_state: ConversationStateStructure
        def __init__(self, conversation_state: _Optional[_Union[ConversationStateStructure, _Mapping]] = ...) -> None: ...
    class FileStatesV2Entry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: ConversationStateStructure.FileState
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[ConversationStateStructure.FileState, _Mapping]] = ...) -> None: ...
    class SubagentStatesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: ConversationStateStructure.SubagentState
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[ConversationStateStructure.SubagentState, _Mapping]] = ...) -> None: ...
    ROOT_PROMPT_MESSAGES_JSON_FIELD_NUMBER: _ClassVar[int]
    TOKEN_DETAILS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    TODOS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_ARCHIVE_FIELD_NUMBER: _ClassVar[int]
    FILE_STATES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_ARCHIVES_FIELD_NUMBER: _ClassVar[int]
    FILE_STATES_V2_FIELD_NUMBER: _ClassVar[int]
    SUBAGENT_STATES_FIELD_NUMBER: _ClassVar[int]
    SUBAGENT_STATE_REFS_FIELD_NUMBER: _ClassVar[int]
    root_prompt_messages_json: _containers.RepeatedScalarFieldContainer[bytes]
    token_details: ConversationStateStructure.TokenDetails
    turns: _containers.RepeatedScalarFieldContainer[bytes]
    todos: _containers.RepeatedScalarFieldContainer[bytes]
    summary: bytes
    plan: bytes
    summary_archive: bytes
    file_states: _containers.RepeatedCompositeFieldContainer[ConversationStateStructure.MapEntry]
    summary_archives: _containers.RepeatedScalarFieldContainer[bytes]
    file_states_v2: _containers.MessageMap[str, ConversationStateStructure.FileState]
    subagent_states: _containers.MessageMap[str, ConversationStateStructure.SubagentState]
    subagent_state_refs: _containers.RepeatedCompositeFieldContainer[ConversationStateStructure.MapEntry]
    def __init__(self, root_prompt_messages_json: _Optional[_Iterable[bytes]] = ..., token_details: _Optional[_Union[ConversationStateStructure.TokenDetails, _Mapping]] = ..., turns: _Optional[_Iterable[bytes]] = ..., todos: _Optional[_Iterable[bytes]] = ..., summary: _Optional[bytes] = ..., plan: _Optional[bytes] = ..., summary_archive: _Optional[bytes] = ..., file_states: _Optional[_Iterable[_Union[ConversationStateStructure.MapEntry, _Mapping]]] = ..., summary_archives: _Optional[_Iterable[bytes]] = ..., file_states_v2: _Optional[_Mapping[str, ConversationStateStructure.FileState]] = ..., subagent_states: _Optional[_Mapping[str, ConversationStateStructure.SubagentState]] = ..., subagent_state_refs: _Optional[_Iterable[_Union[ConversationStateStructure.MapEntry, _Mapping]]] = ...) -> None: ...

class ConversationTurnStructure(_message.Message):
    __slots__ = ("agent_conversation_turn",)
    AGENT_CONVERSATION_TURN_FIELD_NUMBER: _ClassVar[int]
    agent_conversation_turn: AgentConversationTurn
    def __init__(self, agent_conversation_turn: _Optional[_Union[AgentConversationTurn, _Mapping]] = ...) -> None: ...

class AgentConversationTurn(_message.Message):
    __slots__ = ("user_message", "steps")
    USER_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    user_message: bytes
    steps: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, user_message: _Optional[bytes] = ..., steps: _Optional[_Iterable[bytes]] = ...) -> None: ...

class ConversationStep(_message.Message):
    __slots__ = ("assistant_message", "tool_call", "thinking_message")
    ASSISTANT_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_FIELD_NUMBER: _ClassVar[int]
    THINKING_MESSAGE_FIELD_NUMBER: _ClassVar[int]
    assistant_message: Text
    tool_call: ToolCall
    thinking_message: Text
    def __init__(self, assistant_message: _Optional[_Union[Text, _Mapping]] = ..., tool_call: _Optional[_Union[ToolCall, _Mapping]] = ..., thinking_message: _Optional[_Union[Text, _Mapping]] = ...) -> None: ...

class KvServerMessage(_message.Message):
    __slots__ = ("id", "get_blob_args", "set_blob_args")
    ID_FIELD_NUMBER: _ClassVar[int]
    GET_BLOB_ARGS_FIELD_NUMBER: _ClassVar[int]
    SET_BLOB_ARGS_FIELD_NUMBER: _ClassVar[int]
    id: int
    get_blob_args: GetBlobArgs
    set_blob_args: SetBlobArgs
    def __init__(self, id: _Optional[int] = ..., get_blob_args: _Optional[_Union[GetBlobArgs, _Mapping]] = ..., set_blob_args: _Optional[_Union[SetBlobArgs, _Mapping]] = ...) -> None: ...

class KvClientMessage(_message.Message):
    __slots__ = ("id", "get_blob_result", "set_blob_result")
    ID_FIELD_NUMBER: _ClassVar[int]
    GET_BLOB_RESULT_FIELD_NUMBER: _ClassVar[int]
    SET_BLOB_RESULT_FIELD_NUMBER: _ClassVar[int]
    id: int
    get_blob_result: GetBlobResult
    set_blob_result: SetBlobResult
    def __init__(self, id: _Optional[int] = ..., get_blob_result: _Optional[_Union[GetBlobResult, _Mapping]] = ..., set_blob_result: _Optional[_Union[SetBlobResult, _Mapping]] = ...) -> None: ...

class GetBlobArgs(_message.Message):
    __slots__ = ("blob_id",)
    BLOB_ID_FIELD_NUMBER: _ClassVar[int]
    blob_id: bytes
    def __init__(self, blob_id: _Optional[bytes] = ...) -> None: ...

class GetBlobResult(_message.Message):
    __slots__ = ("blob_data",)
    BLOB_DATA_FIELD_NUMBER: _ClassVar[int]
    blob_data: bytes
    def __init__(self, blob_data: _Optional[bytes] = ...) -> None: ...

class SetBlobArgs(_message.Message):
    __slots__ = ("blob_id", "blob_data")
    BLOB_ID_FIELD_NUMBER: _ClassVar[int]
    BLOB_DATA_FIELD_NUMBER: _ClassVar[int]
    blob_id: bytes
    blob_data: bytes
    def __init__(self, blob_id: _Optional[bytes] = ..., blob_data: _Optional[bytes] = ...) -> None: ...

class SetBlobResult(_message.Message):
    __slots__ = ("error",)
    class Error(_message.Message):
        __slots__ = ("message",)
        MESSAGE_FIELD_NUMBER: _ClassVar[int]
        message: str
        def __init__(self, message: _Optional[str] = ...) -> None: ...
    ERROR_FIELD_NUMBER: _ClassVar[int]
    error: SetBlobResult.Error
    def __init__(self, error: _Optional[_Union[SetBlobResult.Error, _Mapping]] = ...) -> None: ...

class McpTools(_message.Message):
    __slots__ = ("mcp_tools",)
    MCP_TOOLS_FIELD_NUMBER: _ClassVar[int]
    mcp_tools: _containers.RepeatedCompositeFieldContainer[McpToolDefinition]
    def __init__(self, mcp_tools: _Optional[_Iterable[_Union[McpToolDefinition, _Mapping]]] = ...) -> None: ...

class McpToolDefinition(_message.Message):
    __slots__ = ("name", "description", "input_schema", "provider_identifier", "tool_name", "input_schema_json")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    INPUT_SCHEMA_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_IDENTIFIER_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    INPUT_SCHEMA_JSON_FIELD_NUMBER: _ClassVar[int]
    name: str
    description: str
    input_schema: _struct_pb2.Value
    provider_identifier: str
    tool_name: str
    input_schema_json: str
    def __init__(self, name: _Optional[str] = ..., description: _Optional[str] = ..., input_schema: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., provider_identifier: _Optional[str] = ..., tool_name: _Optional[str] = ..., input_schema_json: _Optional[str] = ...) -> None: ...

class ToolCall(_message.Message):
    __slots__ = ("mcp_tool_call",)
    MCP_TOOL_CALL_FIELD_NUMBER: _ClassVar[int]
    mcp_tool_call: McpToolCall
    def __init__(self, mcp_tool_call: _Optional[_Union[McpToolCall, _Mapping]] = ...) -> None: ...

class McpToolCall(_message.Message):
    __slots__ = ("args", "result")
    ARGS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    args: McpArgs
    result: McpToolResult
    def __init__(self, args: _Optional[_Union[McpArgs, _Mapping]] = ..., result: _Optional[_Union[McpToolResult, _Mapping]] = ...) -> None: ...

class McpToolResult(_message.Message):
    __slots__ = ("success", "error")
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: McpSuccess
    error: Error
    def __init__(self, success: _Optional[_Union[McpSuccess, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class McpArgs(_message.Message):
    __slots__ = ("name", "args", "tool_call_id", "provider_identifier", "tool_name")
    class Arg(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: bytes
        def __init__(self, key: _Optional[str] = ..., value: _Optional[bytes] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    ARGS_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    PROVIDER_IDENTIFIER_FIELD_NUMBER: _ClassVar[int]
    TOOL_NAME_FIELD_NUMBER: _ClassVar[int]
    name: str
    args: _containers.RepeatedCompositeFieldContainer[McpArgs.Arg]
    tool_call_id: str
    provider_identifier: str
    tool_name: str
    def __init__(self, name: _Optional[str] = ..., args: _Optional[_Iterable[_Union[McpArgs.Arg, _Mapping]]] = ..., tool_call_id: _Optional[str] = ..., provider_identifier: _Optional[str] = ..., tool_name: _Optional[str] = ...) -> None: ...

class McpResult(_message.Message):
    __slots__ = ("success", "error", "tool_not_found")
    class ToolNotFound(_message.Message):
        __slots__ = ("name", "available_tools")
        NAME_FIELD_NUMBER: _ClassVar[int]
        AVAILABLE_TOOLS_FIELD_NUMBER: _ClassVar[int]
        name: str
        available_tools: _containers.RepeatedScalarFieldContainer[str]
        def __init__(self, name: _Optional[str] = ..., available_tools: _Optional[_Iterable[str]] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    TOOL_NOT_FOUND_FIELD_NUMBER: _ClassVar[int]
    success: McpSuccess
    error: Error
    tool_not_found: McpResult.ToolNotFound
    def __init__(self, success: _Optional[_Union[McpSuccess, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ..., tool_not_found: _Optional[_Union[McpResult.ToolNotFound, _Mapping]] = ...) -> None: ...

class McpSuccess(_message.Message):
    __slots__ = ("content", "is_error")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    IS_ERROR_FIELD_NUMBER: _ClassVar[int]
    content: _containers.RepeatedCompositeFieldContainer[McpContent]
    is_error: bool
    def __init__(self, content: _Optional[_Iterable[_Union[McpContent, _Mapping]]] = ..., is_error: bool = ...) -> None: ...

class McpContent(_message.Message):
    __slots__ = ("text", "image")
    class Image(_message.Message):
        __slots__ = ("data", "mime_type")
        DATA_FIELD_NUMBER: _ClassVar[int]
        MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
        data: bytes
        mime_type: str
        def __init__(self, data: _Optional[bytes] = ..., mime_type: _Optional[str] = ...) -> None: ...
    TEXT_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    text: Text
    image: McpContent.Image
    def __init__(self, text: _Optional[_Union[Text, _Mapping]] = ..., image: _Optional[_Union[McpContent.Image, _Mapping]] = ...) -> None: ...

class InteractionUpdate(_message.Message):
    __slots__ = ("text_delta", "tool_call_started", "tool_call_completed", "thinking_delta", "partial_tool_call", "token_delta", "heartbeat", "turn_ended")
    TEXT_DELTA_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_STARTED_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_COMPLETED_FIELD_NUMBER: _ClassVar[int]
    THINKING_DELTA_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_TOOL_CALL_FIELD_NUMBER: _ClassVar[int]
    TOKEN_DELTA_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    TURN_ENDED_FIELD_NUMBER: _ClassVar[int]
    text_delta: Text
    tool_call_started: ToolCallUpdate
    tool_call_completed: ToolCallUpdate
    thinking_delta: Text
    partial_tool_call: PartialToolCall
    token_delta: TokenDelta
    heartbeat: Empty
    turn_ended: TurnEnded
    def __init__(self, text_delta: _Optional[_Union[Text, _Mapping]] = ..., tool_call_started: _Optional[_Union[ToolCallUpdate, _Mapping]] = ..., tool_call_completed: _Optional[_Union[ToolCallUpdate, _Mapping]] = ..., thinking_delta: _Optional[_Union[Text, _Mapping]] = ..., partial_tool_call: _Optional[_Union[PartialToolCall, _Mapping]] = ..., token_delta: _Optional[_Union[TokenDelta, _Mapping]] = ..., heartbeat: _Optional[_Union[Empty, _Mapping]] = ..., turn_ended: _Optional[_Union[TurnEnded, _Mapping]] = ...) -> None: ...

class ToolCallUpdate(_message.Message):
    __slots__ = ("call_id", "tool_call")
    CALL_ID_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_FIELD_NUMBER: _ClassVar[int]
    call_id: str
    tool_call: ToolCall
    def __init__(self, call_id: _Optional[str] = ..., tool_call: _Optional[_Union[ToolCall, _Mapping]] = ...) -> None: ...

class PartialToolCall(_message.Message):
    __slots__ = ("call_id", "tool_call", "args_text_delta")
    CALL_ID_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_FIELD_NUMBER: _ClassVar[int]
    ARGS_TEXT_DELTA_FIELD_NUMBER: _ClassVar[int]
    call_id: str
    tool_call: ToolCall
    args_text_delta: str
    def __init__(self, call_id: _Optional[str] = ..., tool_call: _Optional[_Union[ToolCall, _Mapping]] = ..., args_text_delta: _Optional[str] = ...) -> None: ...

class TokenDelta(_message.Message):
    __slots__ = ("tokens",)
    TOKENS_FIELD_NUMBER: _ClassVar[int]
    tokens: int
    def __init__(self, tokens: _Optional[int] = ...) -> None: ...

class TurnEnded(_message.Message):
    __slots__ = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "reasoning_tokens")
    INPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_READ_TOKENS_FIELD_NUMBER: _ClassVar[int]
    CACHE_WRITE_TOKENS_FIELD_NUMBER: _ClassVar[int]
    REASONING_TOKENS_FIELD_NUMBER: _ClassVar[int]
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    reasoning_tokens: int
    def __init__(self, input_tokens: _Optional[int] = ..., output_tokens: _Optional[int] = ..., cache_read_tokens: _Optional[int] = ..., cache_write_tokens: _Optional[int] = ..., reasoning_tokens: _Optional[int] = ...) -> None: ...

class InteractionQuery(_message.Message):
    __slots__ = ("id", "web_search", "ask_question", "switch_mode", "create_plan", "web_fetch")
    ID_FIELD_NUMBER: _ClassVar[int]
    WEB_SEARCH_FIELD_NUMBER: _ClassVar[int]
    ASK_QUESTION_FIELD_NUMBER: _ClassVar[int]
    SWITCH_MODE_FIELD_NUMBER: _ClassVar[int]
    CREATE_PLAN_FIELD_NUMBER: _ClassVar[int]
    WEB_FETCH_FIELD_NUMBER: _ClassVar[int]
    id: int
    web_search: Empty
    ask_question: Empty
    switch_mode: Empty
    create_plan: CreatePlanQuery
    web_fetch: Empty
    def __init__(self, id: _Optional[int] = ..., web_search: _Optional[_Union[Empty, _Mapping]] = ..., ask_question: _Optional[_Union[Empty, _Mapping]] = ..., switch_mode: _Optional[_Union[Empty, _Mapping]] = ..., create_plan: _Optional[_Union[CreatePlanQuery, _Mapping]] = ..., web_fetch: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class InteractionResponse(_message.Message):
    __slots__ = ("id", "web_search", "ask_question", "switch_mode", "create_plan", "web_fetch")
    ID_FIELD_NUMBER: _ClassVar[int]
    WEB_SEARCH_FIELD_NUMBER: _ClassVar[int]
    ASK_QUESTION_FIELD_NUMBER: _ClassVar[int]
    SWITCH_MODE_FIELD_NUMBER: _ClassVar[int]
    CREATE_PLAN_FIELD_NUMBER: _ClassVar[int]
    WEB_FETCH_FIELD_NUMBER: _ClassVar[int]
    id: int
    web_search: Approval
    ask_question: AskQuestionResponse
    switch_mode: Approval
    create_plan: CreatePlanResponse
    web_fetch: Approval
    def __init__(self, id: _Optional[int] = ..., web_search: _Optional[_Union[Approval, _Mapping]] = ..., ask_question: _Optional[_Union[AskQuestionResponse, _Mapping]] = ..., switch_mode: _Optional[_Union[Approval, _Mapping]] = ..., create_plan: _Optional[_Union[CreatePlanResponse, _Mapping]] = ..., web_fetch: _Optional[_Union[Approval, _Mapping]] = ...) -> None: ...

class Approval(_message.Message):
    __slots__ = ("approved", "rejected")
    APPROVED_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    approved: Empty
    rejected: Rejected
    def __init__(self, approved: _Optional[_Union[Empty, _Mapping]] = ..., rejected: _Optional[_Union[Rejected, _Mapping]] = ...) -> None: ...

class AskQuestionResponse(_message.Message):
    __slots__ = ("result",)
    class Result(_message.Message):
        __slots__ = ("rejected",)
        REJECTED_FIELD_NUMBER: _ClassVar[int]
        rejected: Rejected
        def __init__(self, rejected: _Optional[_Union[Rejected, _Mapping]] = ...) -> None: ...
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: AskQuestionResponse.Result
    def __init__(self, result: _Optional[_Union[AskQuestionResponse.Result, _Mapping]] = ...) -> None: ...

class CreatePlanQuery(_message.Message):
    __slots__ = ("args",)
    class Args(_message.Message):
        __slots__ = ("plan", "overview", "name")
        PLAN_FIELD_NUMBER: _ClassVar[int]
        OVERVIEW_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        plan: str
        overview: str
        name: str
        def __init__(self, plan: _Optional[str] = ..., overview: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...
    ARGS_FIELD_NUMBER: _ClassVar[int]
    args: CreatePlanQuery.Args
    def __init__(self, args: _Optional[_Union[CreatePlanQuery.Args, _Mapping]] = ...) -> None: ...

class CreatePlanResponse(_message.Message):
    __slots__ = ("result",)
    class Result(_message.Message):
        __slots__ = ("success",)
        SUCCESS_FIELD_NUMBER: _ClassVar[int]
        success: Empty
        def __init__(self, success: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: CreatePlanResponse.Result
    def __init__(self, result: _Optional[_Union[CreatePlanResponse.Result, _Mapping]] = ...) -> None: ...

class ExecServerMessage(_message.Message):
    __slots__ = ("id", "exec_id", "shell", "write", "delete", "grep", "read", "ls", "diagnostics", "request_context", "mcp", "shell_stream", "background_shell_spawn", "list_mcp_resources", "read_mcp_resource", "fetch", "record_screen", "computer_use", "write_shell_stdin")
    ID_FIELD_NUMBER: _ClassVar[int]
    EXEC_ID_FIELD_NUMBER: _ClassVar[int]
    SHELL_FIELD_NUMBER: _ClassVar[int]
    WRITE_FIELD_NUMBER: _ClassVar[int]
    DELETE_FIELD_NUMBER: _ClassVar[int]
    GREP_FIELD_NUMBER: _ClassVar[int]
    READ_FIELD_NUMBER: _ClassVar[int]
    LS_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    MCP_FIELD_NUMBER: _ClassVar[int]
    SHELL_STREAM_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_SHELL_SPAWN_FIELD_NUMBER: _ClassVar[int]
    LIST_MCP_RESOURCES_FIELD_NUMBER: _ClassVar[int]
    READ_MCP_RESOURCE_FIELD_NUMBER: _ClassVar[int]
    FETCH_FIELD_NUMBER: _ClassVar[int]
    RECORD_SCREEN_FIELD_NUMBER: _ClassVar[int]
    COMPUTER_USE_FIELD_NUMBER: _ClassVar[int]
    WRITE_SHELL_STDIN_FIELD_NUMBER: _ClassVar[int]
    id: int
    exec_id: str
    shell: ShellArgs
    write: WriteArgs
    delete: PathArgs
    grep: GrepArgs
    read: PathArgs
    ls: PathArgs
    diagnostics: PathArgs
    request_context: Empty
    mcp: McpArgs
    shell_stream: ShellArgs
    background_shell_spawn: BackgroundShellSpawnArgs
    list_mcp_resources: Empty
    read_mcp_resource: ReadMcpResourceArgs
    fetch: FetchArgs
    record_screen: RecordScreenArgs
    computer_use: ComputerUseArgs
    write_shell_stdin: WriteShellStdinArgs
    def __init__(self, id: _Optional[int] = ..., exec_id: _Optional[str] = ..., shell: _Optional[_Union[ShellArgs, _Mapping]] = ..., write: _Optional[_Union[WriteArgs, _Mapping]] = ..., delete: _Optional[_Union[PathArgs, _Mapping]] = ..., grep: _Optional[_Union[GrepArgs, _Mapping]] = ..., read: _Optional[_Union[PathArgs, _Mapping]] = ..., ls: _Optional[_Union[PathArgs, _Mapping]] = ..., diagnostics: _Optional[_Union[PathArgs, _Mapping]] = ..., request_context: _Optional[_Union[Empty, _Mapping]] = ..., mcp: _Optional[_Union[McpArgs, _Mapping]] = ..., shell_stream: _Optional[_Union[ShellArgs, _Mapping]] = ..., background_shell_spawn: _Optional[_Union[BackgroundShellSpawnArgs, _Mapping]] = ..., list_mcp_resources: _Optional[_Union[Empty, _Mapping]] = ..., read_mcp_resource: _Optional[_Union[ReadMcpResourceArgs, _Mapping]] = ..., fetch: _Optional[_Union[FetchArgs, _Mapping]] = ..., record_screen: _Optional[_Union[RecordScreenArgs, _Mapping]] = ..., computer_use: _Optional[_Union[ComputerUseArgs, _Mapping]] = ..., write_shell_stdin: _Optional[_Union[WriteShellStdinArgs, _Mapping]] = ...) -> None: ...

class ExecClientMessage(_message.Message):
    __slots__ = ("id", "exec_id", "shell", "write", "delete", "grep", "read", "ls", "diagnostics", "request_context", "mcp", "shell_stream", "background_shell_spawn", "list_mcp_resources", "read_mcp_resource", "fetch", "record_screen", "computer_use", "write_shell_stdin")
    ID_FIELD_NUMBER: _ClassVar[int]
    EXEC_ID_FIELD_NUMBER: _ClassVar[int]
    SHELL_FIELD_NUMBER: _ClassVar[int]
    WRITE_FIELD_NUMBER: _ClassVar[int]
    DELETE_FIELD_NUMBER: _ClassVar[int]
    GREP_FIELD_NUMBER: _ClassVar[int]
    READ_FIELD_NUMBER: _ClassVar[int]
    LS_FIELD_NUMBER: _ClassVar[int]
    DIAGNOSTICS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_CONTEXT_FIELD_NUMBER: _ClassVar[int]
    MCP_FIELD_NUMBER: _ClassVar[int]
    SHELL_STREAM_FIELD_NUMBER: _ClassVar[int]
    BACKGROUND_SHELL_SPAWN_FIELD_NUMBER: _ClassVar[int]
    LIST_MCP_RESOURCES_FIELD_NUMBER: _ClassVar[int]
    READ_MCP_RESOURCE_FIELD_NUMBER: _ClassVar[int]
    FETCH_FIELD_NUMBER: _ClassVar[int]
    RECORD_SCREEN_FIELD_NUMBER: _ClassVar[int]
    COMPUTER_USE_FIELD_NUMBER: _ClassVar[int]
    WRITE_SHELL_STDIN_FIELD_NUMBER: _ClassVar[int]
    id: int
    exec_id: str
    shell: ShellResult
    write: WriteResult
    delete: DeleteResult
    grep: GrepResult
    read: ReadResult
    ls: LsResult
    diagnostics: DiagnosticsResult
    request_context: RequestContextResult
    mcp: McpResult
    shell_stream: ShellStream
    background_shell_spawn: BackgroundShellSpawnResult
    list_mcp_resources: ListMcpResourcesResult
    read_mcp_resource: ReadMcpResourceResult
    fetch: FetchResult
    record_screen: RecordScreenResult
    computer_use: ComputerUseResult
    write_shell_stdin: WriteShellStdinResult
    def __init__(self, id: _Optional[int] = ..., exec_id: _Optional[str] = ..., shell: _Optional[_Union[ShellResult, _Mapping]] = ..., write: _Optional[_Union[WriteResult, _Mapping]] = ..., delete: _Optional[_Union[DeleteResult, _Mapping]] = ..., grep: _Optional[_Union[GrepResult, _Mapping]] = ..., read: _Optional[_Union[ReadResult, _Mapping]] = ..., ls: _Optional[_Union[LsResult, _Mapping]] = ..., diagnostics: _Optional[_Union[DiagnosticsResult, _Mapping]] = ..., request_context: _Optional[_Union[RequestContextResult, _Mapping]] = ..., mcp: _Optional[_Union[McpResult, _Mapping]] = ..., shell_stream: _Optional[_Union[ShellStream, _Mapping]] = ..., background_shell_spawn: _Optional[_Union[BackgroundShellSpawnResult, _Mapping]] = ..., list_mcp_resources: _Optional[_Union[ListMcpResourcesResult, _Mapping]] = ..., read_mcp_resource: _Optional[_Union[ReadMcpResourceResult, _Mapping]] = ..., fetch: _Optional[_Union[FetchResult, _Mapping]] = ..., record_screen: _Optional[_Union[RecordScreenResult, _Mapping]] = ..., computer_use: _Optional[_Union[ComputerUseResult, _Mapping]] = ..., write_shell_stdin: _Optional[_Union[WriteShellStdinResult, _Mapping]] = ...) -> None: ...

class ExecClientControlMessage(_message.Message):
    __slots__ = ("stream_close", "throw")
    class StreamClose(_message.Message):
        __slots__ = ("id",)
        ID_FIELD_NUMBER: _ClassVar[int]
        id: int
        def __init__(self, id: _Optional[int] = ...) -> None: ...
    class Throw(_message.Message):
        __slots__ = ("id", "error")
        ID_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        id: int
        error: str
        def __init__(self, id: _Optional[int] = ..., error: _Optional[str] = ...) -> None: ...
    STREAM_CLOSE_FIELD_NUMBER: _ClassVar[int]
    THROW_FIELD_NUMBER: _ClassVar[int]
    stream_close: ExecClientControlMessage.StreamClose
    throw: ExecClientControlMessage.Throw
    def __init__(self, stream_close: _Optional[_Union[ExecClientControlMessage.StreamClose, _Mapping]] = ..., throw: _Optional[_Union[ExecClientControlMessage.Throw, _Mapping]] = ...) -> None: ...

class RequestContextResult(_message.Message):
    __slots__ = ("success",)
    class Success(_message.Message):
        __slots__ = ("request_context",)
        REQUEST_CONTEXT_FIELD_NUMBER: _ClassVar[int]
        request_context: RequestContext
        def __init__(self, request_context: _Optional[_Union[RequestContext, _Mapping]] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    success: RequestContextResult.Success
    def __init__(self, success: _Optional[_Union[RequestContextResult.Success, _Mapping]] = ...) -> None: ...

class ShellArgs(_message.Message):
    __slots__ = ("command", "working_directory", "hard_timeout")
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    HARD_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    command: str
    working_directory: str
    hard_timeout: int
    def __init__(self, command: _Optional[str] = ..., working_directory: _Optional[str] = ..., hard_timeout: _Optional[int] = ...) -> None: ...

class ShellResult(_message.Message):
    __slots__ = ("success", "failure")
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    success: ShellSuccess
    failure: ShellFailure
    def __init__(self, success: _Optional[_Union[ShellSuccess, _Mapping]] = ..., failure: _Optional[_Union[ShellFailure, _Mapping]] = ...) -> None: ...

class ShellSuccess(_message.Message):
    __slots__ = ("command", "working_directory", "exit_code", "stdout", "stderr", "execution_time", "pid")
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    EXIT_CODE_FIELD_NUMBER: _ClassVar[int]
    STDOUT_FIELD_NUMBER: _ClassVar[int]
    STDERR_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_TIME_FIELD_NUMBER: _ClassVar[int]
    PID_FIELD_NUMBER: _ClassVar[int]
    command: str
    working_directory: str
    exit_code: int
    stdout: str
    stderr: str
    execution_time: int
    pid: int
    def __init__(self, command: _Optional[str] = ..., working_directory: _Optional[str] = ..., exit_code: _Optional[int] = ..., stdout: _Optional[str] = ..., stderr: _Optional[str] = ..., execution_time: _Optional[int] = ..., pid: _Optional[int] = ...) -> None: ...

class ShellFailure(_message.Message):
    __slots__ = ("command", "working_directory", "exit_code", "stdout", "stderr", "execution_time", "aborted")
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    EXIT_CODE_FIELD_NUMBER: _ClassVar[int]
    STDOUT_FIELD_NUMBER: _ClassVar[int]
    STDERR_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_TIME_FIELD_NUMBER: _ClassVar[int]
    ABORTED_FIELD_NUMBER: _ClassVar[int]
    command: str
    working_directory: str
    exit_code: int
    stdout: str
    stderr: str
    execution_time: int
    aborted: bool
    def __init__(self, command: _Optional[str] = ..., working_directory: _Optional[str] = ..., exit_code: _Optional[int] = ..., stdout: _Optional[str] = ..., stderr: _Optional[str] = ..., execution_time: _Optional[int] = ..., aborted: bool = ...) -> None: ...

class ShellStream(_message.Message):
    __slots__ = ("stdout", "stderr", "exit", "start")
    class Output(_message.Message):
        __slots__ = ("data",)
        DATA_FIELD_NUMBER: _ClassVar[int]
        data: str
        def __init__(self, data: _Optional[str] = ...) -> None: ...
    class Exit(_message.Message):
        __slots__ = ("code", "cwd", "aborted")
        CODE_FIELD_NUMBER: _ClassVar[int]
        CWD_FIELD_NUMBER: _ClassVar[int]
        ABORTED_FIELD_NUMBER: _ClassVar[int]
        code: int
        cwd: str
        aborted: bool
        def __init__(self, code: _Optional[int] = ..., cwd: _Optional[str] = ..., aborted: bool = ...) -> None: ...
    STDOUT_FIELD_NUMBER: _ClassVar[int]
    STDERR_FIELD_NUMBER: _ClassVar[int]
    EXIT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    stdout: ShellStream.Output
    stderr: ShellStream.Output
    exit: ShellStream.Exit
    start: Empty
    def __init__(self, stdout: _Optional[_Union[ShellStream.Output, _Mapping]] = ..., stderr: _Optional[_Union[ShellStream.Output, _Mapping]] = ..., exit: _Optional[_Union[ShellStream.Exit, _Mapping]] = ..., start: _Optional[_Union[Empty, _Mapping]] = ...) -> None: ...

class BackgroundShellSpawnArgs(_message.Message):
    __slots__ = ("command", "working_directory")
    COMMAND_FIELD_NUMBER: _ClassVar[int]
    WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
    command: str
    working_directory: str
    def __init__(self, command: _Optional[str] = ..., working_directory: _Optional[str] = ...) -> None: ...

class BackgroundShellSpawnResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("shell_id", "command", "working_directory")
        SHELL_ID_FIELD_NUMBER: _ClassVar[int]
        COMMAND_FIELD_NUMBER: _ClassVar[int]
        WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
        shell_id: int
        command: str
        working_directory: str
        def __init__(self, shell_id: _Optional[int] = ..., command: _Optional[str] = ..., working_directory: _Optional[str] = ...) -> None: ...
    class Error(_message.Message):
        __slots__ = ("command", "working_directory", "error")
        COMMAND_FIELD_NUMBER: _ClassVar[int]
        WORKING_DIRECTORY_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        command: str
        working_directory: str
        error: str
        def __init__(self, command: _Optional[str] = ..., working_directory: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: BackgroundShellSpawnResult.Success
    error: BackgroundShellSpawnResult.Error
    def __init__(self, success: _Optional[_Union[BackgroundShellSpawnResult.Success, _Mapping]] = ..., error: _Optional[_Union[BackgroundShellSpawnResult.Error, _Mapping]] = ...) -> None: ...

class WriteShellStdinArgs(_message.Message):
    __slots__ = ("shell_id", "chars")
    SHELL_ID_FIELD_NUMBER: _ClassVar[int]
    CHARS_FIELD_NUMBER: _ClassVar[int]
    shell_id: int
    chars: str
    def __init__(self, shell_id: _Optional[int] = ..., chars: _Optional[str] = ...) -> None: ...

class WriteShellStdinResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("shell_id",)
        SHELL_ID_FIELD_NUMBER: _ClassVar[int]
        shell_id: int
        def __init__(self, shell_id: _Optional[int] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: WriteShellStdinResult.Success
    error: Error
    def __init__(self, success: _Optional[_Union[WriteShellStdinResult.Success, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class PathArgs(_message.Message):
    __slots__ = ("path",)
    PATH_FIELD_NUMBER: _ClassVar[int]
    path: str
    def __init__(self, path: _Optional[str] = ...) -> None: ...

class PathError(_message.Message):
    __slots__ = ("path", "error")
    PATH_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    path: str
    error: str
    def __init__(self, path: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...

class PathRejected(_message.Message):
    __slots__ = ("path", "reason")
    PATH_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    path: str
    reason: str
    def __init__(self, path: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class WriteArgs(_message.Message):
    __slots__ = ("path", "file_text", "file_bytes")
    PATH_FIELD_NUMBER: _ClassVar[int]
    FILE_TEXT_FIELD_NUMBER: _ClassVar[int]
    FILE_BYTES_FIELD_NUMBER: _ClassVar[int]
    path: str
    file_text: str
    file_bytes: bytes
    def __init__(self, path: _Optional[str] = ..., file_text: _Optional[str] = ..., file_bytes: _Optional[bytes] = ...) -> None: ...

class WriteResult(_message.Message):
    __slots__ = ("success", "rejected")
    class Success(_message.Message):
        __slots__ = ("path", "lines_created", "file_size")
        PATH_FIELD_NUMBER: _ClassVar[int]
        LINES_CREATED_FIELD_NUMBER: _ClassVar[int]
        FILE_SIZE_FIELD_NUMBER: _ClassVar[int]
        path: str
        lines_created: int
        file_size: int
        def __init__(self, path: _Optional[str] = ..., lines_created: _Optional[int] = ..., file_size: _Optional[int] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    success: WriteResult.Success
    rejected: PathRejected
    def __init__(self, success: _Optional[_Union[WriteResult.Success, _Mapping]] = ..., rejected: _Optional[_Union[PathRejected, _Mapping]] = ...) -> None: ...

class DeleteResult(_message.Message):
    __slots__ = ("success", "rejected")
    class Success(_message.Message):
        __slots__ = ("path",)
        PATH_FIELD_NUMBER: _ClassVar[int]
        path: str
        def __init__(self, path: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    REJECTED_FIELD_NUMBER: _ClassVar[int]
    success: DeleteResult.Success
    rejected: PathRejected
    def __init__(self, success: _Optional[_Union[DeleteResult.Success, _Mapping]] = ..., rejected: _Optional[_Union[PathRejected, _Mapping]] = ...) -> None: ...

class GrepArgs(_message.Message):
    __slots__ = ("pattern", "path", "glob", "output_mode")
    PATTERN_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    GLOB_FIELD_NUMBER: _ClassVar[int]
    OUTPUT_MODE_FIELD_NUMBER: _ClassVar[int]
    pattern: str
    path: str
    glob: str
    output_mode: str
    def __init__(self, pattern: _Optional[str] = ..., path: _Optional[str] = ..., glob: _Optional[str] = ..., output_mode: _Optional[str] = ...) -> None: ...

class GrepResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("pattern", "path", "output_mode", "workspace_results")
        class WorkspaceResultsEntry(_message.Message):
            __slots__ = ("key", "value")
            KEY_FIELD_NUMBER: _ClassVar[int]
            VALUE_FIELD_NUMBER: _ClassVar[int]
            key: str
            value: GrepResult.Workspace
            def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[GrepResult.Workspace, _Mapping]] = ...) -> None: ...
        PATTERN_FIELD_NUMBER: _ClassVar[int]
        PATH_FIELD_NUMBER: _ClassVar[int]
        OUTPUT_MODE_FIELD_NUMBER: _ClassVar[int]
        WORKSPACE_RESULTS_FIELD_NUMBER: _ClassVar[int]
        pattern: str
        path: str
        output_mode: str
        workspace_results: _containers.MessageMap[str, GrepResult.Workspace]
        def __init__(self, pattern: _Optional[str] = ..., path: _Optional[str] = ..., output_mode: _Optional[str] = ..., workspace_results: _Optional[_Mapping[str, GrepResult.Workspace]] = ...) -> None: ...
    class Workspace(_message.Message):
        __slots__ = ("content",)
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        content: GrepResult.Content
        def __init__(self, content: _Optional[_Union[GrepResult.Content, _Mapping]] = ...) -> None: ...
    class Content(_message.Message):
        __slots__ = ("matches",)
        MATCHES_FIELD_NUMBER: _ClassVar[int]
        matches: _containers.RepeatedCompositeFieldContainer[GrepResult.File]
        def __init__(self, matches: _Optional[_Iterable[_Union[GrepResult.File, _Mapping]]] = ...) -> None: ...
    class File(_message.Message):
        __slots__ = ("file", "matches")
        FILE_FIELD_NUMBER: _ClassVar[int]
        MATCHES_FIELD_NUMBER: _ClassVar[int]
        file: str
        matches: _containers.RepeatedCompositeFieldContainer[GrepResult.Line]
        def __init__(self, file: _Optional[str] = ..., matches: _Optional[_Iterable[_Union[GrepResult.Line, _Mapping]]] = ...) -> None: ...
    class Line(_message.Message):
        __slots__ = ("line_number", "content")
        LINE_NUMBER_FIELD_NUMBER: _ClassVar[int]
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        line_number: int
        content: str
        def __init__(self, line_number: _Optional[int] = ..., content: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: GrepResult.Success
    error: Error
    def __init__(self, success: _Optional[_Union[GrepResult.Success, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class ReadResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("path", "content", "total_lines", "file_size")
        PATH_FIELD_NUMBER: _ClassVar[int]
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        TOTAL_LINES_FIELD_NUMBER: _ClassVar[int]
        FILE_SIZE_FIELD_NUMBER: _ClassVar[int]
        path: str
        content: str
        total_lines: int
        file_size: int
        def __init__(self, path: _Optional[str] = ..., content: _Optional[str] = ..., total_lines: _Optional[int] = ..., file_size: _Optional[int] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: ReadResult.Success
    error: PathError
    def __init__(self, success: _Optional[_Union[ReadResult.Success, _Mapping]] = ..., error: _Optional[_Union[PathError, _Mapping]] = ...) -> None: ...

class LsResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("directory_tree_root",)
        DIRECTORY_TREE_ROOT_FIELD_NUMBER: _ClassVar[int]
        directory_tree_root: LsResult.Directory
        def __init__(self, directory_tree_root: _Optional[_Union[LsResult.Directory, _Mapping]] = ...) -> None: ...
    class Directory(_message.Message):
        __slots__ = ("abs_path", "children_dirs", "children_files")
        ABS_PATH_FIELD_NUMBER: _ClassVar[int]
        CHILDREN_DIRS_FIELD_NUMBER: _ClassVar[int]
        CHILDREN_FILES_FIELD_NUMBER: _ClassVar[int]
        abs_path: str
        children_dirs: _containers.RepeatedCompositeFieldContainer[LsResult.Directory]
        children_files: _containers.RepeatedCompositeFieldContainer[LsResult.File]
        def __init__(self, abs_path: _Optional[str] = ..., children_dirs: _Optional[_Iterable[_Union[LsResult.Directory, _Mapping]]] = ..., children_files: _Optional[_Iterable[_Union[LsResult.File, _Mapping]]] = ...) -> None: ...
    class File(_message.Message):
        __slots__ = ("name",)
        NAME_FIELD_NUMBER: _ClassVar[int]
        name: str
        def __init__(self, name: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: LsResult.Success
    error: PathError
    def __init__(self, success: _Optional[_Union[LsResult.Success, _Mapping]] = ..., error: _Optional[_Union[PathError, _Mapping]] = ...) -> None: ...

class DiagnosticsResult(_message.Message):
    __slots__ = ("error",)
    ERROR_FIELD_NUMBER: _ClassVar[int]
    error: PathError
    def __init__(self, error: _Optional[_Union[PathError, _Mapping]] = ...) -> None: ...

class FetchArgs(_message.Message):
    __slots__ = ("url",)
    URL_FIELD_NUMBER: _ClassVar[int]
    url: str
    def __init__(self, url: _Optional[str] = ...) -> None: ...

class FetchResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("url", "content", "status_code", "content_type")
        URL_FIELD_NUMBER: _ClassVar[int]
        CONTENT_FIELD_NUMBER: _ClassVar[int]
        STATUS_CODE_FIELD_NUMBER: _ClassVar[int]
        CONTENT_TYPE_FIELD_NUMBER: _ClassVar[int]
        url: str
        content: str
        status_code: int
        content_type: str
        def __init__(self, url: _Optional[str] = ..., content: _Optional[str] = ..., status_code: _Optional[int] = ..., content_type: _Optional[str] = ...) -> None: ...
    class Error(_message.Message):
        __slots__ = ("url", "error")
        URL_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        url: str
        error: str
        def __init__(self, url: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: FetchResult.Success
    error: FetchResult.Error
    def __init__(self, success: _Optional[_Union[FetchResult.Success, _Mapping]] = ..., error: _Optional[_Union[FetchResult.Error, _Mapping]] = ...) -> None: ...

class ListMcpResourcesResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("resources",)
        RESOURCES_FIELD_NUMBER: _ClassVar[int]
        resources: _containers.RepeatedCompositeFieldContainer[ListMcpResourcesResult.Resource]
        def __init__(self, resources: _Optional[_Iterable[_Union[ListMcpResourcesResult.Resource, _Mapping]]] = ...) -> None: ...
    class Resource(_message.Message):
        __slots__ = ("uri", "name", "mime_type", "server")
        URI_FIELD_NUMBER: _ClassVar[int]
        NAME_FIELD_NUMBER: _ClassVar[int]
        MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
        SERVER_FIELD_NUMBER: _ClassVar[int]
        uri: str
        name: str
        mime_type: str
        server: str
        def __init__(self, uri: _Optional[str] = ..., name: _Optional[str] = ..., mime_type: _Optional[str] = ..., server: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: ListMcpResourcesResult.Success
    error: Error
    def __init__(self, success: _Optional[_Union[ListMcpResourcesResult.Success, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class ReadMcpResourceArgs(_message.Message):
    __slots__ = ("server", "uri")
    SERVER_FIELD_NUMBER: _ClassVar[int]
    URI_FIELD_NUMBER: _ClassVar[int]
    server: str
    uri: str
    def __init__(self, server: _Optional[str] = ..., uri: _Optional[str] = ...) -> None: ...

class ReadMcpResourceResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("uri", "mime_type", "text", "blob")
        URI_FIELD_NUMBER: _ClassVar[int]
        MIME_TYPE_FIELD_NUMBER: _ClassVar[int]
        TEXT_FIELD_NUMBER: _ClassVar[int]
        BLOB_FIELD_NUMBER: _ClassVar[int]
        uri: str
        mime_type: str
        text: str
        blob: bytes
        def __init__(self, uri: _Optional[str] = ..., mime_type: _Optional[str] = ..., text: _Optional[str] = ..., blob: _Optional[bytes] = ...) -> None: ...
    class Error(_message.Message):
        __slots__ = ("uri", "error")
        URI_FIELD_NUMBER: _ClassVar[int]
        ERROR_FIELD_NUMBER: _ClassVar[int]
        uri: str
        error: str
        def __init__(self, uri: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: ReadMcpResourceResult.Success
    error: ReadMcpResourceResult.Error
    def __init__(self, success: _Optional[_Union[ReadMcpResourceResult.Success, _Mapping]] = ..., error: _Optional[_Union[ReadMcpResourceResult.Error, _Mapping]] = ...) -> None: ...

class ComputerUseArgs(_message.Message):
    __slots__ = ("tool_call_id", "actions")
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    tool_call_id: str
    actions: _containers.RepeatedCompositeFieldContainer[ComputerUseAction]
    def __init__(self, tool_call_id: _Optional[str] = ..., actions: _Optional[_Iterable[_Union[ComputerUseAction, _Mapping]]] = ...) -> None: ...

class ComputerUseAction(_message.Message):
    __slots__ = ("mouse_move", "click", "mouse_down", "mouse_up", "drag", "scroll", "type", "key", "wait", "screenshot", "cursor_position")
    MOUSE_MOVE_FIELD_NUMBER: _ClassVar[int]
    CLICK_FIELD_NUMBER: _ClassVar[int]
    MOUSE_DOWN_FIELD_NUMBER: _ClassVar[int]
    MOUSE_UP_FIELD_NUMBER: _ClassVar[int]
    DRAG_FIELD_NUMBER: _ClassVar[int]
    SCROLL_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    SCREENSHOT_FIELD_NUMBER: _ClassVar[int]
    CURSOR_POSITION_FIELD_NUMBER: _ClassVar[int]
    mouse_move: bytes
    click: bytes
    mouse_down: bytes
    mouse_up: bytes
    drag: bytes
    scroll: bytes
    type: bytes
    key: bytes
    wait: bytes
    screenshot: bytes
    cursor_position: bytes
    def __init__(self, mouse_move: _Optional[bytes] = ..., click: _Optional[bytes] = ..., mouse_down: _Optional[bytes] = ..., mouse_up: _Optional[bytes] = ..., drag: _Optional[bytes] = ..., scroll: _Optional[bytes] = ..., type: _Optional[bytes] = ..., key: _Optional[bytes] = ..., wait: _Optional[bytes] = ..., screenshot: _Optional[bytes] = ..., cursor_position: _Optional[bytes] = ...) -> None: ...

class ComputerUseResult(_message.Message):
    __slots__ = ("success", "error")
    class Success(_message.Message):
        __slots__ = ("action_count", "duration_ms", "screenshot", "log", "screenshot_path")
        ACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
        DURATION_MS_FIELD_NUMBER: _ClassVar[int]
        SCREENSHOT_FIELD_NUMBER: _ClassVar[int]
        LOG_FIELD_NUMBER: _ClassVar[int]
        SCREENSHOT_PATH_FIELD_NUMBER: _ClassVar[int]
        action_count: int
        duration_ms: int
        screenshot: str
        log: str
        screenshot_path: str
        def __init__(self, action_count: _Optional[int] = ..., duration_ms: _Optional[int] = ..., screenshot: _Optional[str] = ..., log: _Optional[str] = ..., screenshot_path: _Optional[str] = ...) -> None: ...
    class Error(_message.Message):
        __slots__ = ("error", "action_count")
        ERROR_FIELD_NUMBER: _ClassVar[int]
        ACTION_COUNT_FIELD_NUMBER: _ClassVar[int]
        error: str
        action_count: int
        def __init__(self, error: _Optional[str] = ..., action_count: _Optional[int] = ...) -> None: ...
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    success: ComputerUseResult.Success
    error: ComputerUseResult.Error
    def __init__(self, success: _Optional[_Union[ComputerUseResult.Success, _Mapping]] = ..., error: _Optional[_Union[ComputerUseResult.Error, _Mapping]] = ...) -> None: ...

class RecordScreenArgs(_message.Message):
    __slots__ = ("mode", "tool_call_id", "save_as_filename")
    class Mode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        UNSPECIFIED: _ClassVar[RecordScreenArgs.Mode]
        START: _ClassVar[RecordScreenArgs.Mode]
        SAVE: _ClassVar[RecordScreenArgs.Mode]
        DISCARD: _ClassVar[RecordScreenArgs.Mode]
    UNSPECIFIED: RecordScreenArgs.Mode
    START: RecordScreenArgs.Mode
    SAVE: RecordScreenArgs.Mode
    DISCARD: RecordScreenArgs.Mode
    MODE_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    SAVE_AS_FILENAME_FIELD_NUMBER: _ClassVar[int]
    mode: RecordScreenArgs.Mode
    tool_call_id: str
    save_as_filename: str
    def __init__(self, mode: _Optional[_Union[RecordScreenArgs.Mode, str]] = ..., tool_call_id: _Optional[str] = ..., save_as_filename: _Optional[str] = ...) -> None: ...

class RecordScreenResult(_message.Message):
    __slots__ = ("start_success", "save_success", "discard_success", "failure")
    class SaveSuccess(_message.Message):
        __slots__ = ("path", "recording_duration_ms")
        PATH_FIELD_NUMBER: _ClassVar[int]
        RECORDING_DURATION_MS_FIELD_NUMBER: _ClassVar[int]
        path: str
        recording_duration_ms: int
        def __init__(self, path: _Optional[str] = ..., recording_duration_ms: _Optional[int] = ...) -> None: ...
    START_SUCCESS_FIELD_NUMBER: _ClassVar[int]
    SAVE_SUCCESS_FIELD_NUMBER: _ClassVar[int]
    DISCARD_SUCCESS_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    start_success: Empty
    save_success: RecordScreenResult.SaveSuccess
    discard_success: Empty
    failure: Error
    def __init__(self, start_success: _Optional[_Union[Empty, _Mapping]] = ..., save_success: _Optional[_Union[RecordScreenResult.SaveSuccess, _Mapping]] = ..., discard_success: _Optional[_Union[Empty, _Mapping]] = ..., failure: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...
