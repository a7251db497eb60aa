// Turns a request into the options of `streamText` and `generateText`.
//
// The history keeps its order and its gaps. A turn that the SDK itself gave comes back in `state` as the SDK's own
// `response.messages`, which is how its docs carry signatures and other provider metadata to the next turn.

import { Unsupported } from "./ai_sdk_errors.mjs";

const SETTINGS = {
  maxTokens: "maxOutputTokens",
  temperature: "temperature",
  topP: "topP",
  topK: "topK",
  presencePenalty: "presencePenalty",
  frequencyPenalty: "frequencyPenalty",
  seed: "seed",
  stop: "stopSequences",
};
const named = (name) => (value) => ({ [name]: value });
const OPENAI = {
  parallelToolCalls: named("parallelToolCalls"),
  serviceTier: named("serviceTier"),
  promptCacheKey: named("promptCacheKey"),
  strict: named("strictJsonSchema"),
  effort: named("reasoningEffort"),
  forceReasoning: named("forceReasoning"),
  summary: (summary) => ({ reasoningSummary: summary === "none" ? null : summary }),
};
// What only `providerOptions` can say. Each package has its own names, and some send an unknown name to the server.
const PROVIDER_OPTIONS = {
  openai: OPENAI,
  azure: OPENAI,
  anthropic: {
    parallelToolCalls: (allowed) => ({ disableParallelToolUse: !allowed }),
    effort: (effort) => ({
      thinking: effort === "none" ? { type: "disabled" } : { type: "enabled", budgetTokens: 1024 },
    }),
  },
  google: { summary: (summary) => ({ thinkingConfig: { includeThoughts: summary !== "none" } }) },
};
// Where the provider's metadata has a signature, for a history that the SDK did not make.
const SIGNATURES = {
  anthropic: "signature",
  google: "thoughtSignature",
  "openai-responses": "reasoningEncryptedContent",
  "azure-openai": "reasoningEncryptedContent",
};

/** The SDK's options for a request. Throws `Unsupported` for what they cannot say. */
export function optionsOf({ ai, major }, wire, model, request) {
  const { model: _, stream, state, messages = [], assistantPrefill, ...fields } = request;
  const { tools, toolChoice, responseFormat, reasoning, ...settings } = fields;
  const provider = String(model.provider).split(".")[0];
  const context = { wire, provider, major, messages };
  const options = {
    model,
    messages: joinResults(messages.flatMap((message, at) => state?.answers?.[at] ?? messagesOf(message, context))),
    allowSystemInMessages: true,
    maxRetries: 0,
    experimental_download: refuseDownloads,
  };
  if (assistantPrefill) {
    if (wire !== "anthropic") throw new Unsupported("a prefill on this wire");
    options.messages.push({ role: "assistant", content: assistantPrefill });
  }
  if (tools?.length) options.tools = Object.fromEntries(tools.map((tool) => [tool.name, toolOf(ai, tool)]));
  if (toolChoice) options.toolChoice = toolChoice.name ? { type: "tool", toolName: toolChoice.name } : toolChoice;
  if (responseFormat) options[major < 6 ? "experimental_output" : "output"] = outputOf(ai, responseFormat);

  const names = major < 7 ? SETTINGS : { ...SETTINGS, effort: "reasoning" };
  const known = PROVIDER_OPTIONS[provider] ?? {};
  const strict = known.strict && responseFormat?.strict;
  // On Responses, OpenAI's package drops the effort for a model name that it does not know. Its docs give this option.
  const forceReasoning = known.forceReasoning && reasoning && wire !== "openai-chat" ? true : undefined;
  for (const [name, value] of Object.entries({ ...settings, ...reasoning, strict, forceReasoning })) {
    if (value == null) continue;
    if (name in names) options[names[name]] = value;
    else if (name in known)
      options.providerOptions = { [provider]: { ...options.providerOptions?.[provider], ...known[name](value) } };
    else if (name !== "summary" || value !== "auto") throw new Unsupported(`\`${name}\` to this provider`);
  }
  return options;
}

/** The SDK downloads a file if the provider takes no URL for it, and no request may leave the machine. */
function refuseDownloads(files) {
  if (files.some((file) => !file.isUrlSupportedByModel)) throw new Unsupported("a remote file without downloading it");
  return files.map(() => null);
}

