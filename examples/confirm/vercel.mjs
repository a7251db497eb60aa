// One call of Vercel's AI SDK, for confirm.py.

import { createRequire } from "node:module";

const require = createRequire(new URL("../libraries/vercel/package.json", import.meta.url));
const { generateText, jsonSchema, streamText } = require("ai");
const { createOpenAI } = require("@ai-sdk/openai");

const [baseURL, apiKey, stream] = process.argv.slice(2);
const tools = { remove: { inputSchema: jsonSchema({ type: "object" }) } };
const options = { model: createOpenAI({ baseURL, apiKey }).chat("m"), prompt: "Hello?", tools, maxRetries: 0 };

async function streamed() {
  const result = streamText({ ...options, timeout: { firstChunkMs: 2000, chunkMs: 2000 }, onError() {} });
  for await (const part of result.fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "abort") throw new Error(part.reason);
  }
  const calls = (await result.toolCalls).filter((call) => !call.invalid).map((call) => [call.toolName, call.input]);
  return [await result.text, calls, await result.finishReason];
}

const started = performance.now();
const outcome = await (stream === "True" ? streamed() : generateText({ ...options, timeout: 2000 })).then(
  (value) => `returns ${JSON.stringify(value)}`,
  (error) => `raises ${error.name} (${error.statusCode}) ${JSON.stringify(error.message.slice(0, 150))}`,
);
console.log(`  vercel      ${((performance.now() - started) / 1000).toFixed(1).padStart(4)} s  ${outcome}`);
