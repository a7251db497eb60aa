#!/bin/sh
# Portkey's gateway, from `npm install -g @portkey-ai/gateway`. Its clients name the provider in headers:
#   ocx certify --gateway-cmd examples/gateways/portkey.sh --front openai-chat --provider anthropic \
#     --gateway-header 'x-portkey-provider: anthropic' --gateway-header 'x-portkey-custom-host: {url}/v1'
# The provider is `openai` for both OpenAI wires. For `google`, leave out `/v1`.
# It listens on every interface, and has no option against that.
exec gateway --headless --port="$OCX_PORT"
