#!/bin/sh
# `ocx serve` in front of one provider: bridge.sh ADAPTER [BASE_PATH]. Its models are named p/<model>.
config=$OCX_CONFIG_DIR/bridge.toml
printf '[providers.p]\nadapter = "%s"\nbaseUrl = "%s"\napiKeyEnv = "OCX_UPSTREAM_KEY"\n' "$1" "$OCX_UPSTREAM_URL$2" > "$config"
exec "${PYTHON:-python}" -m ocx serve --config "$config" --port "$OCX_PORT"
