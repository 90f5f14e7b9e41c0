import { STATUS_CODES } from "node:http";
import { messageOf } from "@muster/predicates";
import { fieldsOf, listOf, textOf } from "./text/json.js";
import { SourceError } from "./source.js";

export interface StatusCause {
  readonly reason: string;
  readonly message: string;
  readonly field: string;
}

/** The server answered, and the answer was no. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status. */
  readonly status: number;
  /** Such as `AlreadyExists`. Empty if the answer was not a Status, as from a proxy. */
  readonly reason: string;
  readonly causes: readonly StatusCause[];
  /** The object that the answer is about. A 404 without one means that the kind or version is not served. */
  readonly objectName: string;
  readonly retryAfterMs: number | undefined;

  /** `body` is a Status, if the server sent one; `retryAfter` is the header. */
  constructor(status: number, body?: unknown, retryAfter?: string) {
    const { message, reason, details } = fieldsOf(body);
    super(textOf(message) || (STATUS_CODES[status] ?? "unknown status"));
    const { name, causes, retryAfterSeconds } = fieldsOf(details);
    const seconds = Number(retryAfter ?? retryAfterSeconds);
    this.status = status;
    this.reason = textOf(reason);
    this.objectName = textOf(name);
    this.retryAfterMs = seconds >= 0 ? seconds * 1000 : undefined;
    this.causes = listOf(causes, fieldsOf).map((cause) => ({
      reason: textOf(cause.reason),
      message: textOf(cause.message),
      field: textOf(cause.field),
    }));
  }
}

/** A request was cut short after the server had been reached. Trying again at once may well work. */
export class InterruptedError extends SourceError {
  constructor(server: string, cause?: unknown) {
    const detail = cause === undefined ? "" : `: ${describe(cause)}`;
    super("unreachable", `the connection to ${server} was interrupted${detail}`, { cause });
  }
}

/** The server turned the request away unread, as when it crosses a GOAWAY. Even a write can be sent again. */
export class UnprocessedError extends InterruptedError {}

export function hasStatus(error: unknown, ...statuses: readonly number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

export function retryAfterOf(error: unknown): number {
  // An absurd value must not silence a cluster for good.
  return error instanceof ApiError ? Math.min(error.retryAfterMs ?? 0, 300_000) : 0;
}

export function noAnswer(server: string, ms: number): SourceError {
  return new SourceError("unreachable", `${server} did not answer within ${ms / 1000} s`);
}

export function notKubernetes(server: string): SourceError {
  return new SourceError("unreachable", `${server} does not answer like a Kubernetes API server`);
}

export function toSourceError(server: string, error: unknown): SourceError {
  if (error instanceof SourceError) return error;
  const options = { cause: error };
  if (!(error instanceof ApiError)) return new SourceError("unreachable", `${server}: ${describe(error)}`, options);
  const hint = server.startsWith("http:") ? "; credentials are sent only over https" : "";
  const message =
    error.status === 401
      ? `${server} did not accept the credentials (401 Unauthorized)${hint}`
      : `${server} answered ${error.status}: ${describe(error)}`;
  return new SourceError(error.status === 403 ? "forbidden" : "unreachable", message, options);
}

const systemErrors: Readonly<Record<string, string>> = {
  EACCES: "permission denied",
  EAI_AGAIN: "the host name could not be looked up",
  ECONNREFUSED: "connection refused",
  ECONNRESET: "connection reset",
  EHOSTUNREACH: "no route to host",
  EISDIR: "it is a directory",
  ENETUNREACH: "network unreachable",
  ENOENT: "no such file",
  ENOTFOUND: "no such host",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text",
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak TLS",
  ETIMEDOUT: "connection timed out",
};

export function codeOf(error: unknown): string {
  return textOf(fieldsOf(error).code);
}

/** One bounded line, without control characters. */
export function describe(error: unknown): string {
  const text = systemErrors[codeOf(error)] ?? messageOf(error);
  return text
    .slice(0, 600)
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}
