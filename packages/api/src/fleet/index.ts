export { FleetError, type FleetErrorCode } from "./error.js";
export type * from "./fleet.js";
export type * from "./model.js";
export { compareRefs } from "./order.js";
export { ambiguity, listed } from "./words.js";
