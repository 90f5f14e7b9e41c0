import { setTimeout as sleep } from "node:timers/promises";
import { FleetError } from "@muster/api/fleet";
import type { Status, Target } from "@muster/api/fleet";
import { rowKey } from "@muster/engine";
import type { Row } from "@muster/engine";
import { absenceOf, onlyMatch, onlyOne, refOf, withResource } from "./lookup.js";
import type { Found } from "./lookup.js";
import type { Selected } from "./selection.js";
import { Watch } from "./watch.js";

/** The object as the API server had it. */
interface Live {
  readonly uid: string;
  readonly generation: number;
}

interface Wanted {
  readonly minGeneration: number;
  /** By `performance.now()`. */
  readonly askedAt: number;
}

/** Catching up takes a second or two. A caller is told of it only if it takes much longer. */
const slowCatchUpMs = 5000;
const recheckMs = 250;

/**
 * Yields the object's status as it changes. Ends once it is ready at the generation that the API server has, by watches
 * that have caught up with the moment it was asked.
 */
export async function* waitUntilReady(
  target: Target,
  select: () => Promise<Selected>,
  { minGeneration, askedAt }: Wanted,
  signal: AbortSignal,
): AsyncIterable<Status> {
  const selected = await select();
  const found = onlyMatch(selected) ?? (await justCreated(target, selected, signal));
  if (!found) throw await absenceOf(target, selected, signal);
  const { part, located } = found;
  const ref = refOf(found);
  const cached = (): Row | undefined => part.mirror.rows.get(rowKey(ref));

  async function confirm(): Promise<Live> {
    const live = await part.member.ask("confirm", located, signal);
    if (!live) throw new FleetError("not-found", `${ref.kind}/${ref.name} has been deleted`);
    return live;
  }

  function readyWhenCaughtUp(): Promise<boolean> {
    const agoMs = performance.now() - askedAt;
    return part.member.ask("readyWhenCaughtUp", { ...located, agoMs }, signal).catch(() => false);
  }

  /** False if the row changes first, and so has an event coming. */
  async function staysReady(row: Row): Promise<boolean> {
    while (cached() === row && !signal.aborted) {
      if (await readyWhenCaughtUp()) return cached() === row;
      // The row may be slow to follow the verdict, or never do so if that turns back.
      await sleep(recheckMs);
    }
    return false;
  }

  // Begun at once, so that it adds nothing to a long wait.
  void readyWhenCaughtUp();
  // A cluster that is cut off just now may well be back in time, and is asked again before any answer.
  let live = await confirm().catch(unlessDeleted);
  if (!cached()) yield awaiting({ ref, generation: 0, warnings: [] }, "has just been created");

  for await (const event of new Watch({ parts: [part], undiscovered: [] }, signal)) {
    if (event.type === "synced" || rowKey(event.type === "status" ? event.status.ref : event.ref) !== rowKey(ref))
      continue;
    // If the uids differ, either the cache or the last reading is of a predecessor with the same name.
    const before = cached();
    // Whoever judges a release by the fleet relies on this row as on a ready one.
    const mayPass = before?.status.ready === true || before?.status.release?.judgedByFleet === true;
    if (mayPass && before.uid !== live?.uid) live = await confirm();
    else if (!before || (live && before.uid !== live.uid)) live = await confirm().catch(unlessDeleted);

    const row = cached();
    // A row that changed during the read has its own event coming.
    if (!row || row !== before) continue;
    const status = live ? measured(row, live, minGeneration) : row.status;
    if (status.ready) {
      const confirmed = staysReady(row);
      const slow = sleep(slowCatchUpMs, "slow", { ref: false });
      if ((await Promise.race([confirmed, slow])) === "slow")
        yield { ...awaiting(status, "waits for Muster's watches to catch up"), reason: "CatchingUp" };
      if (!(await confirmed)) continue;
    }
    yield status;
    if (status.ready) return;
  }
}

function unlessDeleted(error: unknown): undefined {
  if (error instanceof FleetError && error.code === "not-found") throw error;
  return undefined;
}

/** Straight after `kubectl apply` the API server knows of objects that the cache does not. */
async function justCreated(
  { name, namespace = "" }: Target,
  { parts }: Selected,
  signal: AbortSignal,
): Promise<Found | undefined> {
  const likeliest = namespace || "default";
  const candidates = withResource(parts).map(async ({ part, resource }) => {
    const located = { resource, name, namespace: resource.namespaced ? likeliest : "" };
    return (await part.member.ask("confirm", located, signal).catch(() => undefined)) ? [{ part, located }] : [];
  });
  return onlyOne((await Promise.all(candidates)).flat());
}

/** The row's status, unless that is of an earlier object or generation than the one wanted. */
function measured({ status, uid }: Row, live: Live, minGeneration: number): Status {
  if (status.state === "unknown" && !status.release) return status;
  if (uid !== live.uid) return awaiting(status, "has just been replaced");
  const wanted = Math.max(minGeneration, live.generation);
  if (status.generation >= wanted) return status;
  return awaiting(status, `waits for generation ${wanted}; the latest seen is ${status.generation}`);
}

function awaiting(
  { ref, generation, warnings }: Pick<Status, "ref" | "generation" | "warnings">,
  message: string,
): Status {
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
