import { fieldManager } from "@muster/controllers";
import type { Write } from "@muster/controllers";
import { isKubeObject, isRecord } from "@muster/predicates";

export const contestLimits = {
  /** The very same change this often in a row, each within `repeatMs` of the last, means that it is being undone. */
  repeats: 5,
  repeatMs: 10 * 60_000,
  /** A status may rightly need the same correction again and again, and a slow quarrel over one harms nothing. */
  statusRepeatMs: 30_000,
  /** Nor is it peace if this many changes in a minute each answer another writer's. */
  reversals: 30,
  reversalMs: 60_000,
  pauseMs: 15 * 60_000,
} as const;

/** One object's recent writes, to tell a fight from ordinary work. Times are in milliseconds on any steady clock. */
export class Contest {
  #intent = "";
  #signature = "";
  #repeats = 0;
  #lastAt = -Infinity;
  #reversals: number[] = [];

  /** Counts a write that changed the object. `reversal` says that someone else had changed it since the last. */
  record(intent: string, signature: string, reversal: boolean, now: number, ofStatus = false): void {
    const continues = intent === this.#intent;
    const recent = now - this.#lastAt < (ofStatus ? contestLimits.statusRepeatMs : contestLimits.repeatMs);
    this.#repeats = continues && recent && signature === this.#signature ? this.#repeats + 1 : 1;
    this.#reversals = [...(continues ? this.#recentReversals(now) : []), ...(reversal ? [now] : [])];
    this.#intent = intent;
    this.#signature = signature;
    this.#lastAt = now;
  }

  /** How long to refrain from this write; 0 if there is no fight. A new intent is a fresh start. */
  pauseMs(intent: string, signature: string, now: number): number {
    const repeated = signature === this.#signature && this.#repeats >= contestLimits.repeats;
    const fought = intent === this.#intent && (repeated || this.#reversals.length >= contestLimits.reversals);
    return fought ? Math.max(0, this.#lastAt + contestLimits.pauseMs - now) : 0;
  }

  /** How long what it knows still matters. */
  memoryMs(now: number): number {
    return Math.max(0, this.#lastAt + contestLimits.pauseMs - now);
  }

  #recentReversals(now: number): number[] {
    return this.#reversals.filter((at) => now - at < contestLimits.reversalMs);
  }
}

/** The field manager that holds what the write sets, or else the one that wrote the object last. */
export function rivalOn(object: unknown, write: Write): string | undefined {
  const entries: unknown = isKubeObject(object) ? object.metadata.managedFields : undefined;
  const others = (Array.isArray(entries) ? entries : [])
    .filter(isRecord)
    .filter(({ manager }) => manager !== fieldManager);
  const wanted = write.type === "patch" ? write.patch : write.type === "delete" ? {} : write.object;
  const holders = others.filter(({ fieldsV1 }) => holdsAny(fieldsV1, wanted));
  const { manager } =
    (holders.length > 0 ? holders : others).sort((a, b) => String(a.time).localeCompare(String(b.time))).at(-1) ?? {};
  return typeof manager === "string" ? manager : undefined;
}

function holdsAny(held: unknown, wanted: unknown): boolean {
  if (!isRecord(held)) return false;
  return !isRecord(wanted) || Object.entries(wanted).some(([key, value]) => holdsAny(held[`f:${key}`], value));
}
