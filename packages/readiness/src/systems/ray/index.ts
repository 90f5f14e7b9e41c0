import { defineSystem, linkOrder } from "../../authoring.js";
import type { System } from "../../authoring.js";
import { admissionReads } from "./admission.js";
import { appliedSpecReads } from "./applied-spec.js";
import { clusterJudge } from "./cluster.js";
import { endpointsReads } from "./endpoints.js";
import { RayCluster, RayService } from "./kinds.js";
import { clusterManifests, serviceManifests } from "./manifests.js";
import { podsReads } from "./pods.js";
import { proxylessLink, proxylessReads } from "./proxyless.js";
import { crashEvents } from "./replaced-pods.js";
import { serviceRollouts } from "./rollouts.js";
import { serviceJudge } from "./service.js";

export const ray: System = defineSystem({
  name: "ray",
  judges: [serviceJudge, clusterJudge],
  optionalKinds: [RayService, RayCluster],
  // Nothing on its node needs explaining if a worker is unready by design.
  podLinks: [{ order: linkOrder.nodeStack - 1, link: proxylessLink }],
  manifests: [serviceManifests, clusterManifests],
  normalEvents: [crashEvents],
  rollouts: [serviceRollouts],
  reads: [admissionReads, appliedSpecReads, endpointsReads, podsReads, proxylessReads],
});
