#!/bin/sh
# LiteLLM's proxy, from `pip install 'litellm[proxy]'`. It serves all three fronts:
#   ocx certify --gateway-cmd examples/gateways/litellm.sh --front openai-chat --provider anthropic
case $OCX_UPSTREAM_WIRE in
  openai-chat) # LITELLM_MODEL=hosted_vllm/m tries its own reader. By default, the other fronts call OpenAI on Responses.
    MODEL=${LITELLM_MODEL:-openai/gpt-4o} API_BASE=$OCX_UPSTREAM_URL/v1
    export USE_CHAT=true LITELLM_USE_CHAT_COMPLETIONS_URL_FOR_ANTHROPIC_MESSAGES=true ;;
  openai-responses) MODEL=openai/responses/gpt-5.1 API_BASE=$OCX_UPSTREAM_URL/v1 ;;
  anthropic) MODEL=anthropic/claude-haiku-4-5 API_BASE=$OCX_UPSTREAM_URL ;;
  google) MODEL=gemini/gemini-2.5-flash API_BASE=$OCX_UPSTREAM_URL/v1beta ;;
  ollama-native) MODEL=ollama_chat/llama3.1 API_BASE=$OCX_UPSTREAM_URL ;;
  *) echo "This recipe has no model for $OCX_UPSTREAM_WIRE."; exit 2 ;;
esac
export MODEL API_BASE LITELLM_TELEMETRY_DISABLED=true
# Without these, LiteLLM fetches its tables from GitHub.
export LITELLM_LOCAL_MODEL_COST_MAP=True LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True LITELLM_LOCAL_BLOG_POSTS=True \
  LITELLM_LOCAL_AUTOROUTER_PRESETS=True LITELLM_LOCAL_POLICY_TEMPLATES=True
exec litellm --config "$(dirname "$0")/litellm.yaml" --host 127.0.0.1 --port "$OCX_PORT"
