import { maxPageSize, maxResponseBytes } from "@muster/api/server";

/** docs/grpc.md and docs/access.md state these. */
export const limits = {
  defaultPageSize: 500,
  maxPageSize,
  /** Under the 4 MiB that gRPC clients accept unless told otherwise. */
  pageBytes: 3 * 1024 * 1024,
  requestBytes: 256 * 1024,
  responseBytes: maxResponseBytes,
  streams: 4096,
  streamsPerConnection: 1024,
  /** Past this, HTTP/2 makes the client queue. Above the limit on streams, so that they cannot starve other calls. */
  callsPerConnection: 2048,
  connections: 8192,
  /** Browser tabs that follow the fleet. */
  pages: 256,
  /** Followed by all open watches together. */
  watchedObjects: 500_000,
  /** Of all connections together. */
  unreadBytes: 256 * 1024 * 1024,
  /** How long, and up to how many statuses in all, a listing is kept for its later pages. */
  listingMs: 5000,
  keptStatuses: 1_000_000,
  handshakeMs: 10_000,
  httpIdleMs: 120_000,
  /** These hold for TokenReviews and SubjectAccessReviews apart, so that bad tokens cannot crowd out the others. */
  cachedReviews: 100_000,
  reviewsInFlight: 32,
  queuedReviews: 8192,
  reviewsPerCall: 8,
  reviewMs: 10_000,
} as const;
