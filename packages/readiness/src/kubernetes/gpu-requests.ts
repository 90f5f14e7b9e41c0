import { eachValue, rule } from "@muster/predicates";
import type { Rule, Selected, Selection, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { ResourceClaim, ResourceClaimTemplate } from "./kinds.js";

const container = { resources: { limits: eachValue(true), requests: eachValue(true) } } as const;

export const gpuRequestFields = {
  containers: [container],
  initContainers: [container],
  resourceClaims: [{ resourceClaimName: String, resourceClaimTemplateName: String }],
} as const;

export const deviceRequestFields = {
  requests: [
    { deviceClassName: String, exactly: { deviceClassName: String }, firstAvailable: [{ deviceClassName: String }] },
  ],
} as const;

const claimRequests = ResourceClaim.select({ spec: { devices: deviceRequestFields } });
const templateRequests = ResourceClaimTemplate.select({ spec: { spec: { devices: deviceRequestFields } } });

export function deviceClassesOf(devices: Selected<typeof deviceRequestFields> | undefined): string[] {
  return (devices?.requests ?? [])
    .flatMap((request) => [request, request.exactly, ...request.firstAvailable])
    .flatMap(({ deviceClassName }) => deviceClassName ?? []);
}

/** Whole, shared or partitioned, through the device plugin or through a claim. */
export function asksForGpus(pod: Selected<typeof gpuRequestFields>, view: View): boolean {
  const byResource = [...pod.containers, ...pod.initContainers]
    .flatMap(({ resources }) => [...Object.entries(resources.limits), ...Object.entries(resources.requests)])
    .some(([resource, quantity]) => /^nvidia\.com\/(gpu|mig-)/.test(resource) && isPositive(quantity));
  return (
    byResource ||
    pod.resourceClaims
      .map(({ resourceClaimName, resourceClaimTemplateName }) =>
        ifVisible(
          () =>
            view.get(templateRequests, resourceClaimTemplateName)?.spec ?? view.get(claimRequests, resourceClaimName),
        ),
      )
      .flatMap((claim) => deviceClassesOf(claim?.spec.devices))
      .some((deviceClass) => /(^|\.)(gpu|mig)\.nvidia\.com$/.test(deviceClass))
  );
}

/** A quantity is a number or a string. */
export function isPositive(quantity: unknown): boolean {
  return (typeof quantity === "number" ? quantity : typeof quantity === "string" ? Number.parseFloat(quantity) : 0) > 0;
}

export const templateFields = { spec: { template: { spec: gpuRequestFields } } } as const;

export function templateOnGpus(selection: Selection<Selected<typeof templateFields>>): Rule<boolean> {
  return rule(selection, ({ spec }, view) => asksForGpus(spec.template.spec, view));
}

export const gpuRequestsReads = [claimRequests, templateRequests];
