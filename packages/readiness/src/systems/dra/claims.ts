import { byType, optional } from "@muster/predicates";
import type { Identity, Selected, View } from "@muster/predicates";
import {
  deviceClassesOf,
  deviceRequestFields,
  ifVisible,
  joined,
  judge,
  plural,
  progressing,
  quoted,
  ready,
} from "../../authoring.js";
import { Pod, ResourceClaim, ResourceClaimTemplate } from "../../kubernetes/kinds.js";
import { channelDriver, driverOfClass, drivers } from "./drivers.js";
import type { Driver } from "./drivers.js";

export const claimJudge = judge(
  ResourceClaim.select({
    status: {
      allocation: optional({ devices: { results: [{ device: String }] } }),
      devices: [{ device: String, conditions: byType({ Ready: { status: String, reason: String, message: String } }) }],
    },
  }),
  ({ status: { allocation, devices } }) => {
    if (!allocation) return progressing("NotAllocated", "not allocated; that happens when its pod is scheduled");
    const broken = devices.find(({ conditions }) => conditions.Ready?.status === "False");
    if (!broken) return ready("Allocated", `${plural(allocation.devices.results.length, "device")} allocated`);
    const { reason, message } = broken.conditions.Ready ?? {};
    return progressing(
      "DeviceNotReady",
      joined(": ", `device ${broken.device ?? ""} is not ready`, reason, quoted(message)),
    );
  },
);

const podClaims = Pod.select({
  spec: { resourceClaims: [{ name: String, resourceClaimName: String, resourceClaimTemplateName: String }] },
  status: { resourceClaimStatuses: [{ name: String, resourceClaimName: String }] },
});

/** An entry of a pod's `spec.resourceClaims`. */
export interface PodClaim {
  /** The ResourceClaim's name. Undefined until it is made from the template. */
  readonly name: string | undefined;
  readonly template: string | undefined;
  /** Grove added it, and names the ComputeDomain like the template. */
  readonly injected: boolean;
}

export function claimsOf(view: View, { metadata }: Identity): PodClaim[] {
  const pod = view.get(podClaims, metadata.name);
  return (pod?.spec.resourceClaims ?? []).map(({ name, resourceClaimName, resourceClaimTemplateName }) => ({
    name: resourceClaimName ?? pod?.status.resourceClaimStatuses.find((made) => made.name === name)?.resourceClaimName,
    template: resourceClaimTemplateName,
    injected: name === "mnnvl-claim",
  }));
}

/** Of the drivers' parameters, which may hold anything, only this one is read. */
const devices = {
  ...deviceRequestFields,
  config: [{ opaque: { driver: String, parameters: { domainID: true } } }],
} as const;

export const claimFields = ResourceClaim.select({
  spec: { devices },
  status: { allocation: optional({ devices: { results: [{ driver: String }] } }) },
});
const templateFields = ResourceClaimTemplate.select({ spec: { spec: { devices } } });

export function domainUidOf({ config }: Selected<typeof devices>): string | undefined {
  const uid = config.find(({ opaque }) => opaque.driver === channelDriver.name)?.opaque.parameters.domainID;
  return typeof uid === "string" ? uid : undefined;
}

export interface Demand extends PodClaim {
  readonly drivers: readonly Driver[];
  readonly allocated: boolean;
  /** The uid of the ComputeDomain that it is a claim on. */
  readonly domainUid: string | undefined;
}

/** What each of the pod's claims asks of NVIDIA's drivers. If a claim cannot be seen, its template stands in. */
export function demandsOf(view: View, pod: Identity): Demand[] {
  return claimsOf(view, pod).map((entry) => {
    const claim = ifVisible(() => view.get(claimFields, entry.name));
    const asked = (claim ?? ifVisible(() => view.get(templateFields, entry.template))?.spec)?.spec.devices;
    const allocation = claim?.status.allocation;
    const names =
      allocation?.devices.results.map(({ driver }) => driver) ??
      deviceClassesOf(asked).map((deviceClass) => driverOfClass(view, deviceClass));
    return {
      ...entry,
      drivers: !asked && entry.injected ? [channelDriver] : drivers.filter(({ name }) => names.includes(name)),
      allocated: allocation !== undefined,
      domainUid: asked && domainUidOf(asked),
    };
  });
}

export function driversOf(demands: readonly Demand[]): Driver[] {
  return drivers.filter((driver) => demands.some((demand) => demand.drivers.includes(driver)));
}

export const claimsReads = [podClaims, claimFields, templateFields];
