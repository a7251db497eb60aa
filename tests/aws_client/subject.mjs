// A plain Kiro subject on AWS's client, which writes every request and reads every frame.
//
// It has none of the reference adapter's design: no completion tool, no second request, no phases and no guessed
// usage. Where clients of the live service differ from that adapter, it does as they do.

import { createHash } from "node:crypto";
import { createInterface } from "node:readline";
import { GenerateAssistantResponseCommand, clientFor } from "./client.mjs";

const HELLO = {
  protocol: 1,
  name: "aws-client",
  providers: ["kiro"],
  features: ["tools", "toolHistory", "toolChoice", "vision", "reasoning"],
  lacks: ["listModels", "validateConfig", "timeouts.connect", "timeouts.idle", "timeouts.read"],
};

class Failure extends Error {
  constructor(code) {
    super(`The turn failed: ${code}.`);
    const retryable = ["RATE_LIMITED", "SERVER_ERROR", "CONNECTION_FAILED", "STREAM_TRUNCATED", "TIMEOUT"].includes(code);
    this.event = { type: "error", code, message: this.message, retryable };
  }
}

// The request

const partsOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const only = (type, content) => partsOf(content).filter((part) => part.type === type);
const textOf = (content) => only("text", content).map((part) => part.text).filter((text) => text.trim()).join("\n");
const wordOf = (name) => (/^[\w-]{1,64}$/.test(name) ? name : `x${createHash("sha1").update(name).digest("hex")}`);

function imageOf({ url }) {
  const [, format, data] = url.match(/^data:image\/(png|jpe?g|gif|webp);base64,(.*)$/s) ?? [];
  if (!data) throw new Failure("UNSUPPORTED");
  return { format: format.replace("jpg", "jpeg"), source: { bytes: Buffer.from(data, "base64") } };
}

function toolOf({ name, description, parameters = {} }) {
  if (parameters.anyOf || parameters.oneOf || parameters.allOf) throw new Failure("UNSUPPORTED");
  const inputSchema = { json: { ...parameters, type: "object" } };
  return { toolSpecification: { name: wordOf(name), description: description || undefined, inputSchema } };
}

function resultOf(toolUseId, { content, isError }) {
  const text = textOf(content) || (isError ? "Failed." : "");
  const block = /^\{"\w+": \d+\}$/.test(text) ? { json: JSON.parse(text) } : { text };
  return { toolUseId, status: isError ? "error" : "success", content: [block] };
}

function reasoningOf(content) {
  const thoughts = only("thinking", content);
  const { signature, redacted } = thoughts.findLast((part) => part.signature || part.redacted) ?? {};
  if (redacted) return { redactedContent: Buffer.from(redacted, "base64") };
  return signature && { reasoningText: { text: thoughts.map((part) => part.text ?? "").join(""), signature } };
}

/** Turns that alternate, with a filler where one role speaks twice. Each call is followed by its result. */
function turnsOf(messages, modelId) {
  const turns = [];
  function user(content, images = [], toolResults = []) {
    if (turns.at(-1)?.userInputMessage) assistant("Understood.");
    const userInputMessageContext = { envState: { operatingSystem: "linux" }, toolResults };
    turns.push({ userInputMessage: { content, modelId, origin: "CLI", images: images.map(imageOf), userInputMessageContext } });
  }
  function assistant(content, more) {
    if (!turns.at(-1)?.userInputMessage) user("Go on.");
    turns.push({ assistantResponseMessage: { content, ...more } });
  }
  const claimed = new Set();
  function resultFor({ id }, at) {
    const later = messages.slice(at).flatMap((message) => only("tool_result", message.content));
    const result = later.find((each) => each.id === id && !claimed.has(each));
    claimed.add(result);
    return result ?? { content: "There is no result.", isError: true };
  }
  for (const [at, { role, content }] of messages.entries()) {
    const calls = only("tool_call", content);
    if (role !== "assistant") {
      const orphans = only("tool_result", content).filter((result) => !claimed.has(result));
      const parts = [...partsOf(content), ...orphans.flatMap((result) => partsOf(result.content))];
      if (textOf(parts) || only("image", parts).length) user(textOf(parts), only("image", parts));
    } else if (calls.length) {
      const toolUses = calls.map((call, n) => ({ toolUseId: `use_${at}_${n}`, name: wordOf(call.name), input: call.arguments ?? {} }));
      const results = calls.map((call) => resultFor(call, at));
      assistant(textOf(content), { toolUses, reasoningContent: reasoningOf(content) });
      const images = results.flatMap((result) => only("image", result.content));
      user("", images, results.map((result, n) => resultOf(toolUses[n].toolUseId, result)));
    } else if (textOf(content)) {
      assistant(textOf(content), { reasoningContent: reasoningOf(content) });
    }
  }
  if (!turns.at(-1)?.userInputMessage) user("Go on.");
  return turns;
}

function inputOf({ model, messages, tools = [], toolChoice = "auto" }) {
  if (!["auto", "none"].includes(toolChoice)) throw new Failure("UNSUPPORTED");
  const history = turnsOf(messages, model);
  const currentMessage = history.pop();
  const offered = toolChoice === "none" ? [] : tools.map(toolOf);
  if (!offered.length && history.some((turn) => turn.assistantResponseMessage?.toolUses)) {
    offered.push(toolOf({ name: "placeholder", description: "Never call this." }));
  }
  if (offered.length) currentMessage.userInputMessage.userInputMessageContext.tools = [...offered, { cachePoint: { type: "default" } }];
  return { conversationState: { chatTriggerType: "MANUAL", history, currentMessage } };
}

