// What a pod asks of a node, counted as the scheduler counts it.
import { amountOf, eachValue } from "@muster/predicates";
import type { Selected } from "@muster/predicates";

/** By resource name, in the scheduler's whole units: millicores for `cpu`, bytes or pieces for the rest. */
export type Amounts = Readonly<Record<string, number>>;

const resources = { limits: eachValue(true), requests: eachValue(true) } as const;

/** The part of a pod spec that says how much it needs. */
export const requestFields = {
  containers: [{ resources }],
  initContainers: [{ resources, restartPolicy: String }],
  overhead: eachValue(true),
  resources,
} as const;
export type RequestSpec = Selected<typeof requestFields>;

type Quantities = Readonly<Record<string, unknown>>;

/** Every resource that the pod needs some of, in order of name. One of them is its slot among the node's `pods`. */
export function requestsOf(spec: RequestSpec): Amounts {
  let sidecars: Amounts = {};
  let whileInitializing: Amounts = {};
  for (const container of spec.initContainers) {
    const together = sumOf([sidecars, askedBy(container)]);
    if (container.restartPolicy === "Always") sidecars = together;
    else whileInitializing = largerOf(whileInitializing, together);
  }
  const ofContainers = largerOf(sumOf([sidecars, ...spec.containers.map(askedBy)]), whileInitializing);
  // A pod's own limit stands in for its request only where no container asks for that resource.
  const ofPod = { ...thousandths(spec.resources.limits), ...ofContainers, ...thousandths(spec.resources.requests) };
  return inWholeUnits(sumOf([ofPod, thousandths(spec.overhead), { pods: 1000 }]));
}

/** A map of quantities, such as a node's `allocatable`. Zeros, and whatever is no quantity, are left out. */
export function amountsOf(quantities: Quantities): Amounts {
  return inWholeUnits(thousandths(quantities));
}

export function amountIn(amounts: Amounts, resource: string): number {
  return Object.hasOwn(amounts, resource) ? (amounts[resource] ?? 0) : 0;
}

export function sumOf(all: readonly Amounts[]): Amounts {
  const sums = new Map<string, number>();
  for (const amounts of all) {
    for (const [resource, amount] of Object.entries(amounts)) sums.set(resource, (sums.get(resource) ?? 0) + amount);
  }
  return Object.fromEntries(sums);
}

export function largerOf(a: Amounts, b: Amounts): Amounts {
  const raised = Object.entries(b).filter(([resource, amount]) => amount >= amountIn(a, resource));
  return { ...a, ...Object.fromEntries(raised) };
}

/** The resources of which `offered`, less what is `held`, has too little. Empty if the requests fit. */
export function lacking(requests: Amounts, offered: Amounts, held: Amounts = {}): string[] {
  return Object.keys(requests).filter(
    (resource) => amountIn(requests, resource) > amountIn(offered, resource) - amountIn(held, resource),
  );
}

/** Whole, shared or partitioned. */
export function isGpuResource(resource: string): boolean {
  return /^nvidia\.com\/(?:gpu(?:\.shared)?$|mig-)/.test(resource);
}

export function gpusIn(amounts: Amounts): number {
  return Object.entries(amounts).reduce((sum, [resource, amount]) => sum + (isGpuResource(resource) ? amount : 0), 0);
}

const binaryUnits = ["", "Ki", "Mi", "Gi", "Ti", "Pi"];

/** `8`, `500m`, `184Gi`; or `183.5Gi`, which is rounded. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu") return amount % 1000 === 0 ? String(amount / 1000) : `${amount}m`;
  if (!/^(?:memory$|ephemeral-storage$|hugepages-)/.test(resource)) return String(amount);
  const step = Math.max(
    0,
    binaryUnits.findLastIndex((_, power) => amount >= 1024 ** power),
  );
  return `${Number((amount / 1024 ** step).toFixed(2))}${binaryUnits[step] ?? ""}`;
}

function askedBy({ resources: { limits, requests } }: RequestSpec["containers"][number]): Amounts {
  return thousandths({ ...limits, ...requests });
}

/** The API server keeps nothing finer, and sums of whole numbers are exact. */
function thousandths(quantities: Quantities): Amounts {
  const amounts = Object.entries(quantities).map(
    ([name, quantity]) => [name, Math.round(amountOf(quantity) * 1000)] as const,
  );
  return Object.fromEntries(amounts.filter(([, amount]) => amount >= 0));
}

function inWholeUnits(amounts: Amounts): Amounts {
  return Object.fromEntries(
    Object.entries(amounts)
      .filter(([, amount]) => amount > 0)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([resource, amount]) => [resource, resource === "cpu" ? amount : Math.ceil(amount / 1000)]),
  );
}
