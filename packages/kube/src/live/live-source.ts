import type { Address, Resource } from "@muster/predicates";
import type { Source } from "../source.js";

export interface ApiRequest {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly resource: Resource;
  /** Only GET and POST may go without a name. A POST goes to the collection, unless it is for a subresource. */
  readonly address?: Address;
  readonly subresource?: string;
  readonly query?: Readonly<Record<string, string | undefined>>;
  /** `application/json` by default. */
  readonly contentType?: string;
  /** Sent as JSON. If it is an object of the kind, its `apiVersion` decides the version of the request. */
  readonly body?: unknown;
  /** The last check, after any wait for discovery, credentials or a connection. If it throws, nothing is sent. */
  readonly beforeSending?: () => void;
}

export interface LiveSource extends Source {
  /**
   * Gives the parsed answer. A refusal is an `ApiError`, with status 404 also if the kind is not served. Getting no
   * answer is a `SourceError`, after which a write may or may not have happened. It is repeated only if it cannot have.
   */
  request(request: ApiRequest, signal: AbortSignal): Promise<unknown>;
}
