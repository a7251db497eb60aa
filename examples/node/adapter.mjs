// A Chat Completions adapter that speaks the subject protocol, with no dependency and nothing of ocx.
// Certify it with: ocx certify --adapter-cmd "node adapter.mjs"
//
// It differs from the reference adapter wherever the contract leaves a choice: text goes out word by word, calls are
// held until the answer ends, a failure before any output is retried once, and the request has other optional fields.

import { createHash, randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const HELLO = {
  protocol: 1,
  name: "node-example",
  version: "1.0",
  providers: ["openai-chat"],
  features: ["tools", "toolHistory", "toolChoice", "vision", "reasoning"],
};

// Errors

const BY_STATUS = {
  401: "UNAUTHORIZED",
  402: "QUOTA_EXCEEDED",
  403: "UNAUTHORIZED",
  404: "MODEL_NOT_FOUND",
  408: "TIMEOUT",
  429: "RATE_LIMITED",
};
const BY_PROVIDER_CODE = new Map([
  ["insufficient_quota", "QUOTA_EXCEEDED"],
  ["rate_limit_exceeded", "RATE_LIMITED"],
  ["context_length_exceeded", "CONTEXT_LENGTH_EXCEEDED"],
  ["model_not_found", "MODEL_NOT_FOUND"],
]);
const TRANSIENT = ["RATE_LIMITED", "SERVER_ERROR", "TIMEOUT", "CONNECTION_FAILED", "STREAM_TRUNCATED"];

class Failure extends Error {
  constructor(code, params = {}) {
    super(`Call failed: ${code.toLowerCase().replaceAll("_", " ")}`);
    this.event = { type: "error", code, message: this.message, retryable: TRANSIENT.includes(code), params };
  }
}

/** `status` is undefined for an error inside a 200. */
function complaint(error, key, status, retryAfter) {
  const code = BY_PROVIDER_CODE.get(error?.code) ?? BY_STATUS[status] ?? (status < 500 ? "INVALID_REQUEST" : "SERVER_ERROR");
  const quotable = typeof error?.message === "string" && code !== "UNAUTHORIZED" && code !== "QUOTA_EXCEEDED";
  // Redact first: a cut could leave half a key that no longer matches.
  const redacted = quotable && (key ? error.message.replaceAll(key, "***") : error.message);
  return new Failure(code, { status, retryAfter, detail: quotable ? redacted.slice(0, 200).toWellFormed() : undefined });
}

function parse(text, otherwise) {
  try {
    return JSON.parse(text);
  } catch {
    if (otherwise) throw new Failure(otherwise);
  }
}

// Config

function issuesOf({ baseUrl, timeouts = {} }) {
  const issues = [];
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!["http:", "https:"].includes(url?.protocol)) issues.push({ path: "baseUrl", message: "not an HTTP URL" });
  else if (url.username || url.password) issues.push({ path: "baseUrl", message: "holds a login" });
  for (const [phase, seconds] of Object.entries(timeouts)) {
    if (!(seconds > 0)) issues.push({ path: `timeouts.${phase}`, message: "not a positive number" });
  }
  return issues;
}

// The request

const partsOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content);
const only = (type, content) => partsOf(content).filter((part) => part.type === type);
const textOf = (content) => only("text", content).map((part) => part.text).join("\n\n");
const userSays = (parts) => ({
  role: "user",
  content: parts.map(({ type, text, url, detail }) => (type === "image" ? { type: "image_url", image_url: { url, detail } } : { type, text })),
});

const callId = (id) => (id.length > 40 ? createHash("sha256").update(id).digest("hex").slice(0, 40) : id);
const lacksItems = (schema) =>
  schema instanceof Object && ((schema.type === "array" && !schema.items) || Object.values(schema).some(lacksItems));

/** What the provider would refuse, and this adapter does not repair. */
function isUnsupported({ messages, tools = [], toolChoice }) {
  const named = [...tools, ...messages.flatMap((message) => only("tool_call", message.content))];
  return (
    named.some(({ name }) => !/^[\w-]{1,64}$/.test(name)) ||
    tools.some(({ parameters: root = {} }) => root.anyOf || root.oneOf || root.allOf || lacksItems(root)) ||
    (toolChoice === "required" && !tools.length) ||
    (toolChoice?.name && !tools.some(({ name }) => name === toolChoice.name))
  );
}

