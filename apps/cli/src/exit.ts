import { FleetError } from "@muster/api/fleet";
import type { FleetErrorCode } from "@muster/api/fleet";
import { SourceError } from "@muster/kube/source";

export const exitCodes = { answered: 0, notReady: 1, badInput: 2, unreachable: 3, internal: 4 } as const;

const byCode: Record<FleetErrorCode, number> = {
  "invalid-argument": exitCodes.badInput,
  "not-found": exitCodes.badInput,
  ambiguous: exitCodes.badInput,
  unauthenticated: exitCodes.unreachable,
  "permission-denied": exitCodes.unreachable,
  unavailable: exitCodes.unreachable,
  "resource-exhausted": exitCodes.unreachable,
  "deadline-exceeded": exitCodes.unreachable,
  cancelled: exitCodes.unreachable,
  internal: exitCodes.internal,
};

const adviceByCode: Partial<Record<FleetErrorCode, string>> = {
  ambiguous: "Narrow it with --cluster or -n.",
  unauthenticated: "Say who you are with --token-file, or with --client-certificate and --client-key.",
};

export function usageError(message: string): FleetError {
  return new FleetError("invalid-argument", message);
}

export function describeFailure(error: unknown): { readonly message: string; readonly exitCode: number } {
  if (error instanceof SourceError) {
    return {
      message: error.message,
      exitCode: error.code === "invalid-input" ? exitCodes.badInput : exitCodes.unreachable,
    };
  }
  const { code, message } = FleetError.from(error);
  const advice = adviceByCode[code];
  return { message: advice ? `${message}\n${advice}` : message, exitCode: byCode[code] };
}
