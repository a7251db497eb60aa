"""The cassette format: its model, its storage as YAML, readable notations, scrubbing, and injected faults."""
