// `@muster/fleet/workers`: the main thread's side of running clusters in worker threads.
export { Placement } from "./placement.js";
export { WorkerPool } from "./pool.js";
export type { ThreadOptions } from "./thread.js";
export { monotonicMs, WriteDeadline } from "./write-deadline.js";
