import type { Fleet as WholeFleet } from "./fleet/fleet.js";

type AddedCalls = "compare" | "listGpus" | "listTransitions" | "preflight";

/** Calls that came after version 0.1.0 are optional here, so that a stand-in written for that version still compiles. */
export interface Fleet extends Omit<WholeFleet, AddedCalls>, Partial<Pick<WholeFleet, AddedCalls>> {}

export { connect, type Connection } from "./client/connect.js";
export type { TlsOptions } from "./client/credentials.js";
export type { ConnectOptions } from "./client/transport.js";
export type * from "./fleet/fleet.js";
export { ambiguity, compareRefs, FleetError, listed, type FleetErrorCode } from "./fleet/index.js";
export type * from "./fleet/model.js";
export { waitAll, type GateFleet, type GateOptions, type GateProgress } from "./gate/wait-all.js";
