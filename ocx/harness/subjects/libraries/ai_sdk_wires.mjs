// Finds the wires that a provider speaks, and how to point it at a case's address.
//
// Packages differ in the method that gives a wire's model, and in what they append to `baseURL`. No table of packages
// is kept: each combination sends one plain turn to a server in this process, until one arrives as the wire demands.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SetupError } from "./ai_sdk_errors.mjs";
import { network } from "./ai_sdk_isolation.mjs";
import { MEDIA } from "./ai_sdk_media.mjs";

const MODEL = "ocx-model";
const KEY = "ocx-probe-key";
const PROBE_MS = 40_000;
const BEARER = ["authorization", "Bearer {key}"];
// Cohere's own wire is also at `/chat`, so a provider speaks Ollama's only if it can read this answer too.
const OLLAMA_ANSWER = [false, true]
  .map((done) => ({
    model: MODEL,
    created_at: "2025-01-01T00:00:00Z",
    message: { role: "assistant", content: "Hi" },
    done,
  }))
  .map((line) => `${JSON.stringify(line)}\n`)
  .join("");
// `base` is the path of a case's `baseUrl`, and `path` is where a turn must go. `methods` are tried before the usual ones.
const WIRES = {
  "openai-chat": {
    base: "/v1",
    path: "/v1/chat/completions",
    key: BEARER,
    methods: ["chat", "chatModel"],
    media: MEDIA,
  },
  "openai-responses": { base: "/v1", path: "/v1/responses", key: BEARER, methods: ["responses"] },
  "azure-openai": {
    base: "/openai/v1",
    path: "/openai/v1/responses",
    key: ["api-key", "{key}"],
    methods: ["responses"],
  },
  anthropic: { base: "", path: "/v1/messages", key: ["x-api-key", "{key}"], methods: ["messages"] },
  google: {
    base: "",
    path: `/v1beta/models/${MODEL}:streamGenerateContent`,
    key: ["x-goog-api-key", "{key}"],
    methods: [],
  },
  "ollama-native": { base: "", path: "/api/chat", key: BEARER, methods: ["chat"], answer: OLLAMA_ANSWER },
};

/** For each wire and command, gives a function from a case's config and a model's name to the SDK's model. */
export async function findWires(project, spec) {
  const asked = spec.providers ?? [];
  const unknown = asked.find((name) => !Object.hasOwn(WIRES, name));
  if (unknown) {
    throw new SetupError(
      `The AI SDK driver does not know ${unknown}. Give --provider one of ${Object.keys(WIRES).join(", ")}.`,
    );
  }
  const results = await withProbe(async (probe) => {
    const byWire = new Map();
    for (const [name, wire] of Object.entries(WIRES)) byWire.set(name, await search(project, spec, wire, probe));
    return byWire;
  });
  const spoken = [...results.keys()].filter((name) => results.get(name).makers);
  const missed = asked.length
    ? asked.filter((name) => !spoken.includes(name))
    : spoken.length
      ? []
      : [...results.keys()];
  if (missed.length) throw new SetupError(explain(spec, missed, spoken, results));
  return new Map((asked.length ? asked : spoken).map((name) => [name, results.get(name).makers]));
}

/** Gives the `makers` of models that work, or else what came of each attempt. */
async function search(project, spec, wire, probe) {
  const folders = wire.path.split("/").slice(0, -1);
  const roots = new Set([wire.base, ...folders.map((_, index) => folders.slice(0, index + 1).join("/"))]);
  const [header, value] = wire.key;
  const attempts = [];
  for (const method of [...wire.methods, "languageModel"]) {
    for (const root of roots) {
      const makerOf = (name) => modelMaker(project.factory, spec.arguments, name, wire.base, root);
      const attempt = await probe(makerOf(method), wire, (common) => plainTurn(project.ai, common));
      attempt.spoken = attempt.path === wire.path && (!wire.answer || attempt.result);
      if (attempt.spoken && attempt.headers[header] === fill(value, { key: KEY })) {
        const makers = { generate: makerOf(method) };
        for (const [op, media] of Object.entries(wire.media ?? {})) {
          const { path, body } = await probe(makerOf(media.method), wire, (common) =>
            media.run(project.ai, common, media.sample),
          );
          if (path === media.path && body.includes(media.mark)) makers[op] = makerOf(media.method);
        }
        return { makers };
      }
      attempts.push(attempt);
      if (!attempt.path || !attempt.path.endsWith(wire.path.slice(wire.path.lastIndexOf("/")))) break;
    }
  }
  return { attempts };
}

