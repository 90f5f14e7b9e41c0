import { failing, joined, quoted } from "../../authoring.js";
import type { Finding } from "../../authoring.js";

/** Dynamo also reports a write that lost a race, which its next pass makes good within moments. */
export function isLostRace(message = ""): boolean {
  return message.includes("the object has been modified; please apply your changes");
}

export function reported(message: string | undefined): string {
  return `the Dynamo operator reports: ${quoted(message)}`;
}

export function operatorError(error: string, effect?: string, details?: Partial<Finding>): Finding {
  const hint = { advice: "Mend what the Dynamo operator reports. It tries again by itself" };
  return failing("OperatorError", joined("; ", effect, error), { hint, ...details });
}
