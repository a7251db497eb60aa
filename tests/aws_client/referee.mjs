// Has AWS's client read responses and write requests. stdin is a JSON list of jobs, and stdout the list of results.
// Nothing is sent: the client's request handler is replaced.

import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { GenerateAssistantResponseCommand, clientFor } from "./client.mjs";

const GREETING = { conversationState: { chatTriggerType: "MANUAL", currentMessage: { userInputMessage: { content: "Hi." } } } };
const failure = (error) => ({ name: error.name, reason: error.reason, message: error.message });

/** The request that the client writes for `input`, and what it makes of the response. */
async function run({ input = GREETING, status = 200, headers = {}, body = "" }) {
  const result = { events: [] };
  async function handle(request) {
    result.request = { method: request.method, path: request.path, headers: request.headers, body: Buffer.from(request.body).toString() };
    return { response: { statusCode: status, headers, body: Readable.from(body ? [Buffer.from(body, "base64")] : []) } };
  }
  try {
    const client = clientFor("http://127.0.0.1:9", "test-token", { requestHandler: { handle } });
    const answer = await client.send(new GenerateAssistantResponseCommand(input));
    for await (const event of answer.generateAssistantResponseResponse) {
      // An `error` event is an exception object, with members that the frame does not have.
      result.events.push(event.error ? { error: { reason: event.error.reason, message: event.error.message } } : event);
    }
  } catch (error) {
    result.error = failure(error);
  }
  return result;
}

/** The model has blobs where the wire has base64. */
function withBlobs({ conversationState: { history = [], currentMessage } }) {
  for (const { userInputMessage: user, assistantResponseMessage: assistant } of [...history, currentMessage]) {
    for (const { source } of user?.images ?? []) source.bytes = Buffer.from(source.bytes, "base64");
    const reasoning = assistant?.reasoningContent;
    if (reasoning?.redactedContent) reasoning.redactedContent = Buffer.from(reasoning.redactedContent, "base64");
  }
}

const results = [];
for (const job of await json(process.stdin)) {
  if (job.input) withBlobs(job.input);
  results.push(await run(job));
}
const asBase64 = function (key, value) {
  return this[key] instanceof Uint8Array ? Buffer.from(this[key]).toString("base64") : value;
};
process.stdout.write(JSON.stringify(results, asBase64));
