import { groupsOf } from "./groups.js";
import { computeDomainName } from "./names.js";
import { autoAnnotation, groupAnnotation, layersOf } from "./set.js";
import type { Layer, Options, PodCliqueSet } from "./set.js";

export interface Problem {
  /** Such as `spec.template.cliques[1].annotations["grove.io/mnnvl-group"]`. */
  readonly field: string;
  readonly message: string;
}

export interface Validation {
  /** With any of these, the set's domains cannot be worked out. */
  readonly errors: readonly Problem[];
  /** Annotations that have no effect. */
  readonly warnings: readonly Problem[];
}

export class InvalidSetError extends Error {
  override readonly name = "InvalidSetError";
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map(({ field, message }) => `${field}: ${message}`).join("; "));
    this.problems = problems;
  }
}

/** Far beyond any real set, so that a slip in `spec.replicas` is refused and not carried out. */
export const mostDomainsPerSet = 10_000;
export const longestLabel = 63;
const longestName = 253;

/** Grove's CRD checks none of this, and its webhook may be absent. */
export function validate(set: PodCliqueSet, options: Options = {}): Validation {
  const layers = layersOf(set);
  const errors = layers.flatMap((layer) => problemAt(layer, groupAnnotation, faultOfGroup(layer, options)));
  return {
    errors: errors.length > 0 ? errors : sizeProblems(set, groupsOf(set, options)),
    warnings: layers.flatMap((layer) => problemAt(layer, autoAnnotation, faultOfSwitch(layer))),
  };
}

/** For an admission webhook. Running pods cannot move to another domain, so the annotations may never change. */
export function validateUpdate(before: PodCliqueSet, after: PodCliqueSet): Problem[] {
  const earlier = new Map(layersOf(before).map(({ id, annotations }) => [id, annotations]));
  return layersOf(after).flatMap((layer) => {
    const annotations = earlier.get(layer.id);
    if (!annotations) return [];
    return [autoAnnotation, groupAnnotation].flatMap((key) =>
      problemAt(layer, key, faultOfChange(annotations[key], layer.annotations[key])),
    );
  });
}

function problemAt({ path }: Layer, key: string, message: string | undefined): Problem[] {
  return message === undefined ? [] : [{ field: `${path}["${key}"]`, message }];
}

function faultOfGroup({ annotations }: Layer, { groups }: Options): string | undefined {
  const group = annotations[groupAnnotation];
  if (group === undefined) return undefined;
  if (group === "") return "must not be empty";
  if (group.length > longestLabel) return `must have at most ${longestLabel} characters, but has ${group.length}`;
  if (!/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(group)) {
    return `${quote(group)} must be lower-case letters, digits and "-", and begin and end with a letter or digit`;
  }
  // A union has no precedence to settle this with.
  const contradicted = groups === "union" && annotations[autoAnnotation] === "disabled";
  return contradicted ? `contradicts ${autoAnnotation}: disabled` : undefined;
}

function faultOfSwitch({ annotations }: Layer): string | undefined {
  const value = annotations[autoAnnotation];
  if (value === undefined || value === "enabled" || value === "disabled") return undefined;
  return `${quote(value)} is ignored: it must be "enabled" or "disabled"`;
}

function faultOfChange(before: string | undefined, after: string | undefined): string | undefined {
  if (before === after) return undefined;
  if (before === undefined) return "cannot be added after creation";
  if (after === undefined) return "cannot be removed after creation";
  return `cannot be changed from ${quote(before)} to ${quote(after)}`;
}

function sizeProblems({ metadata, spec: { replicas = 0 } }: PodCliqueSet, groups: readonly string[]): Problem[] {
  if (groups.length === 0 || replicas === 0) return [];
  if (!Number.isInteger(replicas) || replicas < 0) {
    return [{ field: "spec.replicas", message: `must be a whole number, 0 or more, but is ${replicas}` }];
  }
  if (replicas * groups.length > mostDomainsPerSet) {
    const message = `calls for ${replicas * groups.length} ComputeDomains; the limit is ${mostDomainsPerSet} per set`;
    return [{ field: "spec.replicas", message }];
  }
  const tooLong = groups.some((group) => computeDomainName(metadata.name, replicas - 1, group).length > longestName);
  const message = `is too long: a ComputeDomain's name would have more than ${longestName} characters`;
  return tooLong ? [{ field: "metadata.name", message }] : [];
}

function quote(value: string): string {
  return JSON.stringify(value.length > longestLabel ? `${value.slice(0, longestLabel)}…` : value);
}
