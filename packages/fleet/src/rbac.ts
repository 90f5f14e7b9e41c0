// `@muster/fleet/rbac`: the least that Muster must be allowed in a member cluster.
import type { Controller, ControllerName, Permission, Verb } from "@muster/controllers";
import { customResourceDefinitions, selectedName, selectedNamespace } from "@muster/kube";
import { entry, kindId } from "@muster/predicates";
import type { Resource } from "@muster/predicates";
import { Event, Pod, runtimeClasses } from "@muster/readiness/rules";
import type { Configured } from "./config/policy.js";
import { catalogFor, controllersFor } from "./extensions/extensions.js";
import type { Extensions } from "./extensions/extensions.js";

export interface Usage extends Pick<Configured, "policy" | "limit">, Extensions {
  /** It reads the logs of root causes. */
  readonly logs?: boolean | undefined;
  /** Controllers that only plan. */
  readonly plans?: readonly ControllerName[] | undefined;
}

export interface PolicyRule {
  readonly apiGroups: readonly string[];
  readonly resources: readonly string[];
  readonly resourceNames?: readonly string[];
  readonly verbs: readonly Verb[];
}

export interface Rights {
  /** By namespace. Those under the empty name are for the whole cluster. */
  readonly rules: ReadonlyMap<string, readonly PolicyRule[]>;
  /** What a person should know before applying them. */
  readonly caveats: readonly string[];
}

/** A controller's permission, or one of the engine's own. */
type Needed = Omit<Permission, "subresource"> & { readonly subresource?: string };

export async function rightsFor(usage: Usage): Promise<Rights> {
  const { policy, limit, plans = [] } = usage;
  const catalog = await catalogFor(usage);
  const { kinds } = catalog;
  const permissions: Needed[] = kinds.map(toRead);
  if (usage.logs) permissions.push({ kind: Pod, subresource: "log", verbs: ["get"] });
  for (const { history } of catalog.hooks.rollouts) {
    if (history) permissions.push({ kind: history.resource, verbs: ["list"] });
  }
  // Their metadata tells when a system is installed.
  permissions.push({ kind: customResourceDefinitions, verbs: ["list", "watch"] });
  // Only a preflight reads them.
  permissions.push({ kind: runtimeClasses, verbs: ["get"] });
  const caveats = kinds
    .filter(({ guessed }) => guessed)
    .map((kind) => `${kindId(kind)} is taken to be ${limit ? "namespaced, and " : ""}served as ${kind.plural}`);

  for (const { name, create } of await controllersFor(usage)) {
    if (!policy.manage.includes(name) && !plans.includes(name)) continue;
    const controller = create({ settings: policy.settings, catalog });
    if (limit && !subjectsOf(controller).some(({ namespaced }) => namespaced)) {
      caveats.push(`${name} does nothing in a cluster that is limited to namespaces, and gets no rights`);
      continue;
    }
    const { fetches, writes } = controller;
    permissions.push(...controller.kinds.map(toRead));
    permissions.push(...fetches.map((kind): Permission => ({ kind, verbs: ["get"] })));
    if (policy.manage.includes(name)) permissions.push(...writes, { kind: Event, verbs: ["create"] });
  }

  const placed = new Map<string, Needed[]>();
  for (const permission of permissions) {
    for (const namespace of placesOf(permission.kind, limit)) entry(placed, namespace, () => []).push(permission);
  }
  return { rules: new Map([...placed].map(([namespace, some]) => [namespace, rulesOf(some)])), caveats };
}

function subjectsOf({ planners }: Controller): Resource[] {
  return planners.map(({ rule }) => rule.selection.kind);
}

function toRead(kind: Resource): Permission {
  return { kind, verbs: ["get", "list", "watch"] };
}

function placesOf(kind: Resource, limit: Usage["limit"]): readonly string[] {
  const own = selectedNamespace(kind);
  if (own !== undefined) return [own];
  if (!limit) return [""];
  if (kind.namespaced) return limit.namespaces;
  return limit.clusterResources ? [""] : [];
}

/** One rule for the resources of a group that need the same verbs. */
function rulesOf(permissions: readonly Needed[]): PolicyRule[] {
  const byResource = new Map<string, { group: string; resource: string; name?: string; verbs: Set<Verb> }>();
  for (const { kind, subresource, verbs } of permissions) {
    const resource = subresource ? `${kind.plural}/${subresource}` : kind.plural;
    const target = { group: kind.group, resource, name: selectedName(kind) };
    const known = entry(byResource, JSON.stringify(target), () => ({ ...target, verbs: new Set<Verb>() }));
    for (const verb of verbs) known.verbs.add(verb);
  }

  const rules = new Map<string, PolicyRule & { resources: string[] }>();
  for (const [, { group, resource, name, verbs }] of [...byResource].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const rule = { apiGroups: [group], resources: [], ...(name && { resourceNames: [name] }), verbs: [...verbs] };
    entry(rules, JSON.stringify(rule), () => rule).resources.push(resource);
  }
  return [...rules.values()];
}
