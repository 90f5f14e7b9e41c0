import { FleetError } from "@muster/api/fleet";
import type { Status, Target } from "@muster/api/fleet";
import { rowKey } from "@muster/engine";
import { absenceOf, onlyMatch, withResource } from "./lookup.js";
import type { Found } from "./lookup.js";
import type { Selected } from "./selection.js";
import { watchSelected } from "./watch.js";

/** Yields the object's status as it changes, and ends once it is ready at the generation that the API server has. */
export async function* waitUntilReady(
  target: Target,
  selected: Selected,
  minGeneration: number,
  signal: AbortSignal,
): AsyncIterable<Status> {
  const found = onlyMatch(selected) ?? (await justCreated(target, selected, signal));
  if (!found) throw await absenceOf(target, selected, signal);
  const { part, located } = found;

  async function confirm(): Promise<{ uid: string; generation: number }> {
    const live = await part.member.ask("confirm", located, signal);
    if (!live) throw new FleetError("not-found", `${located.resource.kind}/${located.name} has been deleted`);
    return live;
  }

  // A cluster that is cut off just now may well be back in time, and is asked again before any answer.
  let live = await confirm().catch((error: unknown) => {
    if (error instanceof FleetError && error.code === "not-found") throw error;
    return undefined;
  });

  for await (const event of watchSelected({ parts: [part], mute: [] }, signal)) {
    if (event.type === "synced") continue;
    const ref = event.type === "status" ? event.status.ref : event.ref;
    if (ref.namespace !== located.namespace) continue;
    const row = part.mirror.rows.get(rowKey(ref));
    // Either the cache or the last reading is of a predecessor with the same name.
    if (!row || (row.status.ready && row.uid !== live?.uid)) live = await confirm();
    if (!row) continue;

    const wanted = Math.max(minGeneration, live?.generation ?? 0);
    const behind = live !== undefined && (row.uid !== live.uid || row.status.generation < wanted);
    const status = behind && row.status.state !== "unknown" ? awaiting(row.status, wanted) : row.status;
    yield status;
    if (status.ready) return;
  }
}

/** Straight after `kubectl apply` the API server knows of objects that the cache does not. */
async function justCreated(
  { name, namespace }: Target,
  { parts }: Selected,
  signal: AbortSignal,
): Promise<Found | undefined> {
  const candidates = withResource(parts).map(async ({ part, resource }) => {
    const located = { resource, name, namespace: resource.namespaced ? namespace || "default" : "" };
    return (await part.member.ask("confirm", located, signal).catch(() => undefined)) && { part, located };
  });
  return (await Promise.all(candidates)).find((candidate) => candidate !== undefined);
}

function awaiting({ ref, generation, warnings }: Status, wanted: number): Status {
  const message =
    generation < wanted ? `waits for generation ${wanted}; the latest seen is ${generation}` : "has just been replaced";
  return {
    ref,
    generation,
    warnings,
    message,
    state: "progressing",
    reason: "GenerationNotSeen",
    ready: false,
    drift: false,
    since: "",
  };
}