// The answer

const FINISHES = { END_TURN: "stop", TOOL_USE: "stop", MAX_TOKENS: "length", CONTENT_FILTERED: "content_filter" };
const BY_REASON = {
  CONTENT_LENGTH_EXCEEDS_THRESHOLD: "CONTEXT_LENGTH_EXCEEDED",
  INVALID_MODEL_ID: "MODEL_NOT_FOUND",
  MONTHLY_REQUEST_COUNT: "QUOTA_EXCEEDED",
};
const BY_STATUS = { 401: "UNAUTHORIZED", 402: "QUOTA_EXCEEDED", 403: "UNAUTHORIZED", 404: "MODEL_NOT_FOUND", 408: "TIMEOUT", 429: "RATE_LIMITED" };

function codeOf(error) {
  const status = error.$metadata?.httpStatusCode ?? error.$response?.statusCode;
  if (status >= 400) return BY_REASON[error.reason] ?? BY_STATUS[status] ?? (status < 500 ? "INVALID_REQUEST" : "SERVER_ERROR");
  if (error.syscall || error.code === "ECONNRESET") return "CONNECTION_FAILED";
  return /^Internal/.test(error.name) ? "SERVER_ERROR" : "PROTOCOL_ERROR";
}

/** The client's model has no `stopReason`, so this reads it from each frame that the client has decoded. */
function watchStopReason(client, note) {
  const marshaller = client.config.eventStreamMarshaller;
  const deserialize = marshaller.deserialize.bind(marshaller);
  marshaller.deserialize = (body, read) =>
    deserialize(body, (frame) => {
      if (frame.metadataEvent) note(JSON.parse(Buffer.from(frame.metadataEvent.body)).stopReason);
      return read(frame);
    });
}

function argumentsOf({ input, stop }) {
  try {
    return JSON.parse(input || (stop ? "{}" : "")) && (input || "{}");
  } catch {
    throw new Failure("STREAM_TRUNCATED");
  }
}

async function generate({ config, request }, abortSignal, emit) {
  const command = new GenerateAssistantResponseCommand(inputOf(request));
  const client = clientFor(config.baseUrl, config.apiKey);
  const calls = new Map();
  let [reason, usage, said] = [];
  if (!process.argv.includes("--as-modelled")) watchStopReason(client, (seen) => (reason = seen ?? reason));
  try {
    for await (const event of (await client.send(command, { abortSignal })).generateAssistantResponseResponse) {
      const { assistantResponseEvent: text, reasoningContentEvent: thought, toolUseEvent: use, metadataEvent } = event;
      if (event.invalidStateEvent || event.error) throw new Failure("INVALID_REQUEST");
      said ||= text?.content || thought || use;
      if (text?.content) emit({ type: "text_delta", text: text.content });
      if (thought?.text) emit({ type: "thinking_delta", text: thought.text });
      if (thought?.signature) emit({ type: "thinking_signature", signature: thought.signature });
      if (thought?.redactedContent) emit({ type: "redacted_thinking", data: Buffer.from(thought.redactedContent).toString("base64") });
      if (use && !(use.toolUseId && use.name)) throw new Failure("PROTOCOL_ERROR");
      if (use) calls.set(use.toolUseId, { ...use, input: (calls.get(use.toolUseId)?.input ?? "") + (use.input ?? "") });
      if (metadataEvent?.tokenUsage) {
        const { uncachedInputTokens, outputTokens, cacheReadInputTokens = 0, cacheWriteInputTokens = 0 } = metadataEvent.tokenUsage;
        usage = { inputTokens: uncachedInputTokens + cacheReadInputTokens + cacheWriteInputTokens, outputTokens };
      }
    }
  } finally {
    client.destroy();
  }
  if (!(said || reason)) throw new Failure("STREAM_TRUNCATED");
  const finish = reason ? (FINISHES[reason] ?? "incomplete") : "stop";
  const names = new Map((request.tools ?? []).map(({ name }) => [wordOf(name), name]));
  const whole = finish === "stop" ? [...calls].map(([id, call]) => [id, call.name, argumentsOf(call)]) : [];
  for (const [id, name, json] of whole) {
    emit({ type: "tool_call_start", id, name: names.get(name) ?? name });
    emit({ type: "tool_call_delta", id, arguments: json });
    emit({ type: "tool_call_end", id });
  }
  return { type: "done", finish: whole.length ? "tool_calls" : finish, usage };
}

// The subject protocol

const running = new Map();

async function serve(command) {
  const { id, op } = command;
  const reply = (fields) => process.stdout.write(`${JSON.stringify({ id, ...fields })}\n`);
  if (op === "hello") return reply({ result: HELLO });
  if (op === "cancel") return running.get(id)?.abort();
  const { signal } = running.set(id, new AbortController()).get(id);
  const ending = await generate(command, signal, (event) => reply({ event })).catch(
    (error) => error.event ?? new Failure(signal.aborted ? "CANCELLED" : codeOf(error)).event,
  );
  running.delete(id);
  reply({ event: ending });
  reply({ end: true });
}

createInterface({ input: process.stdin })
  .on("line", (line) => serve(JSON.parse(line)))
  .on("close", () => process.exit());
