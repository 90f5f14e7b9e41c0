import { maxPageSize, maxResponseBytes } from "@muster/api/server";

/** docs/grpc.md states these. */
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
} as const;
