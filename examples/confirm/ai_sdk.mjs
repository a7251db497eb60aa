// One turn through the AI SDK alone. It reads a job of clients.py on stdin, and prints what its caller got.

import { json } from "node:stream/consumers";
import { generateText, jsonSchema, Output, streamText } from "ai";

const { wire, url, key: apiKey, request, history } = await json(process.stdin);
const { model: name, messages, stream = true, tools, toolChoice, maxTokens, stop, ...rest } = request;
const { reasoning, responseFormat, parallelToolCalls, serviceTier, promptCacheKey, ...settings } = rest;
const openai = { parallelToolCalls, serviceTier, promptCacheKey };
const seen = { text: "", reasoning: "", calls: [], history };
const PLAIN = ["temperature", "topP", "topK", "presencePenalty", "frequencyPenalty", "seed"];

async function modelOf() {
  if (wire === "anthropic") return (await import("@ai-sdk/anthropic")).createAnthropic({ apiKey, baseURL: `${url}/v1` })(name);
  if (wire === "google") return (await import("@ai-sdk/google")).createGoogle({ apiKey, baseURL: `${url}/v1beta` })(name);
  const provider = (await import("@ai-sdk/openai")).createOpenAI({ apiKey, baseURL: url });
  return wire === "openai-chat" ? provider.chat(name) : provider.responses(name);
}

function partOf(part) {
  const earlier = history.flatMap(({ content }) => content).find(({ toolCallId }) => toolCallId === part.id);
  const call = { toolCallId: part.id, toolName: part.name ?? earlier?.toolName ?? "tool" };
  if (part.type === "text") return { type: "text", text: part.text };
  if (part.type === "image") return { type: "image", image: part.url };
  if (part.type === "tool_call") return { type: "tool-call", ...call, input: part.arguments ?? {} };
  if (part.type === "tool_result" && typeof part.content === "string") {
    return { type: "tool-result", ...call, output: { type: part.isError ? "error-text" : "text", value: part.content } };
  }
  if (part.type === "tool_result") {
    const value = part.content.map(({ type, text, url }) => {
      const [, mediaType, data] = url?.match(/^data:(.*);base64,(.*)/) ?? [];
      return type === "text" ? { type, text } : { type: "image-data", mediaType, data };
    });
    return { type: "tool-result", ...call, output: { type: "content", value } };
  }
  seen.unsayable = part.type;
}

async function turn() {
  for (const { role, content } of messages) {
    const parts = typeof content === "string" ? content : content.map(partOf);
    history.push({ role: role === "developer" ? "system" : role, content: parts });
  }
  seen.unsayable ??= Object.keys(settings).find((setting) => !PLAIN.includes(setting));
  if (!wire.startsWith("openai")) seen.unsayable ??= Object.keys(openai).find((name) => openai[name] !== undefined);
  if (seen.unsayable) return;
  const declared = tools?.map(({ name, description, strict, parameters = { type: "object", properties: {} } }) => [
    name,
    { description, strict, inputSchema: jsonSchema(parameters), execute: async (input) => seen.calls.push([name, input]) },
  ]);
  const options = {
    ...settings,
    model: await modelOf(),
    messages: [...history],
    allowSystemInMessages: true,
    maxRetries: 0,
    // It drops the effort for a model that it does not know to reason.
    providerOptions: { openai: { ...openai, forceReasoning: reasoning && wire === "openai-responses" } },
    maxOutputTokens: maxTokens,
    stopSequences: stop,
    reasoning: reasoning?.effort,
    tools: declared && Object.fromEntries(declared),
    toolChoice: toolChoice?.name ? { type: "tool", toolName: toolChoice.name } : toolChoice,
    output: responseFormat && (responseFormat.schema ? Output.object({ schema: jsonSchema(responseFormat.schema) }) : Output.json()),
  };
  const onError = ({ error }) => (seen.error ??= `${error?.name}: ${error?.message}`);
  const result = stream ? streamText({ ...options, onError }) : await generateText(options);
  const [content, usage, response] = await Promise.all([result.content, result.usage, result.response]);
  for (const part of content) {
    if (part.type === "text" || part.type === "reasoning") seen[part.type] += part.text;
    if (part.type === "tool-error") onError(part);
  }
  seen.finish = await result.finishReason;
  if (seen.finish === "error") seen.error ??= "the finish reason is error";
  seen.usage = { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens };
  seen.raw = JSON.stringify(content);
  history.push(...response.messages.filter(({ role }) => role === "assistant"));
}

await turn().catch((error) => (seen.error ??= `${error.name}: ${error.message}`));
process.stdout.write(`${JSON.stringify(seen)}\n`, () => process.exit());
