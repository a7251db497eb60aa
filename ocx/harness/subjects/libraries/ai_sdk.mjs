// Any provider of Vercel's AI SDK as a subject: `node ai_sdk.mjs SPEC_JSON`, run in the user's project.
//
// The driver translates, and nothing more. It keeps the SDK's defaults apart from retries, and checks, mends and
// redacts nothing on its behalf. This file speaks the subject protocol; each `ai_sdk_*.mjs` has one other job.

import { Console } from "node:console";
import { runTurn } from "./ai_sdk_answer.mjs";
import { failureOf, SetupError, Unsupported } from "./ai_sdk_errors.mjs";
import { isolate } from "./ai_sdk_isolation.mjs";
import { loadProject } from "./ai_sdk_project.mjs";
import { optionsOf } from "./ai_sdk_request.mjs";
import { findWires } from "./ai_sdk_wires.mjs";

const FEATURES = ["tools", "toolHistory", "toolChoice", "reasoning", "vision", "structuredOutput", "settings"];
// None of the SDK's timeouts is one of ours. `firstChunkMs` runs on past the headers, `chunkMs` ignores keep-alives
// and starts only after the first output, and `totalMs` spans the whole call.
const LACKS = ["listModels", "validateConfig", "timeouts.connect", "timeouts.idle", "timeouts.read"];

/** Writes one reply. The protocol has no way to say half a surrogate pair. */
function write(reply) {
  const line = JSON.stringify(reply, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  process.stdout.write(`${line}\n`);
}

/** Answers commands until stdin closes. `wires` maps a wire's name to the function that makes its models. */
function serve(project, wires) {
  const running = new Map();
  const { name, version } = project;
  const features = wires.has("anthropic") ? [...FEATURES, "assistantPrefill"] : FEATURES;
  const hello = { protocol: 1, name, version, providers: [...wires.keys()], features, lacks: LACKS };

  async function generate({ config, request }, signal, emit) {
    if (!wires.has(config.adapter)) {
      return { type: "error", code: "PROVIDER_NOT_FOUND", message: `${name} lacks that wire.`, retryable: false };
    }
    const model = await wires.get(config.adapter)(config, request.model);
    return runTurn(project.ai, request, optionsOf(project, config.adapter, model, request), signal, emit);
  }

  async function answer({ id, op, ...call }) {
    if (op === "hello") return write({ id, result: hello });
    if (op === "cancel") return running.get(id)?.abort();
    if (op !== "generate") return write({ id, error: failureOf(new Unsupported(`\`${op}\``)) });
    const { signal } = running.set(id, new AbortController()).get(id);
    const emit = (event) => write({ id, event });
    emit(await generate(call, signal, emit).catch((error) => failureOf(error, signal)));
    write({ id, end: true });
    running.delete(id);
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
