import type { Context, Operand } from "./context.js";
import type * as k8s from "./k8s.js";

export const gpuDriver = "gpu.nvidia.com";

/** The driver's devices that have these attributes. */
export function deviceClass(
  { draVersion }: Context,
  name: string,
  driver: string,
  { type, id }: { readonly type: string; readonly id?: number },
): Operand {
  const attributes = `device.attributes['${driver}']`;
  const byId = id === undefined ? "" : ` && ${attributes}.id == ${id}`;
  const expression = `device.driver == '${driver}' && ${attributes}.type == '${type}'${byId}`;
  return {
    apiVersion: `resource.k8s.io/${draVersion}`,
    kind: "DeviceClass",
    metadata: { name },
    spec: { selectors: [{ cel: { expression } }] },
  } satisfies k8s.DeviceClass;
}

/** As a pod names it. The template's one request has the claim's name. */
export type Claim = Required<Pick<k8s.PodResourceClaim, "name" | "resourceClaimTemplateName">>;

/** Admin access shares the GPUs with whoever has claimed them, and takes none from anybody. */
export function adminClaimTemplate({ namespace, draVersion }: Context, claim: Claim, gpus: "all" | "one"): Operand {
  const { name } = claim;
  const request: k8s.ExactDeviceRequest = {
    deviceClassName: gpuDriver,
    ...(gpus === "all" ? { allocationMode: "All" } : { allocationMode: "ExactCount", count: 1 }),
    adminAccess: true,
  };
  const requests = [draVersion === "v1beta1" ? { name, ...request } : { name, exactly: request }];
  return {
    apiVersion: `resource.k8s.io/${draVersion}`,
    kind: "ResourceClaimTemplate",
    metadata: { name: claim.resourceClaimTemplateName, namespace },
    spec: { spec: { devices: { requests } } },
  };
}
