import { ifVisible, isReady, probe, suspended } from "../../authoring.js";
import type { Finding } from "../../authoring.js";
import { Workload } from "../kueue/kinds.js";
import { RayService } from "./kinds.js";

interface Admission {
  /** Set while the service waits in a queue. */
  readonly queued?: Finding;
  /** Set once Kueue has admitted it and lifted its hold. */
  readonly admittedAt?: string;
}

/** Kueue gives a service one Workload, and holds it back through `rayClusterConfig.suspend`. Its clusters have none. */
export const admission = probe(
  RayService.select({ spec: { rayClusterConfig: { suspend: Boolean } } }),
  (service, view): Admission | undefined => {
    if (!service.spec.rayClusterConfig.suspend) {
      const admitted = ifVisible(() => view.children(Workload).results().find(isReady));
      return admitted && { admittedAt: admitted.since };
    }
    for (const link of view.hooks.ownerLinks) {
      const queued = ifVisible(() => link(service, suspended("Suspended", "suspended"), view));
      if (queued) return { queued };
    }
    return undefined;
  },
);

export const admissionReads = [admission, Workload.select({})];
