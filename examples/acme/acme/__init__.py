"""A made-up provider with a protobuf wire: its kit, and an adapter to certify. See docs/writing-a-kit.md."""
