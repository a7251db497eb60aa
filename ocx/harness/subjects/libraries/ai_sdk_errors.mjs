// The driver's own errors, and the contract's code for each error of the SDK.

/** Something that the user must put right before a run. Its message says what to do. */
export class SetupError extends Error {}

/** A request that the SDK has no way to say. */
export class Unsupported extends Error {
  name = "Unsupported";

  constructor(what) {
    super(`The AI SDK has no way to say ${what}.`);
  }
}

/** A call for a wire that `hello` did not list. */
export class UnknownWire extends Error {
  name = "UnknownWire";

  constructor(wire) {
    super(`This provider does not speak ${wire}.`);
  }
}

/** A failure that the SDK reports as a finish reason. */
export class FailedFinish extends Error {
  constructor(reason) {
    super(`The finish reason is ${reason}.`);
    this.name = reason === "interrupted" ? "Interrupted" : "FailedFinish";
  }
}

const BY_NAME = {
  Unsupported: "UNSUPPORTED",
  UnknownWire: "PROVIDER_NOT_FOUND",
  AI_UnsupportedFunctionalityError: "UNSUPPORTED",
  AI_InvalidPromptError: "UNSUPPORTED",
  AI_InvalidArgumentError: "UNSUPPORTED",
  AI_MissingToolResultsError: "UNSUPPORTED",
  AI_LoadAPIKeyError: "CONFIG_INVALID",
  Interrupted: "STREAM_TRUNCATED",
  TimeoutError: "TIMEOUT",
};
const BY_STATUS = {
  401: "UNAUTHORIZED",
  402: "QUOTA_EXCEEDED",
  403: "UNAUTHORIZED",
  404: "MODEL_NOT_FOUND",
  408: "TIMEOUT",
  429: "RATE_LIMITED",
};
// The SDK has no codes of its own, and passes on those of the provider.
const BY_PROVIDER_CODE = {
  insufficient_quota: "QUOTA_EXCEEDED",
  billing_error: "QUOTA_EXCEEDED",
  rate_limit_exceeded: "RATE_LIMITED",
  rate_limit_error: "RATE_LIMITED",
  context_length_exceeded: "CONTEXT_LENGTH_EXCEEDED",
  model_not_found: "MODEL_NOT_FOUND",
};
const TRANSIENT = ["RATE_LIMITED", "SERVER_ERROR", "TIMEOUT", "CONNECTION_FAILED", "STREAM_TRUNCATED"];

/** The `error` event for whatever was thrown. Its message is the SDK's own, unchanged. */
export function failureOf(thrown, signal) {
  const error = Object(thrown);
  const code = signal?.aborted ? "CANCELLED" : codeOf(error);
  const message = typeof error.message === "string" ? error.message : JSON.stringify(thrown);
  const status = Number.isInteger(error.statusCode) ? error.statusCode : undefined;
  const retryable = TRANSIENT.includes(code);
  return { type: "error", code, message: message || String(thrown), retryable, params: { status } };
}

function codeOf(error) {
  const chain = [];
  for (let each = error; each && !chain.includes(each); each = each.cause) chain.push(each);
  const lookUp = (table, keys) => table[keys.find((key) => typeof key === "string" && Object.hasOwn(table, key))];
  const words = [error, error.error, error.data, error.data?.error].flatMap((each) => [each?.code, each?.type]);
  const known =
    lookUp(
      BY_NAME,
      chain.map((each) => each.name),
    ) ?? lookUp(BY_PROVIDER_CODE, words);
  if (known) return known;
  const status = error.statusCode;
  if (status >= 400) return BY_STATUS[status] ?? (status < 500 ? "INVALID_REQUEST" : "SERVER_ERROR");
  if (chain.some(({ code }) => typeof code === "string" && /^(UND_ERR|ECONN|EPIPE)/.test(code)))
    return "CONNECTION_FAILED";
  const fromProvider = !(error instanceof Error) || ["FailedFinish", "AI_StreamProviderError"].includes(error.name);
  return fromProvider ? "SERVER_ERROR" : "PROTOCOL_ERROR";
}
