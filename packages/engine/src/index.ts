export { Cluster, type ClusterOptions, type Located, type Questions, type Scope } from "./cluster.js";
export type { ClusterPlan, PlanFilter } from "./control.js";
export type { Batch } from "./feed.js";
export { SelectorError } from "./label-selector.js";
export { silent, tracer, type Logger } from "./observability.js";
export { rowTest, type RowFilter } from "./row-filter.js";
export { afterWitnessing, rowKey, type Row } from "./rows.js";
export type { SyncState } from "./sync-state.js";
export { takeInventory, type Inventory } from "./inventory.js";
