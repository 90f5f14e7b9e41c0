import { Metadata, status, type StatusObject } from "@grpc/grpc-js";
import { FleetError, type FleetErrorCode } from "../fleet/index.js";

const statusCodes: Readonly<Record<FleetErrorCode, status>> = {
  "invalid-argument": status.INVALID_ARGUMENT,
  "not-found": status.NOT_FOUND,
  // Not INVALID_ARGUMENT: the same request is fine while only one object fits.
  ambiguous: status.FAILED_PRECONDITION,
  unauthenticated: status.UNAUTHENTICATED,
  "permission-denied": status.PERMISSION_DENIED,
  unavailable: status.UNAVAILABLE,
  "resource-exhausted": status.RESOURCE_EXHAUSTED,
  "deadline-exceeded": status.DEADLINE_EXCEEDED,
  cancelled: status.CANCELLED,
  internal: status.INTERNAL,
};

/** Holds the `FleetErrorCode`, and so tells Muster's own errors from those of gRPC or a proxy. */
const codeTrailer = "muster-error";

/** Percent-encoding can triple this, and most gRPC clients refuse trailers past 8 KiB. */
const maxMessageBytes = 2048;

export function encodeError({ code, message }: FleetError): StatusObject {
  const metadata = new Metadata();
  metadata.set(codeTrailer, code);
  // The trip through bytes also mends lone surrogates, on which grpc-js throws.
  const bytes = Buffer.from(message);
  const details = bytes.toString("utf8", 0, maxMessageBytes) + (bytes.length > maxMessageBytes ? "…" : "");
  return { code: statusCodes[code], details, metadata };
}

/** Undefined unless Muster itself sent the error. */
export function decodeError(error: StatusObject): FleetError | undefined {
  const [name] = error.metadata.get(codeTrailer);
  if (name === undefined) return undefined;
  const codes = Object.keys(statusCodes) as FleetErrorCode[];
  const code = codes.find((known) => known === name) ?? codes.find((known) => statusCodes[known] === error.code);
  return new FleetError(code ?? "internal", error.details, { cause: error });
}
