export { formatDuration, parseDuration } from "./duration.js";
export { FleetError, type FleetErrorCode } from "./error.js";
export type * from "./fleet.js";
export type * from "./model.js";
export { compareRefs, refKey } from "./order.js";
export type * from "./page.js";
export { describeDifferences, describeRollout } from "./rollouts.js";
export { escapeInQuotes, visible, visibleLines } from "./visible.js";
export { ambiguity, listed, logHeading } from "./words.js";
