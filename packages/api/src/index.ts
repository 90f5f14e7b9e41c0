export { connect, type Connection } from "./client/connect.js";
export type { TlsOptions } from "./client/credentials.js";
export type { ConnectOptions } from "./client/transport.js";
export * from "./fleet/index.js";
