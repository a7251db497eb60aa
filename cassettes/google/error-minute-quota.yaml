version: 1
provider: google
about: A minute's quota is a rate limit, whatever its words, and RetryInfo names the wait.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    params:
      retryAfter: 39.5
    requests: 1
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 429
    headers:
      content-type: application/json
    body: |
      {
       "error": {
        "code": 429,
        "message": "Quota exceeded: check your plan and billing details.",
        "status": "RESOURCE_EXHAUSTED",
        "details": [
         {
          "@type": "type.googleapis.com/google.rpc.QuotaFailure",
          "violations": [
           {
            "quotaId": "GenerateRequestsPerMinutePerProjectPerModel"
           }
          ]
         },
         {
          "@type": "type.googleapis.com/google.rpc.RetryInfo",
          "retryDelay": "39.5s"
         }
        ]
       }
      }
...