/** The provider wants each call's result right after it, and no result without a call. */
function lowerMessages(messages) {
  const waiting = messages.flatMap((message) => only("tool_result", message.content));
  const claim = (test) => (waiting.some(test) ? waiting.splice(waiting.findIndex(test), 1)[0] : undefined);
  return messages.flatMap(({ role, content }) => {
    if (role === "user") return [userSays(partsOf(content))];
    if (role === "tool") {
      const orphans = only("tool_result", content).filter((result) => claim((each) => each === result));
      return orphans.map((result) => userSays([{ type: "text", text: "A tool said:" }, ...partsOf(result.content)]));
    }
    const calls = only("tool_call", content);
    if (!calls.length) return [{ role, content: textOf(content) }];
    const results = calls.map(({ id }) => claim((result) => result.id === id)?.content ?? "(no result)");
    const images = results.flatMap((result) => only("image", result));
    const tool_calls = calls.map(({ id, name, arguments: values = {} }) => ({
      id: callId(id),
      type: "function",
      function: { name, arguments: JSON.stringify(values, null, 1) },
    }));
    return [
      { role, content: textOf(content) || null, tool_calls },
      ...calls.map(({ id }, index) => ({ role: "tool", tool_call_id: callId(id), content: textOf(results[index]) })),
      ...(images.length ? [userSays(images)] : []),
    ];
  });
}

function lower({ model, messages, stream = true, maxTokens, temperature, tools = [], toolChoice, reasoning }) {
  if (isUnsupported({ messages, tools, toolChoice })) throw new Failure("UNSUPPORTED");
  const choice = toolChoice?.name ? { type: "function", function: { name: toolChoice.name } } : (toolChoice ?? "auto");
  return {
    n: 1,
    user: "node-example",
    messages: lowerMessages(messages),
    model,
    temperature,
    max_completion_tokens: maxTokens,
    reasoning_effort: reasoning?.effort,
    ...(stream && { stream, stream_options: { include_usage: true } }),
    ...(tools.length && { tools: tools.map((tool) => ({ type: "function", function: tool })), tool_choice: choice }),
  };
}

// HTTP

const DEADLINES = { connect: 30, idle: 60, read: 30, progress: 600 };

/** One request, with its deadlines. Aborting it closes the socket. */
class Exchange {
  #own = new AbortController();
  #timers = {};