function toolOf(ai, { description, parameters, namespace, strict }) {
  if (namespace) throw new Unsupported("a tool's namespace");
  // The contract's absent schema means a tool with no arguments, which the SDK's docs write as `z.object({})`.
  const schema = Object.keys(parameters ?? {}).length ? parameters : { type: "object", properties: {} };
  return { description, inputSchema: ai.jsonSchema(schema), strict };
}

function outputOf(ai, { schema, name }) {
  if (schema) return ai.Output.object({ schema: ai.jsonSchema(schema), name });
  if (!ai.Output.json) throw new Unsupported("JSON output with no schema");
  return ai.Output.json();
}

function messagesOf({ role, content, name }, context) {
  if (name) throw new Unsupported("a speaker's name");
  const isText = typeof content === "string";
  if (role === "system" || role === "developer") {
    return (isText ? [content] : content.map((part) => part.text)).map((text) => ({ role: "system", content: text }));
  }
  return { role, content: isText ? content : content.flatMap((part) => partOf(part, context)) };
}

/** The SDK keeps the results of one step in one message, where the contract may have a message for each. */
function joinResults(messages) {
  const joined = [];
  for (const message of messages) {
    if (message.role === "tool" && joined.at(-1)?.role === "tool") joined.at(-1).content.push(...message.content);
    else joined.push(message);
  }
  return joined;
}

function partOf(part, context) {
  const { wire, provider, messages } = context;
  if (part.namespace) throw new Unsupported("a tool's namespace");
  const metadata = Object.entries({
    [SIGNATURES[wire]]: SIGNATURES[wire] && part.signature,
    redactedData: part.redacted,
    phase: part.phase,
    imageDetail: PROVIDER_OPTIONS[provider] === OPENAI && part.detail,
  }).filter(([, value]) => value);
  const providerOptions = metadata.length ? { [provider]: Object.fromEntries(metadata) } : undefined;
  switch (part.type) {
    case "text":
      return { type: "text", text: part.text, providerOptions };
    case "thinking":
      return { type: "reasoning", text: part.text ?? "", providerOptions };
    case "image": {
      const { data, mediaType } = fileOf(part);
      return { type: "image", image: data, mediaType, providerOptions };
    }
    case "tool_call":
      return {
        type: "tool-call",
        toolCallId: part.id,
        toolName: part.name,
        input: part.arguments ?? {},
        providerOptions,
      };
    case "tool_result": {
      const call = messages
        .flatMap(({ content }) => content)
        .find(({ type, id }) => type === "tool_call" && id === part.id);
      const toolName = part.name ?? call?.name;
      if (!toolName) throw new Unsupported("a result without its tool's name");
      return { type: "tool-result", toolCallId: part.id, toolName, output: resultOf(part, context) };
    }
    default:
      // The contract returns a provider's block to its own wire alone.
      if (part.type === "provider_block" && part.wire !== wire) return [];
      throw new Unsupported(`a \`${part.type}\` part`);
  }
}

function fileOf({ url }) {
  const [, mediaType, data] = url.match(/^data:([^;,]+)[^,]*;base64,(.*)$/s) ?? [];
  return data === undefined ? { data: new URL(url) } : { data, mediaType };
}

function resultOf({ content, isError }, { major }) {
  if (typeof content === "string") return { type: isError ? "error-text" : "text", value: content };
  if (isError) {
    if (content.some((part) => part.type !== "text")) throw new Unsupported("a failed result that holds a file");
    return { type: "error-text", value: content.map((part) => part.text).join("\n") };
  }
  const value = content.map((part) => {
    if (part.type === "text") return { type: "text", text: part.text };
    const { data, mediaType } = fileOf(part);
    if (major >= 7) {
      return {
        type: "file",
        mediaType: mediaType ?? "image",
        data: mediaType ? { type: "data", data } : { type: "url", url: data },
      };
    }
    if (mediaType) return { type: major < 6 ? "media" : "image-data", data, mediaType };
    if (major < 6) throw new Unsupported("a remote file in a result");
    return { type: "image-url", url: part.url };
  });
  return { type: "content", value };
}
