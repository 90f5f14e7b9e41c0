// Who holds a ClusterQueue's quota.
import { byType, defineIndex, eachValue } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  ifVisible,
  isGpuResource,
  largestShares,
  namesOfHolders,
  sumOf,
} from "../../authoring.js";
import type { Named, Share } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { Workload } from "./kinds.js";

const holderFields = Workload.select({
  metadata: { ownerReferences: [{ kind: String, name: String }] },
  status: {
    admission: { clusterQueue: String, podSetAssignments: [{ resourceUsage: eachValue(true) }] },
    conditions: byType({ Finished: { status: String } }),
  },
});

const admittedBy = defineIndex(holderFields, ({ status }) => [
  status.conditions.Finished?.status === "True" ? undefined : status.admission.clusterQueue,
]);

function findHolders(key: string, view: View): Share[] {
  const [queue, resource] = JSON.parse(key) as [string, string];
  return largestShares(
    view.list(holderFields, admittedBy(queue)).map((holder) => {
      const usage = sumOf(
        holder.status.admission.podSetAssignments.map(({ resourceUsage }) => amountsOf(resourceUsage)),
      );
      return { workload: nameOf(holder), amount: amountIn(usage, resource) };
    }),
  );
}

/** The object that people know it by. */
function nameOf({ kind, metadata }: InputOf<typeof holderFields>): Named {
  const { namespace, uid } = metadata;
  const owner = metadata.ownerReferences.find((one) => one.kind !== Pod.kind);
  return { kind: owner?.kind ?? kind, metadata: { namespace, uid, name: owner?.name ?? metadata.name } };
}

/** `nvidia.com/gpu is held by …`, for the resource that Kueue's refusal names. */
export function quotaHolders(queue: string, refusal: string, view: View): string | undefined {
  const short = [...refusal.matchAll(/insufficient unused quota for (\S+) in/g)].flatMap(
    ([, resource]) => resource ?? [],
  );
  const resource = short.find(isGpuResource) ?? short[0];
  if (resource === undefined) return undefined;
  const holders = ifVisible(() => view.shared(findHolders, JSON.stringify([queue, resource]))) ?? [];
  return holders.length > 0 ? `${resource} is held by ${namesOfHolders(holders, resource, "")}` : undefined;
}

export const holdersReads = [admittedBy];
