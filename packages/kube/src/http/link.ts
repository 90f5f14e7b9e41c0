import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";

/** A client certificate and its key, as PEM. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

export interface HttpRequest {
  readonly method: string;
  readonly path: string;
  readonly headers: OutgoingHttpHeaders;
  readonly body?: string;
  /** A watch. It is interrupted, not awaited, when its connection is retired. */
  readonly endless?: boolean;
  /** Called when nothing but sending is left to do. If it throws, nothing is sent. */
  readonly beforeSending?: () => void;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Resolves at the end of the body. It must be called, or the request aborted. */
  readonly read: (take: TakeChunk) => Promise<void>;
}

/** While a promise that it gives is pending, the server is held back. What it throws ends the reading. */
export type TakeChunk = (chunk: Buffer) => Promise<void> | undefined;

/** One HTTP/2 connection, or a pool of HTTP/1.1 connections. */
export interface Link {
  hasRoom(): boolean;
  send(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse>;
  /** Takes no more requests, and goes when those under way are done. */
  retire(): void;
  destroy(): void;
}
