import type { Client } from "./client.js";
import type { ApiObject, Manifest } from "./objects.js";

/**
 * The server starts every object at generation 1. This creates it with too many replicas and takes them away one edit
 * at a time. An object without such a count stays at 1.
 */
export async function createAtGeneration(client: Client, object: Manifest, generation: number): Promise<ApiObject> {
  const withSurplus = (surplus: number): Manifest => ({ ...object, spec: raised(object, surplus) });
  const editable = JSON.stringify(withSurplus(1)) !== JSON.stringify(withSurplus(0));
  if (!editable || generation <= 1) return client.create(object);

  let created = await client.create(withSurplus(generation - 1));
  for (let surplus = generation - 2; surplus >= 0; surplus--) {
    created = await client.mergePatch(created, { spec: raised(object, surplus) });
  }
  return created;
}

function raised({ kind, spec }: Manifest, surplus: number): unknown {
  if (kind === "DaemonSet") {
    const { minReadySeconds = 0 } = spec as { minReadySeconds?: number };
    return { ...spec, minReadySeconds: minReadySeconds + surplus };
  }
  return spec && addTo("replicas", spec, surplus);
}

/** For an object whose generation could not be matched: what was current stays current, and what was behind, behind. */
export function shiftObservedGenerations(status: object, shift: number): object {
  return addTo("observedGeneration", status, shift);
}

function addTo<T>(field: string, value: T, amount: number): T {
  return JSON.parse(JSON.stringify(value), (key, found: unknown) =>
    key === field && typeof found === "number" ? Math.max(0, found + amount) : found,
  ) as T;
}
