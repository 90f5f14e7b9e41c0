import { entry } from "@muster/predicates";
import type { Kind, Selected } from "@muster/predicates";
import {
  failing,
  gatherWarnings,
  isReady,
  joined,
  kubectl,
  missing,
  notReady,
  ready,
  refOf,
  suspended,
  unobserved,
} from "../../authoring.js";
import type { Common, Finding, ReadinessView, Verdict } from "../../authoring.js";
import { innermost } from "./errors.js";

export const syncFields = { observedGeneration: Number, lastErrors: [{ description: String }] } as const;

/** A set or a scaling group: each of its replicas has one child, named `<parent>-<index>-<part>`, for each part. */
type Parent = Common & { readonly status: Selected<typeof syncFields> };

export interface Part {
  readonly kind: Kind;
  readonly name: string;
}

export interface Children {
  /** Each replica's children, in the order of the parts. */
  readonly members: readonly (readonly Verdict[])[];
  /** How many have all their children ready. */
  readonly available: number;
  readonly unready: readonly Verdict[];
  /** The children that are ready, but below their desired count. */
  readonly degraded: readonly Verdict[];
  readonly warnings: readonly string[];
}

/** A mistyped `replicas` must not cost a verdict per replica that will never exist. */
const mostMissing = 100;

export function childrenOf(parent: Parent, want: number, parts: readonly Part[], view: ReadinessView): Children {
  if (parts.length === 0) return { members: [], available: want, unready: [], degraded: [], warnings: [] };
  const existing = new Map<Kind, Map<string, Verdict>>();
  const ofKind = (kind: Kind): Map<string, Verdict> =>
    entry(
      existing,
      kind,
      () =>
        new Map(
          view
            .children(kind)
            .results()
            .map((child) => [child.ref.name, child]),
        ),
    );
  const most = parts.reduce((largest, { kind }) => Math.max(largest, ofKind(kind).size), 0) + mostMissing;
  const whyAbsent = absence(parent);

  const members = Array.from({ length: Math.min(want, most) }, (_, index) =>
    parts.map(({ kind, name: part }) => {
      const name = `${parent.metadata.name}-${index}-${part}`;
      const fault = `${parent.metadata.name} ${part}`;
      return ofKind(kind).get(name) ?? missing(view, kind, name, parent.metadata.namespace, { ...whyAbsent, fault });
    }),
  );
  const children = members.flat();
  return {
    members,
    available: members.filter((replica) => replica.every(isReady)).length,
    unready: notReady(children),
    degraded: children.filter((child) => isReady(child) && child.reason === "Degraded"),
    warnings: gatherWarnings(children),
  };
}

/** `lastErrors` outlives the error. It is known to be current only while it holds `observedGeneration` back. */
function absence(parent: Parent): Partial<Finding> {
  const hint = kubectl("describe", refOf(parent));
  const error = parent.status.lastErrors.at(-1)?.description;
  if (error === undefined) return { hint };
  const message = `does not exist; Grove's last error was: ${innermost(error)}`;
  return { hint, message, state: unobserved(parent) ? "failing" : "progressing" };
}

/** For a parent that has enough replicas. It lists what it does without, for an owner that wants them all. */
export function enoughReplicas(
  { available, unready, degraded, warnings }: Children,
  want: number,
  needed: number,
): Finding {
  const summary = `available ${available} of ${want}`;
  const [first, ...others] = degraded;
  if (available >= want && !first) return ready("Available", summary, { warnings });
  const message = joined(
    "; ",
    available < want ? `${summary}, which meets its minimum of ${needed}` : summary,
    first && `${first.ref.kind}/${first.ref.name}: ${first.message}`,
    others.length > 0 && `${others.length} more below the desired count`,
  );
  const blockers = [...unready, ...degraded.filter((child) => child.blockers.length > 0)];
  return ready("Degraded", message, { warnings, blockers });
}

/** Cliques and groups are scaled directly, past the admission check of the set's template. */
export function scaledTooLow(want: number, needed: number): Finding | undefined {
  if (want >= needed) return undefined;
  const hint = { advice: `Scale it to at least ${needed}` };
  return want === 0
    ? suspended("ScaledToZero", `scaled to zero, below its minimum of ${needed}`, { hint })
    : failing("BelowMinimum", `scaled to ${want}, below its minimum of ${needed}`, { hint });
}
