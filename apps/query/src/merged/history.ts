import { compareTransitions, refsOf } from "@muster/api/fleet";
import type { CallOptions, Fleet, History, Ref, Target } from "@muster/api/fleet";
import type { Transition, TransitionFilter, Transitions } from "@muster/api/fleet";
import { askReplicas } from "./ask-replicas.js";
import type { Peers } from "./peers.js";
import { locate, route } from "./route.js";

export async function mergeTransitions(
  peers: Peers,
  scope: TransitionFilter,
  options: CallOptions | undefined,
): Promise<Transitions> {
  const clusterOf = ({ status }: Transition): string => status.ref.cluster;
  const ask = (fleet: Fleet): Promise<Transitions> => fleet.listTransitions(scope, options);
  const clustersIn = ({ items, starts }: Transitions): string[] => [
    ...items.map(clusterOf),
    ...starts.map(({ cluster }) => cluster),
  ];
  const all = await askReplicas(peers, { scope, ask, clustersIn }, options);
  return {
    items: all.collect(({ items }) => items, clusterOf).sort(compareTransitions),
    unsynced: all.unsynced,
    starts: all.collect(
      ({ starts }) => starts,
      ({ cluster }) => cluster,
    ),
  };
}

export async function historyAcross(peers: Peers, target: Target, options: CallOptions | undefined): Promise<History> {
  const { kind, namespace, name } = target;
  async function deleted(): Promise<Ref[]> {
    // A replica of an earlier version lacks the call.
    const past = await mergeTransitions(peers, { kind, namespace, name }, options).catch(() => undefined);
    return refsOf(past?.items ?? []);
  }
  const located = await locate(peers, target, options, deleted);
  return route(peers, located, options, (one) => one.getHistory(located, options));
}
