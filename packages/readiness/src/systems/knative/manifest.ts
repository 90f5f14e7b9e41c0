import { fieldAt, textAt, wholeNumber } from "../../authoring.js";
import type { ManifestReader } from "../../authoring.js";
import { KnativeService } from "./kinds.js";

export const serviceManifests: ManifestReader = {
  kind: KnativeService,
  demand(service) {
    const template = fieldAt(service, "spec", "template");
    function scale(bound: "min" | "initial"): number | undefined {
      const [key, text] = [`${bound}-scale`, `${bound}Scale`]
        .map((name) => `autoscaling.knative.dev/${name}`)
        .map((name) => [name, textAt(template, "metadata", "annotations", name)] as const)
        .find(([, value]) => value !== undefined) ?? ["", undefined];
      if (text === undefined || wholeNumber(text) !== undefined) return wholeNumber(text);
      throw new TypeError(`${key} must be a whole number, not ${JSON.stringify(text)}`);
    }
    // One that starts at zero still needs a pod for its first request.
    const replicas = Math.max(1, scale("min") ?? 0, scale("initial") ?? 0);
    // The old Revision keeps its pods until the new one is ready.
    const rollout = { maxSurge: replicas, maxUnavailable: 0 };
    return { components: [{ name: "", replicas, podSets: [{ role: "", count: 1, template }], rollout }] };
  },
};