  constructor(config, cancelled) {
    this.config = config;
    this.signal = AbortSignal.any([cancelled, this.#own.signal]);
  }

  arm(phase) {
    const seconds = this.config.timeouts?.[phase] ?? DEADLINES[phase];
    clearTimeout(this.#timers[phase]);
    this.#timers[phase] = setTimeout(() => this.#own.abort(new Failure("TIMEOUT", { phase })), seconds * 1000);
  }

  close() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#own.abort();
  }

  /** What fetch throws may quote a header, so none of it is passed on. */
  async guard(promise, code) {
    try {
      return await promise;
    } catch {
      throw this.signal.aborted ? this.signal.reason : new Failure(code);
    }
  }

  async open(path, body) {
    const { baseUrl, apiKey } = this.config;
    const headers = { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    const options = { method: body ? "POST" : "GET", body: JSON.stringify(body), headers, redirect: "manual" };
    this.arm("connect");
    const sent = fetch(baseUrl.replace(/\/+$/, "") + path, { ...options, signal: this.signal });
    const response = await this.guard(sent, "CONNECTION_FAILED");
    clearTimeout(this.#timers.connect);
    if (response.ok) return response;
    if (response.status < 400) throw new Failure("PROTOCOL_ERROR", { status: response.status });
    const said = parse(await this.whole(response).catch(() => ""));
    const wait = Number.parseFloat(response.headers.get("retry-after"));
    throw complaint(said?.error, apiKey, response.status, wait >= 0 ? wait : undefined);
  }

  whole(response) {
    this.arm("read");
    return this.guard(response.text(), "STREAM_TRUNCATED");
  }

  /** The data of each server-sent event. An event with no blank line after it is dropped, as in a browser. */
  async *events(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let [rest, data] = ["", []];
    this.arm("progress");
    for (;;) {
      this.arm("idle");
      const { done, value } = await this.guard(reader.read(), "STREAM_TRUNCATED");
      if (done) return;
      const lines = (rest + value).split(/\r\n|\n|\r(?=.)/s);
      rest = lines.pop();
      for (const line of lines) {
        if (line.startsWith("data:")) data.push(line.slice(5));
        if (line) continue;
        const joined = data.splice(0).join("\n").trim();
        if (!joined) continue;
        this.arm("progress");
        yield joined;
      }
    }
  }
}

/** Runs `work`, and once more if the provider was busy or away. `open` fails before any output, so that is safe. */
async function withResponse(config, cancelled, path, body, work) {
  if (config.adapter !== "openai-chat") throw new Failure("PROVIDER_NOT_FOUND");
  if (issuesOf(config).length) throw new Failure("CONFIG_INVALID");
  for (let attempt = 1; ; attempt++) {
    const exchange = new Exchange(config, cancelled);
    let response;
    try {
      response = await exchange.open(path, body);
      return await work(exchange, response);
    } catch (error) {
      cancelled.throwIfAborted();
      if (response || attempt > 1 || !error.event?.retryable || error.event.code === "TIMEOUT") throw error;
      const seconds = Math.min(error.event.params.retryAfter ?? 0.01, 60);
      await sleep(seconds * 1000, null, { signal: cancelled }).catch(() => cancelled.throwIfAborted());
    } finally {
      exchange.close();
    }
  }
}

// The answer

class Answer {
  calls = new Map();

  constructor(emit, key) {
    Object.assign(this, { emit, key });
  }

  take(body) {
    if (body.error) throw complaint(body.error, this.key);
    if (body.usage) this.usage = { inputTokens: body.usage.prompt_tokens, outputTokens: body.usage.completion_tokens };
    for (const choice of body.choices) {
      const said = choice.delta ?? choice.message ?? {};
      if (said.reasoning_content) this.emit({ type: "thinking_delta", text: said.reasoning_content.toWellFormed() });
      const words = (said.content || said.refusal || "").toWellFormed().match(/\S+\s*|\s+/g) ?? [];
      for (const text of words.length > 100 ? [words.join("")] : words) this.emit({ type: "text_delta", text });
      for (const [position, piece] of (said.tool_calls ?? []).entries()) {
        const index = piece.index ?? position;
        const call = this.calls.get(index) ?? { id: piece.id || randomUUID(), name: piece.function?.name, json: "" };
        call.json += piece.function?.arguments ?? "";
        this.calls.set(index, call);
      }
      this.reason = choice.finish_reason || this.reason;
    }
  }

  end() {
    if (this.reason === "error") throw new Failure("SERVER_ERROR");
    // A reason that we do not know is no success.
    const early = ["length", "content_filter"].includes(this.reason) ? this.reason : "incomplete";
    const cutShort = !["stop", "tool_calls", undefined].includes(this.reason);
    for (const { id, name, json } of cutShort ? [] : this.calls.values()) {
      const values = parse(json.trim() || "{}", "PROTOCOL_ERROR") ?? {};
      if (!name || typeof values !== "object" || Array.isArray(values)) throw new Failure("PROTOCOL_ERROR");
      this.emit({ type: "tool_call_start", id, name });
      this.emit({ type: "tool_call_delta", id, arguments: JSON.stringify(values) });
      this.emit({ type: "tool_call_end", id });
    }
    return { type: "done", finish: cutShort ? early : this.calls.size ? "tool_calls" : "stop", usage: this.usage };
  }
}

/** Emits all events but the last, and returns the `done` event. */
function generate({ config, request }, cancelled, emit) {
  return withResponse(config, cancelled, "/chat/completions", lower(request), async (exchange, response) => {
    const answer = new Answer(emit, config.apiKey);
    if (!response.headers.get("content-type")?.startsWith("text/event-stream")) {
      answer.take(parse(await exchange.whole(response), "PROTOCOL_ERROR"));
      return answer.end();
    }
    for await (const data of exchange.events(response)) {
      if (data === "[DONE]") return answer.end();
      answer.take(parse(data, "PROTOCOL_ERROR"));
    }
    if (!answer.reason) throw new Failure("STREAM_TRUNCATED");
    return answer.end();
  });
}

// The subject protocol

const CALLS = {
  hello: () => HELLO,
  validateConfig: ({ config }) => ({ issues: issuesOf(config) }),
  listModels: ({ config }, cancelled) =>
    withResponse(config, cancelled, "/models", undefined, async (exchange, response) => ({
      models: parse(await exchange.whole(response), "PROTOCOL_ERROR").data.map(({ id }) => ({ id })),
    })),
  generate,
};
const running = new Map();

async function serve(command) {
  const { id, op } = command;
  if (op === "cancel") return running.get(id)?.abort(new Failure("CANCELLED"));
  const reply = (fields) => process.stdout.write(`${JSON.stringify({ id, ...fields })}\n`);
  running.set(id, new AbortController());
  let outcome;
  try {
    if (!Object.hasOwn(CALLS, op)) throw new Failure("UNSUPPORTED");
    outcome = { result: await CALLS[op](command, running.get(id).signal, (event) => reply({ event })) };
  } catch (error) {
    // Anything else was thrown by JSON of a shape that the provider does not document.
    outcome = { error: (error instanceof Failure ? error : new Failure("PROTOCOL_ERROR")).event };
  }
  running.delete(id);
  if (!["generate", "speech", "image"].includes(op)) return reply(outcome);
  reply({ event: outcome.result ?? outcome.error });
  reply({ end: true });
}

createInterface({ input: process.stdin })
  .on("line", (line) => serve(JSON.parse(line)))
  .on("close", () => process.exit());
