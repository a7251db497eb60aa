version: 1
provider: kiro
about: The wire has no stop strings, so they are refused before anything is sent.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    stop:
    - END
  expect:
    error: UNSUPPORTED
    requests: 0
