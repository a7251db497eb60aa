"""The protobuf schemas of the binary wires, which adapters and the harness both read."""
