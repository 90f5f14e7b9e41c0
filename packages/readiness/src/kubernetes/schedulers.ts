// A scheduler's message is no API, but it is all there is.
import type { SchedulerDialect } from "../core/hooks.js";
import type { ReadinessView } from "../core/judge.js";
import { quoted } from "../core/text.js";

export const defaultSchedulerMessages: SchedulerDialect = {
  shortage: /Insufficient |Too many pods|cannot allocate all claims/,
  // Not `nvidia.com/gpu.shared` or `nvidia.com/gpumem`; but the sentence may end here.
  gpuShortage: /Insufficient nvidia\.com\/gpu(?![\w-]|\.\w)/,
  deviceShortage: /cannot allocate all claims/,
};

/** Nothing need be broken: the pod would fit once others make room. */
export function lacksCapacity(message: string, { hooks }: ReadinessView): boolean {
  return hooks.schedulerDialects.some(({ shortage }) => shortage.test(message));
}

export function lacksGpus(message: string, { hooks }: ReadinessView): boolean {
  return hooks.schedulerDialects.some(({ gpuShortage }) => gpuShortage?.test(message));
}

export function lacksDevices(message: string, { hooks }: ReadinessView): boolean {
  return hooks.schedulerDialects.some(({ deviceShortage }) => deviceShortage?.test(message));
}

/** Whether the message is also what a pod is told whose claim on GPUs cannot be met. */
export function lacksClaimedGpus(message: string, { hooks }: ReadinessView): boolean {
  return hooks.schedulerDialects.some(
    ({ countsClaimedGpus, gpuShortage }) => countsClaimedGpus && gpuShortage?.test(message),
  );
}

/** The tail of the default scheduler's message says that preemption would not help, at length. Other schedulers write a line a reason. */
export function withoutNoise(message: string): string {
  const [gist = ""] = message.split(/ no new claims to deallocate| still not schedulable,| preemption: /, 1);
  return quoted(gist).replace(/\s+/g, " ");
}

/** Pods that were turned down moments apart are told different numbers of nodes. */
export function withoutCounts(message: string): string {
  return message.replace(/(?<![\w.-])\d+(?![\w.-])/g, "#");
}
