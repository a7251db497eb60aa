version: 1
provider: google
about: A 429 for a day's quota is not retried.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    retryable: false
    requests: 1
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "code": 429,
        "message": "Quota exceeded.",
        "status": "RESOURCE_EXHAUSTED",
        "details": [
         {
          "@type": "type.googleapis.com/google.rpc.QuotaFailure",
          "violations": [
           {
            "quotaId": "GenerateRequestsPerDayPerProjectPerModel"
           }
          ]
         }
        ]
       }
      }
...
