"""Finds a LangChain chat model's class, and reads from its fields how to construct it and what it offers."""

import inspect
import re
from importlib import import_module
from typing import Any

from langchain_core.language_models import BaseChatModel

from .anthropic_shapes import thinking_arguments
from .driver import LACKS, Call, CannotStart, Json, Unsupported, present
from .responses_shapes import reasoning_arguments

# Patterns for the name or alias of a field.
_URL = r"(\w+_)?(base_url|api_base|api_url|endpoint|endpoint_url|server_url)|url|host"
_KEY = r"(?!\w*admin)(\w+_)?api_(key|token)"
_MODEL = "model|model_name|model_id"
_TIMEOUT = "timeout|(default_)?request_timeout"
_REASONING = "reasoning|reasoning_effort|thinking|thinking_budget"
_SETTINGS = {
    "maxTokens": "max_tokens|max_(completion|output|new)_tokens|num_predict",
    "temperature": "temperature",
    "topP": "top_p",
    "topK": "top_k",
    "presencePenalty": "presence_penalty",
    "frequencyPenalty": "frequency_penalty",
    "seed": "seed|random_seed",
    "serviceTier": "service_tier",
}


class ChatClass:
    """A chat model's class."""

    def __init__(self, module_name: str, name: str) -> None:
        module = import_module(module_name)
        if not _is_chat_model(kind := getattr(module, name, None)):
            names = [each for each in dir(module) if _is_chat_model(getattr(module, each, None))]
            problem = f"{module_name} has no {name}" if kind is None else f"{name} is not a LangChain chat model"
            advice = f"Its chat models: {', '.join(names)}." if names else "Name a module that has a chat model."
            raise CannotStart(f"{problem}. {advice}")
        self.kind = getattr(module, name)
        # The constructor's word for each field, and all of that field's names.
        self._fields = {
            field.alias or each: (each, field.alias or each) for each, field in self.kind.model_fields.items()
        }

    def features(self) -> list[str]:
        """What the class implements beyond the base class. Images and `stop` belong to every chat model's interface."""
        has = {
            "tools": self._overrides("bind_tools"),
            "toolHistory": self._overrides("bind_tools"),
            "toolChoice": self._overrides("bind_tools") and self._takes("bind_tools", "tool_choice"),
            "reasoning": bool(self._find(_REASONING)),
            "structuredOutput": self._takes("with_structured_output", "method"),
        }
        return ["vision", "settings", *(feature for feature, found in has.items() if found)]

    def lacks(self) -> list[str]:
        """The behaviours that it does not offer."""
        return [*LACKS, "listModels", *([] if self._timeout() else ["timeouts.idle"])]

    def build(self, call: Call) -> Any:
        """A model for one call."""
        if not self._find(_URL) and "{url}" not in str(call.given):
            raise CannotStart(
                f"{self.kind.__name__} has no field that looks like a base URL. Name it, as in --library-arg "
                f"'NAME={{url}}', or 'env:NAME={{url}}' for a variable. Its fields: {', '.join(self._own_fields())}."
            )
        names = {setting: found[0] for setting, pattern in _SETTINGS.items() if (found := self._find(pattern))}
        own = call.settings(names, "stop", "parallelToolCalls") | self._reasoning(call)
        own |= dict.fromkeys(self._timeout(), call.timeout)
        # A subclass often has a field of its own beside the one that it inherits, so each match is set.
        for pattern, value in {
            _URL: call.url,
            _KEY: call.key,
            _MODEL: call.request["model"],
            "max_retries": 0,
            "stream_usage": True,  # ChatOpenAI turns this off for any base URL but OpenAI's.
            "use_responses_api": call.wire in ("openai-responses", "azure-openai") if call.wire else None,
        }.items():
            own |= dict.fromkeys(self._find(pattern), value)
        replaced = {word for word, known in self._fields.items() if call.given.keys() & set(known)}
        arguments = call.arguments(**{word: value for word, value in own.items() if word not in replaced})
        if missing := [word for word in self._required() if not arguments.keys() & set(self._fields[word])]:
            options = " ".join(f"--library-arg {word}=VALUE" for word in missing)
            raise CannotStart(
                f"{self.kind.__name__} needs more arguments. Give {options}. In a value, {{url}}, {{key}} and "
                "{model} stand for the base URL, key and model."
            )
        return self.kind(**arguments)

    def _reasoning(self, call: Call) -> Json:
        if not (effort := call.effort):
            return {}
        if call.wire == "anthropic":
            arguments = thinking_arguments(call)
        elif call.wire in ("openai-responses", "azure-openai"):
            arguments = reasoning_arguments(call)
        elif call.wire == "ollama-native":
            arguments = {"reasoning": effort != "none" and (effort if effort in ("low", "medium", "high") else True)}
        elif call.wire == "google":
            arguments = present(thinking_budget=0 if effort == "none" else -1, include_thoughts=effort != "none")
        else:
            arguments = {"reasoning_effort": effort}
        if missing := [name for name in arguments if not self._find(name)]:
            raise Unsupported(f"`{missing[0]}`")
        return {self._find(name)[0]: value for name, value in arguments.items()}

    def _timeout(self) -> list[str]:
        """A timeout in whole seconds cannot hold the suite's deadlines."""
        fields = self.kind.model_fields
        return [word for word in self._find(_TIMEOUT) if "float" in str(fields[self._fields[word][0]].annotation)]

    def _find(self, pattern: str) -> list[str]:
        return [word for word, names in self._fields.items() if any(re.fullmatch(pattern, each) for each in names)]

    def _required(self) -> list[str]:
        return [word for word, (name, _) in self._fields.items() if self.kind.model_fields[name].is_required()]

    def _own_fields(self) -> list[str]:
        return [word for word in self._fields if word not in BaseChatModel.model_fields]

    def _overrides(self, method: str) -> bool:
        return getattr(self.kind, method) is not getattr(BaseChatModel, method)

    def _takes(self, method: str, parameter: str) -> bool:
        return parameter in inspect.signature(getattr(self.kind, method)).parameters


def _is_chat_model(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, BaseChatModel) and not inspect.isabstract(value)
