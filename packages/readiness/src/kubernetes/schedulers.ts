// A scheduler's message is no API, but it is all there is. Volcano words shortages as the default scheduler does;
// KAI, under which Dynamo runs Grove's gangs, has words of its own.
import { quoted } from "../core/text.js";

const shortages = [
  /Insufficient |Too many pods|cannot allocate all claims/,
  /required for gang scheduling|didn't have enough resources|is over quota|quota has reached the allowable limit/,
];

/** Nothing need be broken: the pod would fit once others make room. */
export function lacksCapacity(message: string): boolean {
  return shortages.some((shortage) => shortage.test(message));
}

const gpuShortages = [
  // Not `nvidia.com/gpu.shared` or `nvidia.com/gpumem`; but the sentence may end here.
  /Insufficient nvidia\.com\/gpu(?![\w-]|\.\w)/,
  /didn't have enough resources: GPUs|No node in the \S+ node-pool has GPU resources/,
];

export function lacksGpus(message: string): boolean {
  return gpuShortages.some((shortage) => shortage.test(message));
}

/** The tail of the default scheduler's message says that preemption would not help, at length. KAI's has a line a reason. */
export function withoutNoise(message: string): string {
  const [gist = ""] = message.split(/ no new claims to deallocate| still not schedulable,| preemption: /, 1);
  return quoted(gist).replace(/\s+/g, " ");
}

/** Pods that were turned down moments apart are told different numbers of nodes. */
export function withoutCounts(message: string): string {
  return message.replace(/(?<![\w.-])\d+(?![\w.-])/g, "#");
}
