version: 1
provider: openai-responses
about: The wire has no stop sequences.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stop:
    - END
  expect:
    error: UNSUPPORTED
