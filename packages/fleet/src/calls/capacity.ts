import { compareRefs, forPreflight } from "@muster/api/fleet";
import type { Filter, Forecast, GpuFilter, GpuPool, Listing, PreflightRequest } from "@muster/api/fleet";
import { unlessUnavailable } from "../members/link.js";
import type { MemberCluster } from "../members/member-cluster.js";
import { fanOut } from "./fan-out.js";
import type { Selector } from "./selection.js";

/** A cluster that cannot answer is named as unsynced, and costs the others nothing. */
async function askEach<Item>(
  selector: Selector,
  { clusters, clusterSelector }: Filter,
  ask: (member: MemberCluster) => Promise<{ readonly items: readonly Item[]; readonly complete: boolean }>,
  signal: AbortSignal,
): Promise<Listing<Item>> {
  const { parts } = await selector.select({ clusters, clusterSelector }, signal);
  const sorted = parts.toSorted((a, b) => (a.member.name < b.member.name ? -1 : 1));
  const answers = await fanOut(sorted, async ({ member, mirror: { sync } }) =>
    sync.state === "syncing" || sync.state === "unreachable" ? undefined : ask(member).catch(unlessUnavailable),
  );
  return {
    items: answers.flatMap((answer) => answer?.items ?? []),
    unsynced: sorted.filter((_, at) => !answers[at]?.complete).map(({ member }) => member.name),
  };
}

export function listGpus(selector: Selector, filter: GpuFilter, signal: AbortSignal): Promise<Listing<GpuPool>> {
  const { byNode = false } = filter;
  return askEach(selector, filter, (member) => member.ask("gpus", { byNode }, signal), signal);
}

export async function preflightFleet(
  selector: Selector,
  request: PreflightRequest,
  signal: AbortSignal,
): Promise<Listing<Forecast>> {
  const manifests = forPreflight(request.manifests);
  const { items, unsynced } = await askEach(
    selector,
    request,
    async (member) => ({
      items: await member.ask("preflight", { manifests }, signal),
      complete: member.topLevel.isCompleteFor(undefined),
    }),
    signal,
  );
  return { items: items.toSorted((a, b) => compareRefs(a.ref, b.ref)), unsynced };
}
