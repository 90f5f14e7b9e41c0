import { compareRefs, FleetError, forGate, refKey } from "@muster/api/fleet";
import type { Comparison, GateRequest, Listing, ObjectSelection } from "@muster/api/fleet";
import { apiVersionOf } from "@muster/predicates";
import type { MemberCluster } from "../members/member-cluster.js";
import { fanOut } from "./fan-out.js";
import type { Part, Selected, Selector } from "./selection.js";

/** A cluster that takes longer counts as unsynced, and keeps the news of the others back no further. */
const answerMs = 20_000;

/** Undefined if the cluster cannot tell. */
type Found = readonly Comparison[] | undefined;

interface Asking {
  readonly current: boolean;
  readonly signal: AbortSignal;
}

/** Each selected cluster is among the unsynced, or has an item that is not passed over. */
export async function compareFleet(
  selector: Selector,
  request: GateRequest,
  { current, signal }: Asking,
): Promise<Listing<Comparison>> {
  const { clusters, clusterSelector, manifests, ignoredFields, objects } = forGate(request);
  const scope = { clusters, clusterSelector };
  const { parts } = await selector.select(scope, signal);
  const selections = await Promise.all(
    objects.map(async (wanted) => ({ wanted, selected: await select(selector, { ...scope, ...wanted }, signal) })),
  );
  const deadline = AbortSignal.timeout(answerMs);
  const asking = { current, signal: AbortSignal.any([signal, deadline]) };

  async function findIn(member: MemberCluster): Promise<Found> {
    const found = await Promise.all([
      manifests.length > 0 ? member.ask("compare", { manifests, ignoredFields }, asking.signal) : [],
      ...selections.map(({ wanted, selected }) => selectedIn(member, wanted, selected, asking)),
    ]);
    if (found.includes(undefined)) return undefined;
    // An object that is asked for twice is held to its manifest, which comes first.
    const items = [
      ...new Map(
        found
          .flatMap((some = []) => some)
          .reverse()
          .map((one) => [refKey(one.ref), one]),
      ).values(),
    ];
    const isEmpty = items.every(({ outcome }) => outcome === "passed-over");
    return isEmpty ? [...items, absence(member, {}, "has nothing with a readiness to wait for")] : items;
  }

  const answers = await fanOut(parts, async ({ member, mirror: { sync } }) => {
    if (sync.state === "syncing" || sync.state === "unreachable") return undefined;
    return findIn(member).catch((error: unknown) => {
      if (deadline.aborted || FleetError.from(error).code === "unavailable") return undefined;
      throw error;
    });
  });
  return {
    items: answers.flatMap((found = []) => found).sort((a, b) => compareRefs(a.ref, b.ref)),
    unsynced: parts.flatMap(({ member }, at) => (answers[at] ? [] : [member.name])).sort(),
  };
}

/** A kind that is named with its group may be one that the release brings. Any other that is unknown is a slip. */
async function select(
  selector: Selector,
  filter: ObjectSelection & Pick<GateRequest, "clusters" | "clusterSelector">,
  signal: AbortSignal,
): Promise<Selected> {
  try {
    return await selector.select(filter, signal);
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    if (error.code === "unavailable") return { parts: [], undiscovered: selector.members(filter.clusters) };
    if (error.code === "invalid-argument" && /\..+\./.test(filter.kind ?? "")) return { parts: [], undiscovered: [] };
    throw error;
  }
}

async function selectedIn(
  member: MemberCluster,
  wanted: ObjectSelection,
  { parts, undiscovered }: Selected,
  asking: Asking,
): Promise<Found> {
  if (undiscovered.includes(member)) return undefined;
  const { kind = "", namespace = "", name, labelSelector } = wanted;
  const part = parts.find((one) => one.member === member);
  if (!part) return [absence(member, wanted, `does not exist yet, and nor does the kind ${kind}`)];
  const { resource } = part;
  // A list is never whole while an object that was just made is still on its way.
  if (asking.current && !name && !(await member.ask("catchUp", resource, asking.signal))) return undefined;
  const found = await objectsOf(part, asking.signal);
  if (!found || found.length > 0) return found;
  const type = resource && { apiVersion: apiVersionOf(resource), kind: resource.kind };
  const where = { ...type, name, namespace: resource?.namespaced === false ? "" : namespace };
  const nothing = `no ${resource?.kind ?? "workload"} ${labelSelector ? `has the labels ${labelSelector}` : "exists"} yet`;
  return [absence(member, where, name && !labelSelector ? "does not exist yet" : nothing)];
}

async function objectsOf({ member, mirror, resource, filter, matches }: Part, signal: AbortSignal): Promise<Found> {
  const { namespace, labelSelector = "" } = filter;
  if (!resource)
    return mirror.isCompleteFor(namespace) ? member.ask("workloads", { namespace, labelSelector }, signal) : undefined;
  if (!mirror.sees(resource) || !mirror.covers(namespace)) return undefined;
  return [...mirror.rows.values()].filter(matches).map(({ status: { ref }, uid }) => {
    return { ref, uid, outcome: "present", message: "exists", generation: 0, warnings: [] };
  });
}

function absence(member: MemberCluster, where: ObjectSelection & { apiVersion?: string }, message: string): Comparison {
  const { apiVersion = "", kind = "", namespace = "", name = "" } = where;
  const ref = { cluster: member.name, apiVersion, kind, namespace, name };
  return { ref, outcome: "absent", message, uid: "", generation: 0, warnings: [] };
}
