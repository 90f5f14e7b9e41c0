// A cluster that changes at random, and tells of it as a source would. Needs Vitest's fake timers.
import type { SourceEvent } from "@muster/kube/source";
import { createSnapshot, keyOf, kindId, normalize } from "@muster/predicates";
import type { Coverage, Kind, KubeObject } from "@muster/predicates";
import fc from "fast-check";
import { vi } from "vitest";
import { picker } from "./mutations.js";
import type { Mutator, Pick } from "./mutations.js";

const weights = {
  set: 12,
  graft: 4,
  damage: 2,
  restore: 3,
  delete: 2,
  recreate: 1,
  copy: 1,
  borrow: 1,
  adopt: 1,
  relist: 1,
  lose: 1,
  wait: 2,
};

export interface Move {
  type: keyof typeof weights;
  rolls: number[];
}

const move: fc.Arbitrary<Move> = fc.noBias(
  fc.record({
    type: fc.constantFrom(
      ...Object.entries(weights).flatMap(([type, weight]) => Array<Move["type"]>(weight).fill(type as Move["type"])),
    ),
    rolls: fc.noShrink(fc.array(fc.nat(), { minLength: 9, maxLength: 9 })),
  }),
);

/** Bursts of moves. Nothing is evaluated within a burst. */
export function histories(maxLength: number) {
  return fc.noBias(fc.array(fc.array(move, { minLength: 1, maxLength: 3 }), { maxLength, size: "max" }));
}

export class World {
  /** What has happened, for the message of a failure. */
  readonly log: string[] = [];
  readonly #kinds: readonly Kind[];
  readonly #mutator: Mutator;
  readonly #tell: (kind: Kind, change: SourceEvent) => void;
  readonly #objects = new Map<Kind, Map<string, KubeObject>>();
  readonly #coverage = new Map<Kind, Coverage>();
  #version = 0;
  readonly #originals = new Map<Kind, KubeObject[]>();

  /** Sets the clock to the scene's last timestamp, and lists every kind. */
  constructor(
    scene: readonly KubeObject[],
    kinds: readonly Kind[],
    mutator: Mutator,
    tell: (kind: Kind, change: SourceEvent) => void,
  ) {
    this.#kinds = kinds;
    this.#mutator = mutator;
    this.#tell = tell;
    const times = JSON.stringify(scene).match(/\d{4}-\d\d-\d\dT[\d:.]+Z/g) ?? [];
    vi.setSystemTime(Math.max(0, ...times.map(Date.parse)));
    const objects = normalize(scene, kinds).map((object) => this.#versioned(object));
    for (const kind of kinds) {
      const ofKind = objects.filter((object) => kindId(object) === kind.id);
      if (ofKind.length > 0) this.#originals.set(kind, ofKind);
      this.#objects.set(kind, new Map(ofKind.map((object) => [keyOf(object.metadata), object])));
      this.list(kind);
    }
  }

  objects(kind: Kind) {
    return this.#objects.get(kind)!;
  }

  /** Knows nothing of the past, and sees whole objects. */
  snapshot() {
    const all = this.#kinds.flatMap((kind) => [...this.objects(kind).values()]);
    return createSnapshot(all, { now: new Date(), coverage: (kind) => this.#coverage.get(kind)! });
  }

  list(kind: Kind) {
    this.#coverage.set(kind, { state: "synced" });
    this.#tell(kind, { type: "listed", objects: [...this.objects(kind).values()] });
  }

  /** The move is made on `focus`, which must be a kind of the scene, or else on any kind. */
  play({ type, rolls }: Move, focus?: Kind) {
    const pick = picker(rolls);
    if (type === "wait") {
      const ms = pick([1000, 15_000, 60_000, 120_000, 3_600_000]);
      this.log.push(`${ms} ms pass`);
      vi.advanceTimersByTime(ms);
      return;
    }
    const kind = focus ?? pick(type === "borrow" || type === "lose" ? this.#kinds : [...this.#originals.keys()]);
    if (type === "lose") {
      this.#lose(kind, pick);
      return;
    }
    // A kind that cannot be read stays so for a few moves, and then comes back changed.
    const missed = type === "relist" || this.#coverage.get(kind)?.state !== "synced";
    const edits = type === "relist" ? (["set", "delete", "restore"] as const) : [type];
    for (const edit of edits) {
      const change = this.#edit(edit, kind, pick);
      if (change && !missed) this.#tell(kind, change);
    }
    if (!missed) return;
    this.log.push(`${kind.plural} are listed again, with no event for that`);
    this.list(kind);
  }

  relistLostKinds() {
    for (const kind of this.#kinds.filter((one) => this.#coverage.get(one)?.state !== "synced")) {
      this.log.push(`${kind.plural} are back`);
      this.list(kind);
    }
  }

  #versioned(object: KubeObject): KubeObject {
    return { ...object, metadata: { ...object.metadata, resourceVersion: String(++this.#version) } };
  }

  #lose(kind: Kind, pick: Pick) {
    this.relistLostKinds();
    const state = pick(["forbidden", "unreachable", "unserved", "omitted"] as const);
    this.log.push(`${kind.plural} are ${state}`);
    if (state === "unserved" || state === "omitted") {
      this.objects(kind).clear();
      this.#coverage.set(kind, { state });
      this.#tell(kind, { type: state });
    } else {
      this.#coverage.set(kind, { state, message: state });
      this.#tell(kind, { type: "lost", reason: state, message: state });
    }
  }

  #edit(type: Exclude<Move["type"], "wait" | "lose" | "relist">, kind: Kind, pick: Pick): SourceEvent | undefined {
    const objects = this.objects(kind);
    const among =
      type === "restore"
        ? this.#originals.get(kind)!
        : type === "borrow"
          ? normalize(this.#mutator.donors(kind), [kind])
          : [...objects.values()];
    if (among.length === 0) return undefined;
    const before = pick(among);
    const { name, uid } = before.metadata;
    const withMetadata = (metadata: object) => ({ ...before, metadata: { ...before.metadata, ...metadata } });
    const apply = ({ what, object }: { what: string; object: KubeObject }): SourceEvent => {
      this.log.push(`${kind.kind}/${name}: ${what}`);
      const stored = this.#versioned(object);
      objects.set(keyOf(stored.metadata), stored);
      return { type: "applied", object: stored };
    };

    switch (type) {
      case "set":
      case "graft":
      case "damage":
        return apply(this.#mutator[type](kind, before, pick));
      case "restore":
      case "borrow":
        return apply({ what: type, object: before });
      case "recreate":
        return apply({ what: "new uid", object: withMetadata({ uid: `${uid}'` }) });
      case "copy":
        return apply({ what: "copied", object: withMetadata({ name: `${name}-2`, uid: `${uid}-2` }) });
      case "adopt": {
        const { apiVersion, kind, metadata } = pick(pick([...this.#originals.values()]));
        const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
        return apply({ what: `adopted by ${kind}/${metadata.name}`, object: withMetadata({ ownerReferences }) });
      }
      case "delete":
        this.log.push(`${kind.kind}/${name}: deleted`);
        objects.delete(keyOf(before.metadata));
        return { type: "deleted", object: before };
    }
  }
}

/** As a source hands it to a cache. */
export function pruned(change: SourceEvent, prune: (object: KubeObject) => KubeObject): SourceEvent {
  if (change.type === "listed") return { ...change, objects: change.objects.map(prune) };
  return "object" in change ? { ...change, object: prune(change.object) } : change;
}
