// Who wrote each part of an object. It tells what an earlier release left behind from what a webhook or a person added.
import { entry, isRecord } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { itemsAt } from "../rollouts/settings.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import { alwaysSerialized } from "./defaults.js";

export const lastApplied = "kubectl.kubernetes.io/last-applied-configuration";

/** What one writer is on record for, at one place in an object. */
type Trace =
  /** A part of the manifest that was last applied. */
  | { readonly type: "manifest"; readonly value: unknown }
  /** A node of `managedFields`. Those of an update, unlike those of an apply, include the server's defaults. */
  | { readonly type: "fields"; readonly node: Readonly<Record<string, unknown>>; readonly isApply: boolean }
  /** Within a list or map that is tracked only as a whole, with whatever was added on its way in. */
  | { readonly type: "whole" };

interface Writers {
  /** Whoever applies releases. */
  readonly release: readonly Trace[];
  readonly controllers: readonly Trace[];
  /** All who may have taken a whole list over from the release, by changing one item. */
  readonly heirs: readonly Trace[];
}

/** One place in an object. */
export class Provenance {
  readonly #release: readonly Trace[];
  readonly #controllers: readonly Trace[];
  readonly #heirs: readonly Trace[];

  constructor({ release = [], controllers = [], heirs = [] }: Partial<Writers> = {}) {
    this.#release = release;
    this.#controllers = controllers;
    this.#heirs = heirs;
  }

  /** The release wrote it, or may have. */
  get isReleased(): boolean {
    return this.#release.length > 0 || this.isInWhole;
  }

  /** It stood in a manifest, and so is neither a default nor a webhook's. */
  get isCertain(): boolean {
    return this.#release.some((trace) => trace.type === "manifest" || (trace.type === "fields" && trace.isApply));
  }

