import { FleetError } from "@muster/api/fleet";
import type { FleetErrorCode } from "@muster/api/fleet";
import { SourceError } from "@muster/kube/source";

export const exitCodes = { answered: 0, notReady: 1, badInput: 2, unreachable: 3, internal: 4 } as const;

const byCode: Record<FleetErrorCode, number> = {
  "invalid-argument": exitCodes.badInput,
  "not-found": exitCodes.badInput,
  ambiguous: exitCodes.badInput,
  unavailable: exitCodes.unreachable,
  "resource-exhausted": exitCodes.unreachable,
  "deadline-exceeded": exitCodes.unreachable,
  cancelled: exitCodes.unreachable,
  internal: exitCodes.internal,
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
  const advice = code === "ambiguous" ? "\nNarrow it with --cluster or -n." : "";
  return { message: message + advice, exitCode: byCode[code] };
}
