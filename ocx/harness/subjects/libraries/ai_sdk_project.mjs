// Loads `ai` and the provider's factory as a file in the working folder would, or says what the user must do.

import { existsSync, readFileSync, statSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { SetupError } from "./ai_sdk_errors.mjs";

const OLDEST_NODE = 20;
const OLDEST_AI = 5;

/** The `ai` module and its major version, the factory, and the name and version for the report. */
export async function loadProject({ package: name, factory }) {
  requireNode("The AI SDK driver", OLDEST_NODE);
  const isPath = /^[./]/.test(name);
  const packages = isPath ? ["ai"] : ["ai", name.match(/^(@[^/]*\/)?[^/]*/)[0]];
  const missing = packages.filter((each) => !installed(each));
  if (missing.length) {
    throw new SetupError(
      `${process.cwd()} has no ${missing.join(" and no ")}. ` +
        `Run ocx in your Node project, or run \`npm install ${missing.join(" ")}\` here.`,
    );
  }
  const [core, own = isPath ? manifestIn(name) : undefined] = packages.map(installed);
  for (const each of [core, own]) requireNode(`${each?.name} ${each?.version}`, each?.engines?.node?.match(/\d+/)?.[0]);
  const major = parseInt(core.version);
  if (major < OLDEST_AI) {
    throw new SetupError(
      `ocx needs ai ${OLDEST_AI} or later, and this is ${core.version}. Run \`npm install ai@latest\`.`,
    );
  }
  const ai = await load("ai", () => importFrom(".", "ai"));
  const exported = await load(name, () => (isPath ? importPath(name) : importFrom(".", name)));
  const version = `${own?.version ?? ""} (ai ${core.version})`.trim();
  return { ai, major, name, version, factory: factoryIn(exported, name, factory) };
}

function requireNode(who, major) {
  if (parseInt(process.versions.node) < major) {
    throw new SetupError(
      `${who} needs Node ${major} or later, and this is ${process.version}. Put a newer \`node\` first on PATH.`,
    );
  }
}

function manifestIn(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}

function installed(name) {
  const folders = createRequire(resolve("index.js")).resolve.paths(name) ?? [];
  return folders.map((folder) => manifestIn(join(folder, name))).find(Boolean);
}

/** `import()` resolves from the module that calls it, so a one-line module is compiled as if it lay in `folder`. */
function importFrom(folder, specifier) {
  const importer = new Module("importer");
  importer._compile("module.exports = (specifier) => import(specifier);", resolve(folder, "importer.cjs"));
  return importer.exports(specifier);
}

function importPath(path) {
  if (!existsSync(path)) throw new SetupError(`${resolve(path)} does not exist. Give a file, or a package's folder.`);
  const manifest = statSync(path).isDirectory() && manifestIn(path);
  if (manifest?.exports) return importFrom(path, manifest.name);
  return import(pathToFileURL(createRequire(import.meta.url).resolve(resolve(path))));
}

async function load(name, importIt) {
  try {
    return await importIt();
  } catch (error) {
    if (error instanceof SetupError) throw error;
    const absent = String(error.message).match(/^Cannot find (?:package|module) '((@[^/']+\/)?\w[^/']*)/)?.[1];
    const advice = absent ? `Run \`npm install ${absent}\`.` : "Build or repair it, so that `node` can import it.";
    throw new SetupError(`${name} does not load: ${String(error).split("\n")[0]}\n${advice}`);
  }
}

function factoryIn(exported, name, wanted) {
  // Node cannot list the exports of every CommonJS module, and then has them under `default` alone.
  const all = { ...exported.default, ...exported };
  const isFactory = (key) => typeof all[key] === "function" && !all[key].languageModel;
  if (isFactory(wanted)) return all[wanted];
  const functions = Object.keys(all).filter(isFactory);
  const likely = functions.filter((key) => key.startsWith("create"));
  const listed = (likely.length ? likely : functions).join(", ");
  const problem = all[wanted]?.languageModel
    ? `${wanted} is a ready-made provider, which cannot be given an address.`
    : `${name} exports no function ${wanted}.`;
  throw new SetupError(
    `${problem} ${listed ? `Name one of its factories: ${listed}.` : "Name a package that exports a factory."}`,
  );
}
