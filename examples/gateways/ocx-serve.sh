#!/bin/sh
# `ocx serve` in front of any one provider. It serves the front `openai-responses`, and its models are named p/MODEL:
#   ocx certify --gateway-cmd examples/gateways/ocx-serve.sh --front openai-responses --provider google --model p/gemini-2.5-flash
case $OCX_UPSTREAM_WIRE in
  openai-*) path=/v1 ;;
  azure-openai) path=/openai/v1 ;;
  *) path= ;;
esac
OCX_CONFIG_DIR=$(mktemp -d) || exit
export OCX_CONFIG_DIR
trap 'rm -rf "$OCX_CONFIG_DIR"' EXIT TERM
cat > "$OCX_CONFIG_DIR/config.toml" <<END
[providers.p]
adapter = "$OCX_UPSTREAM_WIRE"
baseUrl = "$OCX_UPSTREAM_URL$path"
apiKeyEnv = "OCX_UPSTREAM_KEY"
END
"${PYTHON:-python}" -m ocx serve --config "$OCX_CONFIG_DIR/config.toml" --port "$OCX_PORT"
