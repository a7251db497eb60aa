// Prints the protobuf messages of the installed SDK as JSON: {"agent.v1.Name": {"1": {name, type, ...}}}.
//
// The SDK does not export its message classes. Its bundler defines each module's exports as getters,
// so they are collected while it loads.
import { loadSdk } from "./sdk.mjs";

const getters = [];
const define = Object.defineProperty;
Object.defineProperty = (target, key, property) => {
  if (property.get && !property.configurable) getters.push(() => target[key]);
  return define(target, key, property);
};
loadSdk();
Object.defineProperty = define;

const messages = {};

function typeOf({ kind, T }) {
  if (kind === "scalar") return { scalar: T };
  if (kind === "enum") return { enum: Object.fromEntries(T.values.map((value) => [value.no, value.name])) };
  describe(T);
  return { message: T.typeName };
}

function describe(message) {
  if (message.typeName in messages) return;
  const fields = (messages[message.typeName] = {});
  for (const field of message.fields.list()) {
    const map = field.kind === "map";
    const type = map ? { key: field.K, ...typeOf(field.V) } : typeOf(field);
    fields[field.no] = { name: field.name, repeated: map || field.repeated, map, ...type };
  }
}

for (const exported of getters.map((get) => get())) {
  if (typeof exported?.fromBinary === "function" && exported.typeName) describe(exported);
}
process.stdout.write(JSON.stringify(messages), () => process.exit());
