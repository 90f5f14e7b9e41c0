import { blockedBy, notReady } from "../../authoring.js";
import type { OwnerLink } from "../../authoring.js";
import { Workload } from "./kinds.js";

/** Kueue holds a Job, or any other kind that it manages as a whole, back by suspending it. */
export const workloadLink: OwnerLink = (_owner, finding, view) => {
  const queued = notReady(view.children(Workload).results());
  if (queued.length === 0) return undefined;
  const waits =
    finding.state === "suspended"
      ? "suspended until Kueue admits it"
      : `waits for Kueue to admit it; ${finding.message}`;
  return blockedBy(queued, "Queued", waits);
};
