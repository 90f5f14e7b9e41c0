import { rankCauses, refKey } from "@muster/api/fleet";
import type { ClusterCauses, Explanation, Fault, FleetCause, RankedCause, Ref, StatusTree } from "@muster/api/fleet";

export interface NarrowedCause extends FleetCause {
  /** It stood for several objects, and the one that it names may belong to a workload that is filtered out. */
  readonly mayBeAnothers: boolean;
}

export type ShownCause = RankedCause<NarrowedCause>;

/** Stands for whatever the viewer may not see. */
export const isHidden = ({ reason, ref }: Pick<Fault, "reason" | "ref">): boolean =>
  reason === "Hidden" && ref.apiVersion === "";

/** The well-known fault that its log shows, or else its reason. */
export function classOf({ log, reason }: Fault): string {
  return log && log.class !== "" ? log.class : reason;
}

/** In the command's order. Causes trail the statuses a little, so one whose workloads have all recovered goes at once. */
export function causesOf(byCluster: Iterable<ClusterCauses>, isShown: (workload: Ref) => boolean): ShownCause[] {
  const narrowed = [...byCluster]
    .flatMap(({ causes }) => causes)
    .map((cause): NarrowedCause => {
      const blocks = cause.blocks.filter(isShown);
      const mayBeAnothers = cause.count > 1 && blocks.length < cause.blocks.length;
      return { ...cause, blocks, mayBeAnothers, ...(mayBeAnothers && { count: 1, alike: [] }) };
    });
  return rankCauses(narrowed.filter(({ blocks }) => blocks.length > 0));
}

/** The same fault, as one workload that it blocks has it. */
export function ownFault(cause: Fault, { rootCauses }: Explanation): Fault | undefined {
  const alike = rootCauses.filter(
    ({ ref, reason }) =>
      ref.kind === cause.ref.kind && ref.namespace === cause.ref.namespace && reason === cause.reason,
  );
  return (
    alike.find(({ ref }) => refKey(ref) === refKey(cause.ref)) ??
    alike.find(({ message }) => message === cause.message) ??
    alike.find(({ log }) => log?.class === cause.log?.class) ??
    alike[0]
  );
}

/** The last object that the viewer may see on the way to a hidden cause. */
export function lastVisible<Top extends Pick<StatusTree, "children">>(node: Top): Top | StatusTree | undefined {
  if (node.children.some(isHidden)) return node;
  return node.children.map(lastVisible).find(Boolean);
}