/** `root` takes the place of `base` at the end of a case's URL. */
function modelMaker(factory, extra, method, base, root) {
  return async ({ baseUrl: url, apiKey: key }, model) => {
    const baseURL = root === base ? url : url.replace(new RegExp(`(?:${base})?(/*)$`), `${root}$1`);
    const settings = { baseURL, apiKey: key, ...fill(extra, { url, key, model }) };
    const provider = await factory(Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)));
    if (provider?.doStream) return provider;
    if (typeof provider?.[method] === "function") return provider[method](model);
    if (typeof provider === "function") return provider(model);
    throw new TypeError("the factory returned neither a provider nor a language model");
  };
}

function fill(value, words) {
  if (typeof value === "string") return value.replace(/\{(url|key|model)\}/g, (_, name) => words[name]);
  if (Array.isArray(value)) return value.map((each) => fill(each, words));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, fill(each, words)]));
}

/** Whether any text came back. */
async function plainTurn(ai, common) {
  // The SDK sends a model that is given by name to Vercel's gateway.
  if (!common.model?.doStream) throw new TypeError("the provider returned no language model");
  for await (const part of ai.streamText({ ...common, prompt: "Hello", onError() {} }).fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") return true;
  }
  return false;
}

/** Gives `use` a function that makes one call, and tells what arrived, what was refused, or what was thrown. */
async function withProbe(use) {
  let arrived, current;
  const server = createServer(async (request, response) => {
    arrived = { path: request.url.split("?")[0], headers: request.headers, body: await text(request).catch(() => "") };
    if (current.answer && arrived.path === current.path) response.end(current.answer);
    else
      response.writeHead(400, { "content-type": "application/json" }).end('{"error":{"message":"This is a probe."}}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const abortSignal = AbortSignal.timeout(PROBE_MS);
  network.onlyPort = port;
  globalThis.AI_SDK_LOG_WARNINGS = false;
  try {
    return await use(async (makeModel, wire, call) => {
      arrived = network.refused = undefined;
      current = wire;
      let result, error;
      try {
        const model = await makeModel({ baseUrl: `http://127.0.0.1:${port}${wire.base}`, apiKey: KEY }, MODEL);
        result = await call({ model, abortSignal, maxRetries: 0 });
      } catch (thrown) {
        error = thrown;
      }
      return { ...arrived, refused: network.refused, result, error };
    });
  } finally {
    network.onlyPort = undefined;
    delete globalThis.AI_SDK_LOG_WARNINGS;
    server.close().closeAllConnections();
  }
}

/** Describes the attempt that came nearest, and the option that would help. */
function explain({ factory }, missed, spoken, results) {
  const attempts = missed.flatMap((name) => results.get(name).attempts.map((each) => ({ ...each, name })));
  const lead = `A plain turn through ${factory} does not arrive as ${missed.length > 1 ? "any wire that ocx knows" : missed[0]}`;
  const instead = spoken.length ? ` It speaks ${spoken.join(" and ")}: give that as --provider.` : "";
  const keyless = attempts.find((each) => each.spoken);
  if (keyless) {
    const [header, value] = WIRES[keyless.name].key;
    return (
      `${lead}: it reaches ${keyless.path} without the key in \`${header}\`.${instead} If the factory has another ` +
      `setting for the key, give --library-arg 'NAME={key}' or --library-arg 'headers={"${header}": "${value}"}'.`
    );
  }
  const astray = attempts.find(({ path }) => path);
  if (astray) {
    const wanted = missed.length > 1 ? "" : `, and ${astray.name} is at ${WIRES[astray.name].path}`;
    const advice =
      " If a setting of the factory changes that path, give --library-arg NAME=VALUE, where {url} is the base URL." +
      " A package with a wire of its own needs a subject and cassettes of its own.";
    return `${lead}: it goes to ${astray.path}${wanted}.${instead || advice}`;
  }
  const refused = attempts.find((each) => each.refused)?.refused;
  if (refused) {
    return (
      `${lead}: it tries to reach ${refused}, which ocx does not allow. ` +
      "If the factory's setting for the address is not `baseURL`, give --library-arg 'NAME={url}'."
    );
  }
  const { error } = attempts[0];
  const remedy =
    error?.name === "AI_UnsupportedModelVersionError"
      ? "Install versions of `ai` and of the provider that belong together."
      : "ocx passes `baseURL` and `apiKey`. Add a setting with --library-arg NAME=VALUE, where {url}, {key} and " +
        "{model} stand for the case's own, or drop one with --library-arg NAME=null.";
  return `${lead}: ${error ?? "it sends no request"}\n${remedy}`;
}
