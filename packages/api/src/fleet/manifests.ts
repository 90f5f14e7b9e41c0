import { FleetError } from "./error.js";
import type { Manifest } from "./fleet.js";

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** docs/preflight.md and docs/gate.md state this. */
const mostManifests = 2000;

/** All that a preflight is given of some manifests: no Secret, ConfigMap or status, and of a CRD only the name. */
export function forPreflight(manifests: readonly unknown[]): Manifest[] {
  return withoutSecrets(manifests, "a preflight");
}

export function withoutSecrets(manifests: readonly unknown[], taker: string): Manifest[] {
  if (manifests.length > mostManifests) {
    throw new FleetError(
      "invalid-argument",
      `${taker} takes at most ${mostManifests} objects, not ${manifests.length}`,
    );
  }
  return manifests.flatMap((manifest, at): Manifest[] => {
    if (!isManifest(manifest)) {
      throw new FleetError("invalid-argument", `manifests[${at}] needs an apiVersion, a kind and a metadata.name`);
    }
    const { apiVersion, kind, metadata } = manifest;
    // Also a SealedSecret and its like.
    if (/(?:secret|configmap)(?:list)?$/i.test(kind)) return [];
    if (kind === "CustomResourceDefinition") return [{ apiVersion, kind, metadata: { name: metadata.name } }];
    // The data of a Secret whose kind is misspelt.
    const dropped = apiVersion === "v1" ? ["status", "data", "stringData", "binaryData"] : ["status"];
    return [Object.fromEntries(Object.entries(manifest).filter(([field]) => !dropped.includes(field))) as Manifest];
  });
}

function isManifest(value: unknown): value is Manifest {
  if (!isRecord(value) || !isRecord(value.metadata)) return false;
  const { name, namespace = "default" } = value.metadata;
  return [value.apiVersion, value.kind, name, namespace].every((field) => typeof field === "string" && field !== "");
}
