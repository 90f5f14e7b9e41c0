import type { Source } from "@muster/kube/source";
import type { Rollout } from "@muster/readiness";
import { rolloutOf } from "@muster/readiness/rules";
import type { Look, Place, RolledWorkload } from "@muster/readiness/rules";

/** However many people ask, a workload's revisions are read at most this often. */
const freshMs = 5000;
/** A read outlives the answer that it was too late for, so that the next answer has it. */
const longestReadMs = 15_000;

interface Remembered {
  readonly rollout: Promise<Rollout | undefined>;
  expiresAt: number;
}

/** Reads what changed, and remembers it for a moment. No template is kept. */
export class RolloutReader {
  readonly #source: Source;
  readonly #place: Place;
  readonly #look: Look;
  readonly #recent = new Map<string, Remembered>();

  constructor(source: Source, place: Place, look: Look) {
    this.#source = source;
    this.#place = place;
    this.#look = look;
  }

  /** Never rejects: the answer stands without it. */
  read(workload: RolledWorkload): Promise<Rollout | undefined> {
    for (const [key, { expiresAt }] of this.#recent) if (expiresAt <= performance.now()) this.#recent.delete(key);
    const { object, since, supporting } = workload;
    const key = JSON.stringify([object.metadata.uid, object.metadata.generation, since, supporting]);
    const remembered: Remembered = this.#recent.get(key) ?? {
      expiresAt: Infinity,
      rollout: this.#read(workload)
        .catch(() => undefined)
        .finally(() => (remembered.expiresAt = performance.now() + freshMs)),
    };
    this.#recent.set(key, remembered);
    return remembered.rollout;
  }

  #read(workload: RolledWorkload): Promise<Rollout | undefined> {
    const source = this.#source;
    const signal = AbortSignal.timeout(longestReadMs);
    return rolloutOf(workload, {
      place: this.#place,
      look: this.#look,
      hasWholePods: source.takenAt === undefined,
      read: (resource, address) => source.read(resource, address, signal),
      list: async (resource, namespace, labels) => (await source.list?.({ resource, namespace, labels }, signal)) ?? [],
    });
  }
}
