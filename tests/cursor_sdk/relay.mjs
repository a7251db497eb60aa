// One loopback address for the SDK, which reads its backend's URL once, while each case has a server of its own.
//
// The calls of a run go to the server of the case whose key they carry, byte for byte, and a broken stream breaks
// here too. The SDK's side calls get stubs.
import { once } from "node:events";
import http from "node:http";
import http2 from "node:http2";
import net from "node:net";

const OF_A_RUN = /\/(Run|RunSSE|BidiAppend)$/;
const HOP_HEADERS = /^(:.*|host|connection|keep-alive|transfer-encoding)$/;
// GetServerConfigResponse with field 7, `http2_config`, set to "off" or "on". Only this gives HTTP/2 without TLS.
const SERVER_CONFIG = { 1.1: Buffer.of(0x38, 1), 2: Buffer.of(0x38, 2) };

/** The base URL of each key's case, and the model that it asks for. */
export const cases = new Map();

const endToEnd = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.test(name)));

function stub(path, key, version) {
  const json = (value) => ["application/json", JSON.stringify(value)];
  if (path === "/auth/exchange_user_api_key") return json({ accessToken: key });
  if (path === "/v1/models") return json({ items: [{ id: cases.get(key)?.model, displayName: "A model" }] });
  return ["application/proto", path.endsWith("/GetServerConfig") ? SERVER_CONFIG[version] : ""];
}

function overHttp1(request, response, baseUrl) {
  const options = { method: request.method, headers: endToEnd(request.headers), agent: false };
  const upstream = http.request(baseUrl + request.url, options, (answer) => {
    response.writeHead(answer.statusCode, endToEnd(answer.headers)).flushHeaders();
    answer.on("error", () => response.socket?.end()).pipe(response);
  });
  request.pipe(upstream.on("error", () => response.socket?.end()));
  response.on("close", () => upstream.destroy());
}

function overHttp2(request, response, baseUrl) {
  const session = http2.connect(baseUrl).on("error", () => {});
  const upstream = session.request({ ...endToEnd(request.headers), ":method": request.method, ":path": request.url });
  upstream.on("response", (headers) => response.writeHead(headers[":status"], endToEnd(headers)));
  upstream.on("trailers", (trailers) => response.addTrailers(endToEnd(trailers)));
  upstream.on("data", (data) => response.write(data));
  upstream.on("end", () => upstream.rstCode || response.end());
  upstream.on("error", () => {});
  upstream.on("close", () => response.writableEnded || response.write("", () => request.stream.close(upstream.rstCode)));
  request.pipe(upstream);
  request.stream.on("close", () => session.destroy());
}

/** Starts the relay and gives its URL. `version` is the HTTP version, "1.1" or "2", that the SDK is told to use. */
export async function startRelay(version) {
  const serve = (forward) => (request, response) => {
    const key = request.headers.authorization?.replace("Bearer ", "");
    if (OF_A_RUN.test(request.url)) {
      if (!request.httpVersion.startsWith(version)) return response.writeHead(505).end();
      return forward(request, response, cases.get(key).baseUrl);
    }
    const [type, body] = stub(request.url, key, version);
    request.resume();
    response.writeHead(200, { "content-type": type }).end(body);
  };
  const plain = http.createServer(serve(overHttp1));
  const multiplexed = http2.createServer(serve(overHttp2));
  const server = net.createServer({ noDelay: true }, (socket) => {
    socket.on("error", () => {}).once("readable", () => {
      const start = socket.read() ?? Buffer.alloc(0);
      socket.unshift(start);
      (start.toString("latin1", 0, 4) === "PRI " ? multiplexed : plain).emit("connection", socket);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
