// @cursor/sdk as a subject: `node subject.mjs 1.1` or `node subject.mjs 2`, by the HTTP version.
//
// It only translates. Every byte to the server is the SDK's, and so is every reading of the server's bytes.
// The SDK runs shell commands and file operations when a server asks, so never start this outside test_subject.py.
import { createInterface } from "node:readline";
import { cases, startRelay } from "./relay.mjs";
import { loadSdk } from "./sdk.mjs";

process.env.CURSOR_BACKEND_URL = process.env.CURSOR_API_BASE_URL = await startRelay(process.argv[2]);
const { Agent } = loadSdk();

const HELLO = {
  protocol: 1,
  name: "@cursor/sdk",
  version: "1.5.3",
  providers: ["cursor"],
  features: ["tools", "toolHistory", "vision", "reasoning"],
  lacks: ["listModels", "validateConfig", "unstreamed", "timeouts.connect", "timeouts.idle", "timeouts.read"],
};
// After a call the server waits for its result, so only a pause tells that no other call follows.
const SIBLING_MS = 300;
// A run's error is a sentence, which starts with Connect's code in brackets if it has one. The first match counts.
const CODES = {
  STREAM_TRUNCATED: /without turnEnded|missing EndStreamResponse|incomplete envelope|stream closed|^\[aborted]/i,
  PROTOCOL_ERROR: /protocol error/,
  UNAUTHORIZED: /^\[(unauthenticated|permission_denied)]/,
  RATE_LIMITED: /^\[resource_exhausted]|HTTP 429/,
  INVALID_REQUEST: /^\[invalid_argument]/,
  TIMEOUT: /^\[deadline_exceeded]/,
};

const RETRYABLE = ["STREAM_TRUNCATED", "RATE_LIMITED", "TIMEOUT", "SERVER_ERROR"];

const failure = (code) => ({ type: "error", code, message: "The run failed.", retryable: RETRYABLE.includes(code) });
const partsOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const textOf = (messages) =>
  messages.flatMap(partsOf).flatMap((part) => (part.type === "text" ? part.text : [])).join("\n\n");

/** The SDK takes one message a turn, so a history that is not an agent's own goes into that message. */
function transcriptOf(messages) {
  if (messages.every(({ role }) => role === "user")) return textOf(messages);
  const spelled = (part) => {
    if (part.type === "tool_call") return `[call ${part.id}] ${part.name} ${JSON.stringify(part.arguments ?? {})}`;
    if (part.type === "tool_result") return `[result ${part.id}] ${textOf([part])}`;
    return part.type === "text" ? part.text : [];
  };
  return messages.map((message) => `${message.role}: ${partsOf(message).flatMap(spelled).join("\n")}`).join("\n\n");
}

function imagesOf(messages) {
  return messages.flatMap(partsOf).flatMap(({ type, url }) => {
    const [, mimeType, data] = /^data:([^;,]*)[^,]*,(.*)$/s.exec(url) ?? [];
    return type !== "image" ? [] : data ? { mimeType, data } : { url };
  });
}

/** The agents that have answered, by key. Such an agent has the history, in the server's checkpoint. */
const agents = new Map();

async function generate({ config, request }, emit, cancelled) {
  const { apiKey } = config;
  const instructions = request.messages.filter(({ role }) => role === "system" || role === "developer");
  const earlier = agents.get(apiKey);
  const news = request.messages.slice(earlier?.covered).filter((message) => !instructions.includes(message));
  // A local agent takes no image by its URL.
  if (imagesOf(news).some(({ url }) => url)) return failure("UNSUPPORTED");
  cases.set(apiKey, { baseUrl: config.baseUrl, model: request.model });

  const called = Promise.withResolvers();
  let pause;
  const customTools = {};
  for (const { name, description, parameters } of request.tools ?? []) {
    const execute = (values, { toolCallId: id }) => {
      emit({ type: "tool_call_start", id, name });
      emit({ type: "tool_call_delta", id, arguments: JSON.stringify(values) });
      emit({ type: "tool_call_end", id });
      clearTimeout(pause);
      pause = setTimeout(called.resolve, SIBLING_MS, { type: "done", finish: "tool_calls" });
      return new Promise(() => {});
    };
    customTools[name] = { description, inputSchema: parameters, execute };
  }
  const onDelta = ({ update: { type, text } }) => {
    if (type === "text-delta" || type === "thinking-delta") emit({ type: type.replace("-", "_"), text });
  };

  const agent =
    earlier?.agent ??
    (await Agent.create({
      apiKey,
      model: { id: request.model },
      systemPrompt: textOf(instructions).trim() ? textOf(instructions) : undefined,
      tools: ["mcp"],
      local: { cwd: process.cwd(), settingSources: [], enableAgentRetries: false },
    }));
  const run = await agent.send({ text: transcriptOf(news), images: imagesOf(news) }, { onDelta, local: { customTools } });
  const terminal = await Promise.race([run.wait().then(endingOf), called.promise, cancelled]);
  if (run.status === "running") await run.cancel();
  if (terminal.finish === "stop") agents.set(apiKey, { agent, covered: request.messages.length + 1 });
  else agent.close();
  return terminal;
}

function endingOf({ status, error, usage }) {
  if (status !== "finished") return failureOf(error);
  const counts = usage && { ...usage, cachedInputTokens: usage.cacheReadTokens };
  return { type: "done", finish: "stop", usage: counts };
}

function failureOf({ message }) {
  console.error(message);
  return failure(Object.keys(CODES).find((code) => CODES[code].test(message)) ?? "SERVER_ERROR");
}

const cancels = new Map();

async function serve(command) {
  const { id, op } = command;
  const reply = (fields) => process.stdout.write(`${JSON.stringify({ id, ...fields })}\n`);
  if (op === "hello") return reply({ result: HELLO });
  if (op === "cancel") return cancels.get(id)?.(failure("CANCELLED"));
  const cancelled = new Promise((resolve) => cancels.set(id, resolve));
  const terminal = await generate(command, (event) => cancels.has(id) && reply({ event }), cancelled).catch(failureOf);
  cancels.delete(id);
  reply({ event: terminal });
  reply({ end: true });
}

createInterface({ input: process.stdin })
  .on("line", (line) => serve(JSON.parse(line)))
  .on("close", () => process.exit());