  get isInWhole(): boolean {
    return [...this.#release, ...this.#heirs].some(({ type }) => type === "whole");
  }

  /** A controller wrote it last. */
  get isControlled(): boolean {
    return this.#controllers.length > 0 && this.#release.every(({ type }) => type === "manifest");
  }

  /** A list of plain values that is tracked value by value. */
  get isSet(): boolean {
    return this.#release.some((trace) => trace.type === "fields" && Object.keys(trace.node).some(isSetKey));
  }

  /** What the last applied manifest had here, if that is on record. */
  get written(): unknown {
    return this.#release.find((trace) => trace.type === "manifest")?.value;
  }

  field(name: string): Provenance {
    return this.#step((trace) => fieldOf(trace, name));
  }

  item(list: readonly unknown[], at: number): Provenance {
    return this.#step((trace) => itemOf(trace, list, at));
  }

  #step(down: (trace: Trace) => Trace | undefined): Provenance {
    const all = (traces: readonly Trace[]): Trace[] => traces.flatMap((trace) => down(trace) ?? []);
    return new Provenance({
      release: all(this.#release),
      controllers: all(this.#controllers),
      heirs: all(this.#heirs),
    });
  }
}

const isSetKey = (key: string): boolean => key.startsWith("v:");

function fieldOf(trace: Trace, name: string): Trace | undefined {
  if (trace.type === "whole") return trace;
  if (trace.type === "manifest") {
    const value = fieldAt(trace.value, name);
    return value === undefined || value === null ? undefined : { type: "manifest", value };
  }
  if (Object.keys(trace.node).length === 0) return { type: "whole" };
  const node = trace.node[`f:${name}`];
  if (!isRecord(node)) return undefined;
  // These are on record even while empty, so that says nothing of what a webhook has put into them.
  return { ...trace, node: alwaysSerialized.has(name) ? { ".": {}, ...node } : node };
}

function itemOf(trace: Trace, list: readonly unknown[], at: number): Trace | undefined {
  const item = list[at];
  const name = textAt(item, "name");
  if (trace.type === "whole") return trace;
  if (trace.type === "manifest") {
    const written = itemsAt(trace.value);
    if (isWithin(written[at], item)) return { type: "manifest", value: written[at] };
    const namesakes = indexOf(written, () => written.map((one) => [one, one])).get(name) ?? [];
    const [value = written.length === list.length && name === undefined ? written[at] : undefined] =
      namesakes.find(([one]) => isWithin(one, item)) ?? (name === undefined ? undefined : namesakes[0]) ?? [];
    return value === undefined ? undefined : { type: "manifest", value };
  }
  const index = indexOf(trace.node, () =>
    Object.entries(trace.node).map(([key, node]) => [parsed(key.slice(2)), node]),
  );
  if (index.size === 0) return { type: "whole" };
  const keyed = [...new Set([name, undefined])].flatMap((one) => index.get(one) ?? []);
  const [, node] = keyed.find(([key]) => isWithin(key, item)) ?? [];
  return isRecord(node) ? { ...trace, node: { ".": {}, ...node } } : undefined;
}

type Keyed = readonly [key: unknown, value: unknown];
const indexes = new WeakMap<object, Map<string | undefined, Keyed[]>>();

/** A list's items by their names, so that a long one is not searched for each of them. */
function indexOf(list: object, items: () => readonly Keyed[]): ReadonlyMap<string | undefined, readonly Keyed[]> {
  let index = indexes.get(list);
  if (index) return index;
  indexes.set(list, (index = new Map<string | undefined, Keyed[]>()));
  for (const item of items()) entry(index, textAt(item[0], "name"), () => []).push(item);
  return index;
}

function isWithin(part: unknown, whole: unknown): boolean {
  if (Array.isArray(part)) return Array.isArray(whole) && part.every((one, at) => isWithin(one, whole[at]));
  if (!isRecord(part)) return part === whole;
  return isRecord(whole) && Object.entries(part).every(([name, value]) => isWithin(value, whole[name]));
}

function parsed(json: string | undefined): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}

interface Manager {
  readonly name: string;
  readonly time: string;
  readonly subresource: string;
  readonly trace: Extract<Trace, { type: "fields" }>;
}

const releaseTools = /^(?:helm|argocd|kustomize|terraform|pulumi|kubectl-client-side-apply)/i;

function managersOf(object: KubeObject): Manager[] {
  return itemsAt(object, "metadata", "managedFields").flatMap((item): Manager[] => {
    const [name = "", time = "", subresource = ""] = ["manager", "time", "subresource"].map((key) => textAt(item, key));
    const node = fieldAt(item, "fieldsV1");
    if (!isRecord(node) || Object.keys(node).length === 0 || subresource === "status") return [];
    return [
      { name, time, subresource, trace: { type: "fields", node, isApply: textAt(item, "operation") === "Apply" } },
    ];
  });
}

/** How much of the manifest a manager is on record for. What is tracked as a whole counts once. */
function shareOf(trace: Trace | undefined, value: unknown): number {
  if (!trace || trace.type === "whole") return 0;
  const shares = Array.isArray(value)
    ? value.map((item, at) => shareOf(itemOf(trace, value, at), item))
    : Object.entries(isRecord(value) ? value : {}).map(([name, inner]) => shareOf(fieldOf(trace, name), inner));
  return shares.reduce((sum, share) => sum + share, 1);
}

/** Undefined if the object keeps no record of its writers. */
export function provenanceOf(object: KubeObject, manifest: KubeObject): Provenance | undefined {
  const managers = managersOf(object);
  const value = parsed(textAt(object, "metadata", "annotations", lastApplied));
  const annotated: Trace | undefined = isRecord(value) ? { type: "manifest", value } : undefined;
  if (managers.length === 0) return annotated && new Provenance({ release: [annotated] });

  const ranked = managers
    .filter(({ subresource }) => subresource === "")
    .map((manager) => ({ ...manager, share: shareOf(manager.trace, manifest) }))
    .sort((a, b) => b.share - a.share || Number(b.trace.isApply) - Number(a.trace.isApply));
  const [first] = ranked;
  const keepsAnnotation = ({ trace }: Manager): boolean =>
    fieldAt(trace.node, "f:metadata", "f:annotations", `f:${lastApplied}`) !== undefined;
  // Argo CD and Flux also write the status and finalizers of their own kinds.
  const isTool = ({ name, trace }: Manager): boolean => releaseTools.test(name) && "f:spec" in trace.node;
  // An update takes over only the fields that it changes, so a tool that has adopted the object may own few.
  const [newest] = ranked
    .filter((one) => isTool(one) || keepsAnnotation(one) || (one.trace.isApply && one === first))
    .filter(({ name, trace }) => name !== "kubectl-last-applied" && (!trace.isApply || trace === first?.trace))
    .sort((a, b) => Number(b.time > a.time) - Number(b.time < a.time));

  const names = new Set([first?.name, newest?.name]);
  const controllers = managers
    .filter(({ name, subresource }) => subresource === "scale" || !(names.has(name) || releaseTools.test(name)))
    .filter(({ name }) => !name.startsWith("kubectl"))
    .map(({ trace }) => trace);
  if (newest && !newest.trace.isApply && annotated && keepsAnnotation(newest))
    return new Provenance({ release: [annotated], controllers });
  const own = newest?.trace.isApply ? [newest] : ranked.filter(({ name }) => names.has(name));
  return new Provenance({
    release: own.map(({ trace }) => trace),
    controllers,
    heirs: ranked.map(({ trace }) => trace),
  });
}
