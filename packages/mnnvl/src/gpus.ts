import type { Container, PodSpec } from "./set.js";

export const gpuResource = "nvidia.com/gpu";

/** Whole GPUs from the device plugin. Like Grove, this does not count MIG slices or GPUs that come through a claim. */
export function asksForGpus({ resources }: Container): boolean {
  return [resources?.limits?.[gpuResource], resources?.requests?.[gpuResource]].some(isPositive);
}

export function hasGpuContainer({ containers, initContainers = [] }: PodSpec): boolean {
  return [...containers, ...initContainers].some(asksForGpus);
}

/** A quantity is a number or a string, and no suffix changes whether it is zero. */
function isPositive(quantity: unknown): boolean {
  return (typeof quantity === "number" || typeof quantity === "string") && Number.parseFloat(String(quantity)) > 0;
}
