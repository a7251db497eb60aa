"""The wires on which ocx is a gateway's client. They do no I/O, and share no code with our tolerant adapters."""

from ocx.harness.gateway.fronts.anthropic import AnthropicFront
from ocx.harness.gateway.fronts.base import Flaw, Front, Reading, Unsayable
from ocx.harness.gateway.fronts.openai_chat import ChatFront
from ocx.harness.gateway.fronts.openai_responses import ResponsesFront

__all__ = ["FRONTS", "Flaw", "Front", "Reading", "Unsayable"]

FRONTS: dict[str, Front] = {front.name: front for front in (ChatFront(), ResponsesFront(), AnthropicFront())}
"""Each front by the name of its wire."""
