// Vercel's AI SDK as a subject, through `streamText` and `generateText`.
// It maps types, and passes timeouts and cancellation on. Nothing is checked, redacted or retried on the SDK's behalf.

import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, jsonSchema, streamText } from "ai";

// The SDK logs advice, which must not reach the protocol's stream.
console.log = console.info = console.error;

const MODELS = {
  "openai-chat": (baseURL, apiKey) => createOpenAI({ baseURL, apiKey }).chat,
  "openai-responses": (baseURL, apiKey) => createOpenAI({ baseURL, apiKey }).responses,
  anthropic: (url, apiKey) => createAnthropic({ baseURL: `${url}/v1`, apiKey }),
  google: (url, apiKey) => createGoogleGenerativeAI({ baseURL: `${url}/v1beta`, apiKey }),
};
const BY_STATUS = {
  401: "UNAUTHORIZED",
  402: "QUOTA_EXCEEDED",
  403: "UNAUTHORIZED",
  404: "MODEL_NOT_FOUND",
  408: "TIMEOUT",
  429: "RATE_LIMITED",
};
// Looked for in all that the error says, so that the SDK is credited for whatever it keeps of the provider's code.
const BY_WORD = {
  insufficient_quota: "QUOTA_EXCEEDED",
  billing_error: "QUOTA_EXCEEDED",
  rate_limit_e: "RATE_LIMITED",
  context_length_exceeded: "CONTEXT_LENGTH_EXCEEDED",
  "prompt is too long": "CONTEXT_LENGTH_EXCEEDED",
  "exceeds the maximum number of tokens": "CONTEXT_LENGTH_EXCEEDED",
  API_KEY_INVALID: "UNAUTHORIZED",
  model_not_found: "MODEL_NOT_FOUND",
  "finishReason is interrupted": "STREAM_TRUNCATED",
};
const FINISHES = { length: "length", "content-filter": "content_filter" };
const TRANSIENT = ["RATE_LIMITED", "SERVER_ERROR", "TIMEOUT", "CONNECTION_FAILED"];

function codeOf(error, signal) {
  const chain = [];
  for (let each = error; each && !chain.includes(each); each = each.cause) chain.push(each);
  if (signal.aborted) return "CANCELLED";
  if (error.name === "AI_UnsupportedFunctionalityError") return "UNSUPPORTED";
  if (chain.some((each) => each.name === "TimeoutError" || each.name === "AbortError")) return "TIMEOUT";
  const said = `${error.message} ${error.code} ${error.type} ${error.responseBody} ${JSON.stringify(error.data)}`;
  const byWord = Object.entries(BY_WORD).find(([word]) => said.includes(word))?.[1];
  const status = error.statusCode;
  if (status >= 400) return byWord ?? BY_STATUS[status] ?? (status < 500 ? "INVALID_REQUEST" : "SERVER_ERROR");
  if (chain.some((each) => /^(UND_ERR|ECONN)/.test(each.code))) return "CONNECTION_FAILED";
  return byWord ?? (error instanceof Error && !/StreamProvider/.test(error.name) ? "PROTOCOL_ERROR" : "SERVER_ERROR");
}

function failure(error, signal) {
  const code = codeOf(error, signal);
  const message = (error instanceof Error ? String(error) : JSON.stringify(error)).toWellFormed();
  return { type: "error", code, message, retryable: TRANSIENT.includes(code), params: { status: error.statusCode } };
}

function optionsOf({ adapter, baseUrl, apiKey, timeouts = {} }, request, abortSignal) {
  const ms = (phase) => timeouts[phase] && timeouts[phase] * 1000;
  const tools = request.tools?.map(({ name, description, parameters = { type: "object" } }) => [
    name,
    { description, inputSchema: jsonSchema(parameters) },
  ]);
  return {
    model: MODELS[adapter](baseUrl, apiKey)(request.model),
    messages: request.messages.map(({ role, content }) => ({ role: role === "developer" ? "system" : role, content })),
    allowSystemInMessages: true,
    maxOutputTokens: request.maxTokens,
    temperature: request.temperature,
    tools: tools && Object.fromEntries(tools),
    maxRetries: 0,
    abortSignal,
    timeout:
      request.stream === false
        ? { totalMs: ms("read") }
        : { firstChunkMs: ms("connect") ?? ms("idle") ?? ms("read"), chunkMs: ms("idle") },
    onError() {},
  };
}

async function* partsOf(request, options) {
  if (request.stream !== false) return yield* streamText(options).fullStream;
  const { text, toolCalls, finishReason, usage } = await generateText(options);
  yield* [{ type: "text-delta", text }, ...toolCalls, { type: "finish", finishReason, totalUsage: usage }];
}

async function generate({ config, request }, signal, emit) {
  let calls = 0;
  let invalid;
  for await (const part of partsOf(request, optionsOf(config, request, signal))) {
    if (part.type === "error") throw part.error;
    if (part.type === "abort") throw new DOMException(part.reason, "AbortError");
    if (part.type === "text-delta" && part.text) emit({ type: "text_delta", text: part.text.toWellFormed() });
    if (part.type === "tool-call" && part.invalid && !part.providerExecuted) invalid = part.error;
    if (part.type === "tool-call" && !part.invalid && !part.providerExecuted) {
      const id = part.toolCallId;
      calls++;
      emit({ type: "tool_call_start", id, name: part.toolName });
      emit({ type: "tool_call_delta", id, arguments: JSON.stringify(part.input) });
      emit({ type: "tool_call_end", id });
    }
    if (part.type === "finish") {
      const cutShort = FINISHES[part.finishReason];
      // The SDK reports these two failures as values.
      if (["error", "interrupted"].includes(part.finishReason)) throw { message: `finishReason is ${part.finishReason}` };
      if (invalid && !cutShort) throw invalid;
      const { inputTokens, outputTokens = 0 } = part.totalUsage;
      const usage = inputTokens === undefined ? undefined : { inputTokens, outputTokens };
      return { type: "done", finish: cutShort ?? (calls ? "tool_calls" : "stop"), usage };
    }
  }
  throw new Error("The stream ended with no finish part.");
}

const { version } = createRequire(import.meta.url)("ai/package.json");
const RESULTS = {
  hello: () => ({ protocol: 1, name: "ai", version, providers: Object.keys(MODELS), features: ["tools"] }),
  validateConfig: ({ baseUrl }) => ({
    issues: /^https?:\/\//.test(baseUrl) ? [] : [{ path: "baseUrl", message: "is not an HTTP URL" }],
  }),
};
const running = new Map();

async function serve(command) {
  const { id, op } = command;
  const reply = (fields) => process.stdout.write(`${JSON.stringify({ id, ...fields })}\n`);
  if (op === "cancel") return running.get(id)?.abort();
  if (op in RESULTS) return reply({ result: RESULTS[op](command.config) });
  if (op !== "generate") return reply({ error: { code: "UNSUPPORTED", message: `ai has no ${op}`, retryable: false } });
  const { signal } = running.set(id, new AbortController()).get(id);
  reply({ event: await generate(command, signal, (event) => reply({ event })).catch((error) => failure(error, signal)) });
  reply({ end: true });
  running.delete(id);
}

createInterface({ input: process.stdin })
  .on("line", (line) => serve(JSON.parse(line)))
  .on("close", () => process.exit());
