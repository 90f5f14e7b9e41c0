import type { Release } from "../fleet/index.js";
import type * as wire from "../generated/muster/v1/status.js";
import { states } from "./enums.js";
import { required } from "./values.js";

export function encodeRelease({ destination, members, judgedByFleet, own }: Release): wire.Release {
  return { destination, members, judgedByFleet, own: { ...own, state: states.encode(own.state) } };
}

export function decodeRelease({ destination, members, judgedByFleet, own }: wire.Release): Release {
  const { state, claimsReady, ...words } = required(own, "own");
  return {
    ...(destination && { destination }),
    members,
    judgedByFleet,
    own: { ...words, state: states.decode(state), ...(claimsReady !== undefined && { claimsReady }) },
  };
}
