version: 1
provider: anthropic
about: Claude 4.6 and later take no prefill.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    assistantPrefill: The capital is
  expect:
    error: UNSUPPORTED
    requests: 0
