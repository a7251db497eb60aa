"""What the wires share in lowering a request: history repair, effort, names, schemas. No I/O."""
