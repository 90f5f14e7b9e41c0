import type { Fleet } from "@muster/api/fleet";
import type { ClusterRegistry } from "@muster/fleet";
import { checkForPause, onPause } from "@muster/kube/pause";

export interface PauseBarrier {
  /** Resolves once the statuses in this thread are what the workers now know. */
  pass(): Promise<void>;
  guard(fleet: Fleet): Fleet;
  close(): void;
}

/**
 * After a pause of the process, the calls that have queued up would be served before the workers could say that their
 * statuses are old. So they are held until each worker has reported, or has been found dead.
 */
export function createPauseBarrier({ members }: ClusterRegistry): PauseBarrier {
  let flushed: Promise<unknown> | undefined;
  const close = onPause(() => {
    const live = [...members.values()].filter(({ description }) => description.server !== "");
    flushed = Promise.allSettled(live.map((member) => member.ask("flush", undefined, new AbortController().signal)));
  });

  async function pass(): Promise<void> {
    checkForPause();
    await flushed;
  }

  async function* passThen<T>(open: () => AsyncIterable<T>): AsyncIterable<T> {
    await pass();
    yield* open();
  }

  return {
    pass,
    close,
    guard: (fleet) => ({
      listClusters: (...call) => pass().then(() => fleet.listClusters(...call)),
      listStatuses: (...call) => pass().then(() => fleet.listStatuses(...call)),
      listCauses: (...call) => pass().then(() => fleet.listCauses(...call)),
      getStatus: (...call) => pass().then(() => fleet.getStatus(...call)),
      getHistory: (...call) => pass().then(() => fleet.getHistory(...call)),
      listTransitions: (...call) => pass().then(() => fleet.listTransitions(...call)),
      explain: (...call) => pass().then(() => fleet.explain(...call)),
      plan: (...call) => pass().then(() => fleet.plan(...call)),
      listGpus: (...call) => pass().then(() => fleet.listGpus(...call)),
      preflight: (...call) => pass().then(() => fleet.preflight(...call)),
      compare: (...call) => pass().then(() => fleet.compare(...call)),
      watchStatuses: (...call) => passThen(() => fleet.watchStatuses(...call)),
      waitReady: (...call) => passThen(() => fleet.waitReady(...call)),
    }),
  };
}
