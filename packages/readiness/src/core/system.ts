import type { Kind, Query, Selection } from "@muster/predicates";
import type { Hooks } from "./hooks.js";
import type { Judge } from "./judge.js";
import { compareText } from "./text.js";

/** A selection; a rule, probe, index or query, which stands for its selection; or a list of such. */
export type Reads =
  Selection<unknown> | { readonly selection: Selection<unknown> } | Query | ((key: never) => Query) | readonly Reads[];

export interface SystemDefinition extends Partial<Hooks> {
  /** In lower case, as the configuration names it. */
  readonly name: string;
  /** Verdicts on its own kinds. */
  readonly judges?: readonly Judge[];
  /** All that its rules look up through the view. Only these fields, and its judges' own, are watched and cached. */
  readonly reads?: Reads;
  /**
   * Kinds that a role may lack. Where one is forbidden, rules see it as left out, and the cluster stays in sync.
   * Every kind that a release adds belongs here, so that an upgrade needs no new rights.
   */
  readonly optionalKinds?: readonly Kind[];
  /** Optional kinds that no top-level object depends on. They are watched only while somebody asks about one of them. */
  readonly onDemandKinds?: readonly Kind[];
}

/** Everything that Muster knows about one operator. */
export interface System extends Partial<Hooks> {
  readonly name: string;
  readonly judges: readonly Judge[];
  readonly selections: readonly Selection<unknown>[];
  readonly optionalKinds: readonly Kind[];
  readonly onDemandKinds?: readonly Kind[];
}

export function defineSystem({ reads = [], judges = [], optionalKinds = [], ...rest }: SystemDefinition): System {
  if (!/^[a-z][a-z0-9-]*$/.test(rest.name)) {
    throw new TypeError(`A system's name has lower-case letters, digits and dashes: ${JSON.stringify(rest.name)}`);
  }
  const isText = (list: unknown): boolean => Array.isArray(list) && list.every((part) => typeof part === "string");
  if (rest.logSignatures?.some(({ match, unless = [] }) => !isText(match) || !isText(unless))) {
    throw new TypeError(`The log signatures of ${rest.name} must have lists of strings in match and unless`);
  }
  const listingRules = judges.flatMap(({ topLevel, onGpus }) =>
    [topLevel, onGpus].filter((one) => typeof one === "object"),
  );
  return { ...rest, judges, optionalKinds, selections: selectionsIn([judges, listingRules, reads]) };
}

export function selectionsIn(reads: Reads): Selection<unknown>[] {
  if (isList(reads)) return reads.flatMap(selectionsIn);
  if (typeof reads === "function") return selectionsIn(reads("" as never));
  if ("index" in reads) return reads.index.selection ? [reads.index.selection] : [];
  return ["selection" in reads ? reads.selection : reads];
}

function isList(reads: Reads): reads is readonly Reads[] {
  return Array.isArray(reads);
}

/** By the systems' names, so that no answer depends on the order in which they were listed. */
export function hooksOf(systems: readonly System[]): Hooks {
  const byName = systems.toSorted((a, b) => compareText(a.name, b.name));
  const all = <Name extends keyof Hooks>(name: Name): Hooks[Name][number][] =>
    byName.flatMap((system): Hooks[Name][number][] => [...(system[name] ?? [])]);
  return {
    podLinks: all("podLinks").sort((a, b) => a.order - b.order),
    failedPodLinks: all("failedPodLinks"),
    ownerLinks: all("ownerLinks"),
    podWarnings: all("podWarnings"),
    nodeSignals: all("nodeSignals"),
    nodeRepairs: all("nodeRepairs"),
    autoscalers: all("autoscalers"),
    schedulerDialects: all("schedulerDialects"),
    draPlugins: all("draPlugins"),
    logSignatures: all("logSignatures"),
    logLinks: all("logLinks"),
    normalEvents: all("normalEvents"),
    rollouts: all("rollouts"),
    supportingPods: all("supportingPods"),
    manifests: all("manifests"),
    preflightSteps: all("preflightSteps"),
    nodePools: all("nodePools"),
    gpuDevices: all("gpuDevices"),
    specEchoes: all("specEchoes"),
  };
}

/** They read each other, so all are watched for good once a rule of another system needs the verdict on one. */
export function onDemandKindsOf(systems: readonly System[], judges: ReadonlyMap<Kind, Judge>): Kind[] {
  const kinds = systems
    .flatMap(({ onDemandKinds = [] }) => onDemandKinds)
    .filter((kind) => !judges.get(kind)?.replaces);
  const isNeeded = systems.some(({ selections, onDemandKinds = [] }) =>
    selections.some(({ kind }) => kinds.includes(kind) && !onDemandKinds.includes(kind)),
  );
  return isNeeded ? [] : kinds;
}

/** Each kind's one judge. */
export function judgesOf(systems: readonly System[]): Map<Kind, Judge> {
  const names = new Set<string>();
  const chosen = new Map<string, { readonly system: System; readonly judge: Judge }>();
  for (const system of systems) {
    if (names.has(system.name)) throw new Error(`Two systems are called ${system.name}`);
    names.add(system.name);
    for (const judge of system.judges) {
      const { kind } = judge.selection;
      const rival = chosen.get(kind.id);
      if (rival?.judge.replaces && system.optionalKinds.includes(kind)) continue;
      if (rival && !(judge.replaces && rival.system.optionalKinds.includes(kind)))
        throw new Error(`${kind.id} has two judges, in the systems ${rival.system.name} and ${system.name}`);
      chosen.set(kind.id, { system, judge });
    }
  }
  return new Map([...chosen.values()].map(({ judge }) => [judge.selection.kind, judge]));
}
