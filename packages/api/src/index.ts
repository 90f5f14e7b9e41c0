export { connect, type Connection } from "./client/connect.js";
export type { TlsOptions } from "./client/credentials.js";
export type { ConnectOptions } from "./client/transport.js";
export type * from "./fleet/fleet.js";
export { ambiguity, compareRefs, FleetError, listed, type FleetErrorCode } from "./fleet/index.js";
export type * from "./fleet/model.js";
