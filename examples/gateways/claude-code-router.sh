#!/bin/sh
# claude-code-router 2, from `npm install -g @musistudio/claude-code-router@2`. It serves the front `anthropic`:
#   ocx certify --gateway-cmd examples/gateways/claude-code-router.sh --front anthropic --provider openai-chat
case $OCX_UPSTREAM_WIRE in
  openai-chat) model=gpt-4o path=/v1/chat/completions use= ;;
  openai-responses) model=gpt-5 path=/v1/responses use='"openai-responses"' ;;
  anthropic) model=claude-haiku-4-5 path=/v1/messages use='"Anthropic"' ;;
  google) model=gemini-2.5-flash path=/v1beta/models/ use='"gemini"' ;;
  *) echo "This recipe has no model for $OCX_UPSTREAM_WIRE."; exit 2 ;;
esac
# It reads its config from the home folder alone, and writes there too.
HOME=$(mktemp -d) || exit
trap 'rm -rf "$HOME"' EXIT TERM
mkdir "$HOME/.claude-code-router"
cat > "$HOME/.claude-code-router/config.json" <<END
{"PORT": $OCX_PORT, "LOG": false, "Router": {"default": "p,$model"},
 "Providers": [{"name": "p", "api_base_url": "$OCX_UPSTREAM_URL$path", "api_key": "$OCX_UPSTREAM_KEY",
                "models": ["$model"], "transformer": {"use": [$use]}}]}
END
ccr start
