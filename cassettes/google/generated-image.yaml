version: 1
provider: google
about: An image model is asked for both modalities, and its picture is an event.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- image
steps:
- request:
    model: gemini-2.5-flash-image
    messages:
    - role: user
      content: Hello?
  expect:
    text: Here.
    finish: stop
    media:
    - !!binary |
      iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9
      awAAAABJRU5ErkJggg==
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash-image:streamGenerateContent?alt=sse
  must:
    json:
      generationConfig:
        responseModalities:
        - TEXT
        - IMAGE
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Here."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"inlineData":{"mimeType":"image/png","data":"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 449
