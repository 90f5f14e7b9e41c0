import pLimit from "p-limit";
import { deadline } from "../waiting.js";

const turns = pLimit(32);
const turnMs = 1000;

/**
 * Resolves when a cluster may make its first lists. A thousand at once would fill the thread with pages, and keep it
 * from their heartbeats. A turn lasts while the cluster's pages keep the thread `busy`, and a second longer: so a
 * cluster that does not answer holds the others up for no more than that.
 */
export function takeTurn(busy: () => boolean, closed: AbortSignal): Promise<void> {
  return new Promise((begin) => {
    void turns(() => {
      begin();
      if (closed.aborted) return undefined;
      return new Promise<void>((end) => {
        const limit = deadline(turnMs, end, busy);
        closed.addEventListener("abort", () => {
          limit.clear();
          end();
        });
      });
    });
  });
}
