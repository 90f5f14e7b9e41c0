import {
  fieldAt,
  listAt,
  podSetsOf,
  required,
  textAt,
  withPods,
  withRemarks,
  deviceClassesOf,
  deviceRequestFields,
  ifVisible,
} from "../../authoring.js";
import type { Planned, PreflightStep, Remark, StepContext } from "../../authoring.js";
import { DeviceClass, ResourceClaim, ResourceClaimTemplate } from "../../kubernetes/kinds.js";
import { ComputeDomain } from "./kinds.js";

const claimFields = ResourceClaim.select({ spec: { devices: deviceRequestFields } });
const templateFields = ResourceClaimTemplate.select({ spec: { spec: { devices: deviceRequestFields } } });
const classFields = DeviceClass.select({ spec: { extendedResourceName: String } });

/** Claims and their classes must exist. Whether devices match their selectors is for the scheduler to say. */
export const claimsStep: PreflightStep = async (workload, context) => {
  const claims = podSetsOf(workload).flatMap(({ template }) => listAt(template, "spec", "resourceClaims"));
  const remarks = (await Promise.all(claims.map((claim) => remarksOn(claim, workload, context)))).flat();

  const classes = context.look((view) => ifVisible(() => view.list(classFields)) ?? []);
  const isServed = (resource: string): boolean =>
    resource.startsWith("deviceclass.resource.kubernetes.io/") ||
    classes.some(({ spec }) => spec.extendedResourceName === resource);
  const usesDevices =
    claims.length > 0 || podSetsOf(workload).some(({ requests }) => Object.keys(requests).some(isServed));
  if (!usesDevices) return workload;
  const planned = withPods(workload, (pods) => ({
    ...pods,
    requests: Object.fromEntries(Object.entries(pods.requests).filter(([resource]) => !isServed(resource))),
  }));
  return withRemarks(planned, [
    ...remarks,
    { fits: "unknown", text: "preflight does not count the devices that it gets through DRA" },
  ]);
};

async function remarksOn(
  claim: unknown,
  { manifest }: Planned,
  { find, manifests }: StepContext,
): Promise<readonly Remark[]> {
  const template = textAt(claim, "resourceClaimTemplateName");
  const name = template ?? textAt(claim, "resourceClaimName") ?? "";
  const isMadeByDomain = manifests.some(
    (one) =>
      one.kind === ComputeDomain.kind &&
      (one.metadata.namespace ?? "default") === manifest.metadata.namespace &&
      fieldAt(one, "spec", "channel", "resourceClaimTemplate", "name") === name,
  );
  if (template !== undefined && isMadeByDomain) return [];
  const { object, remarks } = await required(
    { resource: template === undefined ? ResourceClaim : ResourceClaimTemplate, name },
    find,
  );
  if (!object) return remarks;
  const { devices } =
    template === undefined ? claimFields.project(object).spec : templateFields.project(object).spec.spec;
  const classes = await Promise.all(
    deviceClassesOf(devices).map((name) => required({ resource: DeviceClass, name }, find)),
  );
  return classes.flatMap((one) => one.remarks);
}

export const preflightReads = [claimFields, templateFields, classFields];
