import { FleetError, type Fleet } from "@muster/api/fleet";
import type { Certificates } from "./certificates.js";
import type { Admission, Credentials, Guard } from "./guard.js";

export interface Security {
  /** Turns TLS on. With an authority among them, clients are asked for a certificate. */
  readonly certificates?: Certificates;
  /** Without one, whoever connects sees everything. */
  readonly guard?: Guard;
  /** Allows that beyond loopback too. */
  readonly insecure?: boolean;
}

/** Adds to a fleet's answers by asking it further questions. */
export type Extend = (fleet: Fleet) => Fleet;

/** `extend` is given the fleet as the caller may see it, so it can add nothing that the caller may not. */
export function createAdmit(
  { guard }: Security,
  fleet: Fleet,
  extend: Extend = (same) => same,
): (credentials: Credentials) => Promise<Admission> {
  if (!guard) {
    const open = Promise.resolve({ fleet: extend(fleet) });
    return () => open;
  }
  return async (credentials) => {
    const admission = await guard.admit(fleet, credentials);
    return { ...admission, fleet: extend(admission.fleet) };
  };
}

/** For an address that other machines can reach. */
export function refuseExposure(address: string, { certificates, guard, insecure }: Security): void {
  if (guard?.takesTokens && !certificates) {
    const message = `tokens would reach ${address} in the clear; add --tls-cert and --tls-key`;
    throw new FleetError("invalid-argument", message);
  }
  if (!guard && !insecure) {
    const remedy = "add --token-auth or --client-ca, or --insecure if that is meant";
    throw new FleetError("invalid-argument", `anyone who can reach ${address} could read the whole fleet; ${remedy}`);
  }
}
