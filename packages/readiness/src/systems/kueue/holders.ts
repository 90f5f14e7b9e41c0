// Who holds a ClusterQueue's quota.
import { amountOf, byType, defineIndex, eachValue } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  amountIn,
  amountsOf,
  ifVisible,
  isGpuResource,
  joined,
  largestShares,
  namesOfHolders,
  someNames,
  sumOf,
} from "../../authoring.js";
import type { Named, Share } from "../../authoring.js";
import { Pod } from "../../kubernetes/kinds.js";
import { ClusterQueue, Workload } from "./kinds.js";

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

const memberFields = ClusterQueue.select({
  spec: { cohort: String, cohortName: String },
  status: { flavorsReservation: [{ resources: [{ name: String, borrowed: true }] }] },
});
type Member = InputOf<typeof memberFields>;

const cohortOf = ({ spec }: Member): string | undefined => spec.cohortName ?? spec.cohort;
const membersOf = defineIndex(memberFields, (queue) => [cohortOf(queue)]);

/** The other queues of its cohort that use more than their own quota. */
function borrowersBeside(queue: string, resource: string, view: View): string[] {
  const own = view.get(memberFields, queue);
  const cohort = own && cohortOf(own);
  if (!cohort) return [];
  const borrows = ({ status }: Member): boolean =>
    status.flavorsReservation.some(({ resources }) =>
      resources.some(({ name, borrowed = 0 }) => name === resource && amountOf(borrowed) > 0),
    );
  return view
    .list(memberFields, membersOf(cohort))
    .flatMap((member) => (member.metadata.name !== queue && borrows(member) ? [member.metadata.name] : []));
}

function findHolders(key: string, view: View): Share[] {
  const [resource, ...queues] = JSON.parse(key) as [string, ...string[]];
  return largestShares(
    queues
      .flatMap((queue) => view.list(holderFields, admittedBy(queue)))
      .map((holder) => {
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
  const holdersIn = (queues: readonly string[]): string =>
    namesOfHolders(
      ifVisible(() => view.shared(findHolders, JSON.stringify([resource, ...queues]))) ?? [],
      resource,
      "",
    );
  const own = holdersIn([queue]);
  const borrowers = ifVisible(() => borrowersBeside(queue, resource, view)) ?? [];
  const theirs = borrowers.length > 0 && holdersIn(borrowers);
  return joined(
    "; ",
    own && `${resource} is held by ${own}`,
    theirs &&
      `in its cohort, ${resource} is borrowed by ClusterQueue ${someNames(borrowers)}, where it is held by ${theirs}`,
  );
}

export const holdersReads = [admittedBy, membersOf];
