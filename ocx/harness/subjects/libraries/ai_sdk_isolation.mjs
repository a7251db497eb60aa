// Keeps a provider package away from the user's keys and from the network.
//
// The check is on sockets, so it holds for `fetch`, its redirects and `node:http` alike, and comes before any DNS
// look-up. It guards against a package's defaults. It is no sandbox for hostile code.

import { Socket } from "node:net";
import { devNull } from "node:os";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1)$/;

/** While `onlyPort` is set, the rest of loopback is refused too. `refused` is the last address that was refused. */
export const network = { onlyPort: undefined, refused: undefined };

/** Empties the environment, hides the home folder, and refuses connections to any host but loopback. */
export function isolate() {
  for (const name of Object.keys(process.env)) {
    if (!/^(PATH|NODE_ENV|TMPDIR|SYSTEMROOT)$/i.test(name)) delete process.env[name];
  }
  process.env.HOME = devNull;

  const connect = Socket.prototype.connect;
  Socket.prototype.connect = function (...given) {
    const [first, second] = given.flat();
    const target = typeof first === "object" ? first : { port: first, host: typeof second === "string" && second };
    const [host, port] = [target.host || "localhost", Number(target.port)];
    if (!target.path && LOOPBACK.test(host) && port === (network.onlyPort ?? port)) return connect.apply(this, given);
    network.refused = target.path || `${host}:${port}`;
    const error = new Error(`ocx allows no connection to ${network.refused}`);
    this.connecting = true;
    process.nextTick(() => this.destroy(Object.assign(error, { code: "ECONNREFUSED" })));
    return this;
  };
}
