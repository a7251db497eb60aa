// AWS's client for CodeWhisperer's streaming service, from the folder that OCX_AWS_CLIENT names.

import { createRequire } from "node:module";
import { resolve } from "node:path";

const require = createRequire(resolve(process.env.OCX_AWS_CLIENT, "index.js"));
export const { CodeWhispererStreamingClient, GenerateAssistantResponseCommand } = require("@aws/codewhisperer-streaming-client");

/** A client that is given everything, so that it looks up no region, profile or token. */
export function clientFor(endpoint, token, more = {}) {
  return new CodeWhispererStreamingClient({
    endpoint,
    token: { token },
    region: "us-east-1",
    defaultsMode: "standard",
    maxAttempts: 1,
    ...more,
  });
}
