// Any provider of Vercel's AI SDK as a subject: `node ai_sdk.mjs SPEC_JSON`, run in the user's project.
//
// The driver translates, and nothing more. It keeps the SDK's defaults apart from retries, and checks, mends and
// redacts nothing on its behalf. This file speaks the subject protocol; each `ai_sdk_*.mjs` has one other job.

import { Console } from "node:console";
import { runTurn } from "./ai_sdk_answer.mjs";
import { failureOf, SetupError, UnknownWire, Unsupported } from "./ai_sdk_errors.mjs";
import { isolate } from "./ai_sdk_isolation.mjs";
import { MEDIA } from "./ai_sdk_media.mjs";
import { loadProject } from "./ai_sdk_project.mjs";
import { optionsOf } from "./ai_sdk_request.mjs";
import { findWires } from "./ai_sdk_wires.mjs";

const FEATURES = ["tools", "toolHistory", "toolChoice", "reasoning", "vision", "structuredOutput", "settings"];
// None of the SDK's timeouts is one of ours. `firstChunkMs` runs on past the headers, `chunkMs` ignores keep-alives
// and starts only after the first output, and `totalMs` spans the whole call.
const LACKS = ["listModels", "validateConfig", "timeouts.connect", "timeouts.idle", "timeouts.read"];
const STREAMING = ["generate", "speech", "image"];

/** Writes one reply. The protocol has no way to say half a surrogate pair. */
function write(reply) {
  const line = JSON.stringify(reply, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  process.stdout.write(`${line}\n`);
}

/** Answers commands until stdin closes. `wires` holds, for each wire and command, the function that makes its model. */
function serve(project, wires) {
  const running = new Map();
  const { ai, name, version } = project;
  const media = Object.keys(wires.get("openai-chat") ?? {}).flatMap((op) => MEDIA[op]?.feature ?? []);
  const features = [...FEATURES, ...media, ...(wires.has("anthropic") ? ["assistantPrefill"] : [])];
  const hello = { protocol: 1, name, version, providers: [...wires.keys()], features, lacks: LACKS };

  async function run({ op, config, request }, abortSignal, emit) {
    if (!wires.has(config.adapter)) throw new UnknownWire(config.adapter);
    const makeModel = wires.get(config.adapter)[op];
    if (!makeModel) throw new Unsupported(`\`${op}\` on this wire`);
    const model = await makeModel(config, request.model);
    if (op !== "generate") return MEDIA[op].run(ai, { model, abortSignal, maxRetries: 0 }, request, emit);
    return runTurn(ai, request, optionsOf(project, config.adapter, model, request), abortSignal, emit);
  }

  async function answer(command) {
    const { id, op } = command;
    if (op === "hello") return write({ id, result: hello });
    if (op === "cancel") return running.get(id)?.abort();
    const { signal } = running.set(id, new AbortController()).get(id);
    const emit = (event) => write({ id, event });
    const last = await run(command, signal, emit).catch((error) => failureOf(error, signal));
    running.delete(id);
    if (!STREAMING.includes(op)) return write(last.type === "error" ? { id, error: last } : { id, result: last });
    emit(last);
    write({ id, end: true });
  }

  // Lines end at LF alone, and `readline` knows other line ends.
  let rest = "";
  process.stdin.setEncoding("utf8").on("end", () => process.exit());
  process.stdin.on("data", (text) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop();
    for (const line of lines) answer(JSON.parse(line));
  });
}

try {
  const spec = JSON.parse(process.argv[2]);
  globalThis.console = new Console(process.stderr);
  isolate();
  const project = await loadProject(spec);
  serve(project, await findWires(project, spec));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  process.stderr.write(`${error.message}\n`, () => process.exit(1));
}
