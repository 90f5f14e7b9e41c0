import { FleetError } from "../fleet/error.js";
import type { GateRequest, Manifest } from "../fleet/fleet.js";
import { isRecord, withoutSecrets } from "../fleet/manifests.js";

/** docs/gate.md states these. */
const mostSelections = 200;
const mostDepth = 100;

/** A release tool makes and removes these in its own time, and Helm's tests are never applied. */
function isHook({ metadata: { annotations } }: Manifest): boolean {
  return isRecord(annotations) && ["helm.sh/hook", "argocd.argoproj.io/hook"].some((key) => key in annotations);
}

function isTooDeep(value: unknown, room = mostDepth): boolean {
  if (typeof value !== "object" || value === null) return false;
  return room === 0 || Object.values(value).some((inner) => isTooDeep(inner, room - 1));
}

function refuse(message: string): never {
  throw new FleetError("invalid-argument", message);
}

/** Checks a request, and leaves of its manifests what a gate is given: no Secret, ConfigMap, CRD, hook or status. */
export function forGate(
  request: Omit<GateRequest, "manifests"> & { manifests?: readonly unknown[] },
): Required<GateRequest> {
  const { clusters = [], clusterSelector = "", ignoredFields = [], objects = [] } = request;
  const manifests = withoutSecrets(request.manifests ?? [], "a gate").filter(
    (manifest) => manifest.kind !== "CustomResourceDefinition" && !isHook(manifest),
  );
  for (const manifest of manifests) {
    const { name, generateName, uid } = manifest.metadata;
    if (!/^[A-Za-z][A-Za-z0-9-]*$/.test(manifest.kind)) refuse(`${JSON.stringify(manifest.kind)} is no kind`);
    if (isTooDeep(manifest)) refuse(`${manifest.kind}/${name} is nested more than ${mostDepth} deep`);
    if (typeof generateName === "string" && name.startsWith(generateName) && uid === undefined)
      refuse(`the ${manifest.kind} with generateName ${generateName} has no name by which to find it`);
  }
  if (objects.length > mostSelections)
    refuse(`a gate takes at most ${mostSelections} names and selectors, not ${objects.length}`);
  if (ignoredFields.length > mostSelections)
    refuse(`a gate ignores at most ${mostSelections} fields, not ${ignoredFields.length}`);
  if (objects.some(({ kind, name, labelSelector }) => !kind && (Boolean(name) || !labelSelector)))
    refuse("each of the objects needs a kind, or else only a label selector");
  return { clusters, clusterSelector, manifests, ignoredFields, objects };
}
