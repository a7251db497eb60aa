// Runs one turn through `streamText` or `generateText`, and tells what the SDK gave as the contract's events.
//
// Each tool has an `execute` that only takes note, and a call is released exactly when the SDK runs it.

import { FailedFinish } from "./ai_sdk_errors.mjs";
import { fileEvent } from "./ai_sdk_media.mjs";

// The SDK's `other` and `unknown` are no success, so anything else is `incomplete`.
const FINISHES = { stop: "stop", "tool-calls": "tool_calls", length: "length", "content-filter": "content_filter" };
// The SDK reads on after an error, and may still run tools. A caller that has the error does not wait for ever.
const AFTER_ERROR_MS = 1000;

/** Emits a turn's events. Returns its `done` event, or throws what the SDK failed with. */
export async function runTurn(ai, request, options, signal, emit) {
  const events = new Events(emit);
  for (const [name, tool] of Object.entries(options.tools ?? {})) {
    tool.execute = async (input, { toolCallId }) => events.ran.push({ toolCallId, toolName: name, input });
  }
  let result;
  try {
    result = await (request.stream === false ? whole : streamed)(ai, options, signal, events);
  } finally {
    events.close();
  }
  const { finishReason, rawFinishReason, usage, messages } = result;
  if (["error", "interrupted"].includes(finishReason)) throw new FailedFinish(finishReason);
  let finish = FINISHES[finishReason] ?? "incomplete";
  if (finish === "stop" && events.ran.length) finish = "tool_calls";
  if (events.invalid && ["stop", "tool_calls"].includes(finish)) throw events.invalid;
  const answers = {
    ...request.state?.answers,
    [request.messages.length]: messages.filter(({ role }) => role === "assistant"),
  };
  const reason = typeof rawFinishReason === "string" ? rawFinishReason : undefined;
  return { type: "done", finish, reason, usage: usageOf(usage), state: { answers } };
}

async function whole(ai, options, abortSignal, events) {
  const { content, finishReason, rawFinishReason, usage, response } = await ai.generateText({
    ...options,
    abortSignal,
  });
  for (const part of content) {
    const isText = part.type === "text" || part.type === "reasoning";
    if (isText) for (const stage of ["delta", "end"]) events.add({ ...part, type: `${part.type}-${stage}` });
    else events.add(part);
  }
  return { finishReason, rawFinishReason, usage, messages: response.messages };
}

async function streamed(ai, options, signal, events) {
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  signal.throwIfAborted();
  const result = ai.streamText({ ...options, abortSignal: stop.signal });
  const errors = [];
  let finish, timer;
  try {
    for await (const part of result.fullStream) {
      if (part.type === "error") {
        errors.push(part.error);
        timer ??= setTimeout(() => stop.abort(), AFTER_ERROR_MS);
      } else if (part.type === "finish") finish = part;
      else if (!errors.length) events.add(part);
    }
  } catch (error) {
    errors.push(error);
  }
  clearTimeout(timer);
  if (errors.length) throw errors[0];
  if (!finish) throw new FailedFinish("interrupted");
  return { ...finish, usage: finish.totalUsage, messages: (await result.response).messages };
}

function usageOf(usage) {
  const count = (value) => (Number.isInteger(value) ? value : undefined);
  const [inputTokens, outputTokens] = [count(usage.inputTokens), count(usage.outputTokens)];
  if (inputTokens === undefined && outputTokens === undefined) return undefined;
  return {
    inputTokens: inputTokens ?? 0,
    outputTokens: outputTokens ?? 0,
    cachedInputTokens: count(usage.inputTokenDetails?.cacheReadTokens ?? usage.cachedInputTokens),
    cacheWriteTokens: count(usage.inputTokenDetails?.cacheWriteTokens),
    reasoningTokens: count(usage.outputTokenDetails?.reasoningTokens ?? usage.reasoningTokens),
  };
}

/** The first string under one of these names, at any depth of a provider's metadata. */
function find(metadata, ...names) {
  if (!metadata || typeof metadata !== "object") return undefined;
  const own = names.map((name) => metadata[name]).find((value) => value && typeof value === "string");
  return (
    own ??
    Object.values(metadata)
      .map((inner) => find(inner, ...names))
      .find(Boolean)
  );
}

const signatureIn = (metadata) => find(metadata, "signature", "thoughtSignature", "reasoningEncryptedContent");

/** Translates the SDK's parts, in order. */
class Events {
  /** The calls that the SDK has run. */
  ran = [];
  /** The SDK's error for the first call that it would not run. */
  invalid;
  #emit;
  #started = [];
  #metadata = new Map();
  #halves = { text_delta: "", thinking_delta: "" };

  constructor(emit) {
    this.#emit = emit;
  }

  add(part) {
    // As in the SDK, a block's metadata is the last that any of its parts had.
    const block = `${part.type.split("-")[0]} ${part.id}`;
    const metadata = part.providerMetadata ?? this.#metadata.get(block);
    if (/^(text|reasoning)-(start|delta)$/.test(part.type)) this.#metadata.set(block, metadata);
    else this.#metadata.delete(block);
    const phase = ["commentary", "final_answer"].find((each) => each === find(metadata, "phase"));
    const signature = signatureIn(metadata);
    if (part.type === "text-delta") this.#text("text_delta", part.text, phase);
    if (part.type === "text-end" && signature) this.#emit({ type: "text_delta", text: "", phase, signature });
    if (part.type === "reasoning-delta") this.#text("thinking_delta", part.text);
    if (part.type === "reasoning-end") {
      const data = find(metadata, "redactedData");
      if (data) this.#emit({ type: "redacted_thinking", data });
      if (signature) this.#emit({ type: "thinking_signature", signature });
    }
    if (part.type === "file" && part.file.mediaType.startsWith("image/")) this.#emit(fileEvent("image", part.file));
    if (part.type === "tool-call" && !part.providerExecuted) {
      if (part.invalid) this.invalid ??= part.error;
      else this.#start(part, signature);
    }
  }

  /** Releases the calls that the SDK ran, whether or not the stream lived to report them. */
  close() {
    for (const [type, text] of Object.entries(this.#halves)) if (text) this.#emit({ type, text });
    for (const call of this.ran) {
      if (!this.#started.includes(call.toolCallId)) this.#start(call);
      this.#emit({ type: "tool_call_end", id: call.toolCallId });
    }
  }

  #start({ toolCallId: id, toolName: name, input }, signature) {
    this.#started.push(id);
    this.#emit({ type: "tool_call_start", id, name, signature });
    this.#emit({ type: "tool_call_delta", id, arguments: JSON.stringify(input) });
  }

  /** A delta may end in half a surrogate pair, which JavaScript joins with the next and the protocol cannot carry. */
  #text(type, delta, phase) {
    const joined = this.#halves[type] + delta;
    const end = /[\ud800-\udbff]/.test(joined.slice(-1)) ? joined.length - 1 : joined.length;
    this.#halves[type] = joined.slice(end);
    if (end) this.#emit({ type, text: joined.slice(0, end), phase });
  }
}
