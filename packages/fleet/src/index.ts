// `@muster/fleet`: many clusters behind one `Fleet`. This entry point loads neither Piscina nor telemetry.
export { createFleet } from "./calls/fleet.js";
export { describe, placeOf, toFleetError, type ClusterSpec, type Origin } from "./cluster-spec.js";
export { openFleet, type LocalFleet, type LocalOptions } from "./local.js";
export { MemberCluster } from "./members/member-cluster.js";
export { ClusterRegistry } from "./members/registry.js";
export { takeDump } from "./take-dump.js";
export { takeLogs, type TakenLogs } from "./take-logs.js";
