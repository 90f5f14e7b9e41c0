export type FleetErrorCode =
  | "invalid-argument"
  | "not-found"
  /** Several objects fit the target; the message lists them. */
  | "ambiguous"
  /** The server does not know who is calling. */
  | "unauthenticated"
  | "permission-denied"
  | "unavailable"
  | "resource-exhausted"
  | "deadline-exceeded"
  | "cancelled"
  | "internal";

/** Branch on `code`. The message is one line or a few, fit to show to a person. */
export class FleetError extends Error {
  override readonly name = "FleetError";
  readonly code: FleetErrorCode;

  constructor(code: FleetErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  static from(error: unknown): FleetError {
    if (error instanceof FleetError) return error;
    if (!(error instanceof Error)) return new FleetError("internal", String(error));
    if (error.name === "TimeoutError") return new FleetError("deadline-exceeded", error.message, { cause: error });
    return new FleetError(error.name === "AbortError" ? "cancelled" : "internal", error.message, { cause: error });
  }
}
