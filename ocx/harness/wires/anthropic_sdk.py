"""The kit of `anthropic-sdk`: the Messages kit and all its cassettes, where the official SDK is installed."""

from ocx.harness.wires.anthropic import AnthropicWire


class AnthropicSdkWire(AnthropicWire):
    name = "anthropic-sdk"
    extra = "anthropic"


WIRE = AnthropicSdkWire()
