// Node runs this at start-up, since ocx names it in NODE_OPTIONS. Its fetch and its http read no proxy variable.
// A connection to a caught host goes to ocx's port, which learns the host from the handshake and the request.
// `catches` says the same as `Hosts.catches` in ../sockets.py.
"use strict";
const net = require("node:net");
const os = require("node:os");
const tls = require("node:tls");

const { port: ours, localPorts, ignored } = JSON.parse(process.env.OCX_INTERCEPT ?? "{}");

function isLocal(host) {
  return /^(localhost|.*\.localhost|(::ffff:)?127(\.\d+){3}|::1?|0\.0\.0\.0)$/.test(host) || host === os.hostname().toLowerCase();
}

function catches(options) {
  if (!ours || !options?.port || options.path || options.socket) return false;
  const host = String(options.host || "localhost").toLowerCase().replace(/\.$/, "");
  const port = Number(options.port);
  const names = (isLocal(host) ? [host, "localhost", "127.0.0.1"] : [host]).flatMap((name) => [name, `${name}:${port}`]);
  const patterns = ignored.map((each) => new RegExp(`^${each.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`));
  if (patterns.some((pattern) => names.some((name) => pattern.test(name)))) return false;
  return !isLocal(host) || (port !== ours && (localPorts.includes(port) || localPorts.includes(0)));
}

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...given) {
  // net.connect passes on the arguments that it has read, as one array.
  const [first, ...rest] = Array.isArray(given[0]) ? given[0] : given;
  const options = typeof first === "object" ? first : { port: Number(first), host: rest.find((each) => typeof each === "string") };
  if (!catches(options)) return connect.apply(this, given);
  const diverted = { ...options, host: "127.0.0.1", port: ours, family: 4, localAddress: undefined };
  return connect.call(this, diverted, ...rest.filter((each) => typeof each === "function"));
};

const connectSecurely = tls.connect;
tls.connect = function (first, ...rest) {
  if (typeof first !== "object" || first.servername || !catches(first)) return connectSecurely.call(this, first, ...rest);
  // ocx makes its certificate for the name in the handshake, and that cannot be an address.
  const servername = net.isIP(first.host) ? "address.ocx.invalid" : first.host || "localhost";
  return connectSecurely.call(this, { ...first, servername }, ...rest);
};
