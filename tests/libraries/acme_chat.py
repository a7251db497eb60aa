"""LangChain chat models with the constructors and habits that provider packages have."""

import json
import os
import sys

import httpx
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field


class _Chat(BaseChatModel):
    model_name: str = Field(alias="model")

    @property
    def _llm_type(self):
        return "acme"

    def _generate(self, messages, stop=None, run_manager=None, **options):
        print("Advice on stdout.")
        body = {"model": self.model_name, "messages": [{"role": "user", "content": each.text} for each in messages]}
        said = httpx.post(self._address(), json=body).raise_for_status().json()["choices"][0]["message"]["content"]
        return ChatResult(generations=[ChatGeneration(message=AIMessage(said))])


class ChatPlain(_Chat):
    acme_api_base: str = Field(alias="base_url")
    timeout: float | None = None

    def _address(self):
        return f"{self.acme_api_base}/chat/completions"

    def bind_tools(self, tools, **options):
        return self


class ChatAddsV1(_Chat):
    endpoint: str
    timeout: int = 60

    def _address(self):
        return f"{self.endpoint}/v1/chat/completions"


class ChatOwnPath(ChatAddsV1):
    def _address(self):
        return f"{self.endpoint}/openai/v1/chat/completions"


class ChatNested(_Chat):
    client_options: dict = {}

    def _address(self):
        return f"{self.client_options['where']}/chat/completions"


class ChatFromEnvironment(_Chat):
    def _address(self):
        return f"{os.environ['ACME_URL']}/chat/completions"


class ChatNeedsProject(ChatPlain):
    project: str


class ChatIgnoresUrl(ChatPlain):
    def _address(self):
        # What Python announces before a look-up. No socket is opened, whatever the driver does.
        sys.audit("socket.getaddrinfo", "api.acme.invalid", 443, 0, 0, 0)
        raise RuntimeError("the look-up was allowed")


class ChatTellsEnvironment(ChatPlain):
    def _generate(self, *arguments, **options):
        super()._generate(*arguments, **options)
        seen = {"environment": dict(os.environ), "modules": [name for name in sys.modules if name.startswith("ocx.")]}
        return ChatResult(generations=[ChatGeneration(message=AIMessage(json.dumps(seen)))])


class Embeddings:
    pass
