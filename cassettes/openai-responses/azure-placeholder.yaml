version: 1
provider: azure-openai
about: A URL template that was not filled in is refused before anything is sent.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
config:
  baseUrl: '{url}/{resource}/openai'
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: CONFIG_INVALID
