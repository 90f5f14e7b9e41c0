import { status, type ServiceError } from "@grpc/grpc-js";
import { FleetError } from "../fleet/index.js";
import { decodeError } from "../wire/errors.js";

/** What grpc-js says of a failed connection, and what that means to a person. */
const diagnoses: readonly (readonly [RegExp, string])[] = [
  [/ECONNREFUSED/, "connection refused"],
  [/E(HOST|NET)UNREACH/, "no route to the host"],
  [/Name resolution failed/, "the name does not resolve"],
  [/Channel closed/, "no answer"],
  [/wrong version number|packet length too long/, "it does not speak TLS"],
  [/altnames|is not cert's CN/, "its certificate is for another name"],
  [/certificate has expired/, "its certificate has expired"],
  [/self.signed|unable to (verify|get)|signature failure/, "its certificate is not from a trusted authority"],
];

const hungUp = /Protocol error|ECONNRESET|EPIPE|Failed to connect|Connection closed|socket disconnected/;

export interface Circumstances {
  /** Muster had been heard from on this call. */
  readonly answered: boolean;
  readonly tls: boolean;
}

export function unreachable(address: string, reason: string, cause?: unknown): FleetError {
  return new FleetError("unavailable", `cannot reach Muster at ${address}: ${reason}`, { cause });
}

export function endedEarly(address: string): FleetError {
  return new FleetError("unavailable", `Muster at ${address} ended the stream early`);
}

export function abortError({ reason }: AbortSignal): FleetError {
  const error = FleetError.from(reason);
  if (reason instanceof FleetError || error.code === "deadline-exceeded") return error;
  return new FleetError("cancelled", "the call was cancelled", { cause: reason });
}

export function callError(error: unknown, address: string, circumstances: Circumstances): FleetError {
  if (error instanceof FleetError) return error;
  if (!isServiceError(error)) return unreachable(address, FleetError.from(error).message, error);
  return decodeError(error) ?? transportError(error, address, circumstances);
}

function transportError(error: ServiceError, address: string, { answered, tls }: Circumstances): FleetError {
  const { code, details } = error;
  if (code === status.RESOURCE_EXHAUSTED || code === status.DEADLINE_EXCEEDED) {
    const fleetCode = code === status.RESOURCE_EXHAUSTED ? "resource-exhausted" : "deadline-exceeded";
    return new FleetError(fleetCode, `Muster at ${address}: ${details}`, { cause: error });
  }
  if (answered) return new FleetError("unavailable", `lost the connection to Muster at ${address}`, { cause: error });
  if (code === status.UNIMPLEMENTED) {
    return unreachable(address, "the server there is not Muster, or too old for this call", error);
  }
  const mismatch = `it does not speak gRPC ${tls ? "over" : "without"} TLS`;
  const diagnosis = [...diagnoses, [hungUp, mismatch] as const].find(([symptom]) => symptom.test(details))?.[1];
  return unreachable(address, diagnosis ?? `${status[code]} ${JSON.stringify(details)}`, error);
}

function isServiceError(error: unknown): error is ServiceError {
  return error instanceof Error && "details" in error && "metadata" in error;
}
