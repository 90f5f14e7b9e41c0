/** How many of a workload's replicas can answer now. A multi-node group is one replica. */
export interface Replicas {
  /** Of any revision, so during a rollout there may be more than are desired. */
  readonly ready: number;
  readonly desired: number;
  /** It cannot answer at all. */
  readonly down: boolean;
  /** How many of the ready ones are known to be of an earlier revision. */
  readonly old: number;
  readonly onGpus: boolean;
}

export function replicas(ready: number, desired: number, onGpus: boolean, old = 0): Replicas {
  return { ready, desired, down: ready === 0 && desired > 0, old, onGpus };
}

/** For parts that are all needed. Those on GPUs are counted, or all if none is; any that is down takes the whole down. */
export function ofAllParts(parts: readonly (Replicas | undefined)[]): Replicas | undefined {
  const known = parts.filter((part) => part !== undefined);
  if (known.length === 0) return undefined;
  const onGpus = known.some((part) => part.onGpus);
  const counted = known.filter((part) => part.onGpus === onGpus);
  const sum = (count: (part: Replicas) => number): number => counted.reduce((total, part) => total + count(part), 0);
  return {
    ready: sum(({ ready, desired }) => Math.min(ready, desired)),
    desired: sum(({ desired }) => desired),
    down: known.some(({ down }) => down),
    old: sum(({ old }) => old),
    onGpus,
  };
}

/** For parts of which any one can answer, such as the revisions of a workload. */
export function ofAnyPart(parts: readonly (Replicas | undefined)[]): Replicas | undefined {
  const whole = ofAllParts(parts);
  return whole && { ...whole, down: whole.down && !parts.some((part) => part && part.ready > 0 && !part.down) };
}

export function isShort(serving: Replicas | undefined): boolean {
  return serving !== undefined && (serving.ready < serving.desired || serving.down);
}
