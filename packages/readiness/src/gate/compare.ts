// Which of a release's manifests a gate waits for, and whether a cluster holds each of them yet.
import { groupOf, isRecord, kindId } from "@muster/predicates";
import type { Address, KubeObject, Resource } from "@muster/predicates";
import type { Catalog } from "../core/catalog.js";
import type { Comparison } from "../results.js";
import { itemsAt } from "../rollouts/settings.js";
import { fieldAt, textAt } from "../rollouts/source.js";
import { isBuiltIn, mismatchesOf } from "./mismatches.js";
import type { Mismatch } from "./mismatches.js";

export type Read =
  | { readonly state: "found"; readonly object: KubeObject }
  | { readonly state: "absent" }
  | { readonly state: "forbidden" | "unknown"; readonly why: string };

/** One cluster, as a comparison sees it. */
export interface ComparedCluster {
  readonly name: string;
  readonly catalog: Catalog;
  readonly isDump: boolean;
  /** In milliseconds since the epoch. */
  readonly now: number;
  /** Whether objects of the kind own pods there. */
  ownsPods(id: string): boolean;
  /** A kind that no rule reads. */
  find(id: string): Promise<Resource | "unserved" | "unknown">;
  /** Past any cache, and in the resource's first version. */
  read(resource: Resource, address: Address): Promise<Read>;
  /** Undefined if it cannot be had. */
  schemaOf(resource: Resource): Promise<unknown>;
}

export interface Release {
  readonly manifests: readonly KubeObject[];
  readonly ignoredFields?: readonly string[] | undefined;
}

/** The time that an operator has to give a new object its first conditions. */
const firstStatusMs = 15_000;
const mostShown = 3;

export async function compareManifest(
  manifest: KubeObject,
  release: Release,
  cluster: ComparedCluster,
): Promise<Comparison> {
  const { apiVersion, kind, metadata } = manifest;
  const { catalog } = cluster;
  const id = kindId(manifest);
  let address = { namespace: metadata.namespace ?? "default", name: metadata.name };
  const answer = (outcome: Comparison["outcome"], message: string, more?: Partial<Comparison>): Comparison => ({
    ref: { cluster: cluster.name, apiVersion, kind, ...address },
    outcome,
    message,
    uid: "",
    generation: 0,
    warnings: [],
    ...more,
  });

  const known = catalog.kinds.find((one) => one.id === id);
  // A Service is as ready as its pods, which are waited for anyway, and may rightly have none.
  const hasRule = known !== undefined && (id === "Service" ? catalog.isReplaced(known) : catalog.isJudged(known));
  const noKind = (): Comparison => answer("absent", `does not exist yet, and nor does the kind ${id}`);
  if (!hasRule && isBuiltIn(manifest)) {
    // A misspelt Deployment must not be passed over. A dump knows only the kinds that it holds.
    const isUnserved = !known && !cluster.isDump && (await cluster.find(id)) === "unserved";
    return isUnserved ? noKind() : answer("passed-over", "has no readiness");
  }
  const runsPods = (known !== undefined && catalog.podKinds.includes(known)) || cluster.ownsPods(id);
  const isWorkload = runsPods || hasContainers(manifest.spec);

  const found = known && !known.guessed ? known : await cluster.find(id);
  if (found === "unknown") return answer("unknown", "Muster could not read which kinds the cluster has");
  if (found === "unserved") return noKind();
  if (!found.namespaced) address = { ...address, namespace: "" };
  const { plural, namespaced } = found;
  // The server converts it to the manifest's version.
  const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
  const resource: Resource = { group: groupOf(apiVersion), kind, plural, namespaced, versions: [version] };

  const read = await cluster.read(resource, address);
  if (read.state === "absent") {
    const expires = fieldAt(manifest, "spec", "ttlSecondsAfterFinished") !== undefined;
    return answer("absent", expires ? "does not exist yet, or has finished and been removed" : "does not exist yet");
  }
  if (read.state !== "found") {
    const isDetail = !isWorkload && (!known || !hasRule || catalog.isOptional(known));
    return answer(read.state === "forbidden" && isDetail ? "passed-over" : "unknown", read.why);
  }
  const { object } = read;
  if (object.apiVersion !== apiVersion)
    return answer("unknown", `is at hand only as ${object.apiVersion}, which cannot be compared with ${apiVersion}`);

  const { uid = "", generation } = object.metadata;
  const identity = { uid, generation: typeof generation === "number" ? generation : 0 };
  const ignored = [...(release.ignoredFields ?? []), ...(isAutoscaled(manifest, release) ? ["spec.replicas"] : [])];
  const first = mismatchesOf(manifest, object, { ignored });
  const needsSchema = !isBuiltIn(manifest) && first.mismatches.length > 0;
  const { mismatches } = needsSchema
    ? mismatchesOf(manifest, object, { ignored, schema: await cluster.schemaOf(resource) })
    : first;
  if (mismatches.length > 0) return answer("differs", describe(mismatches), identity);
  const behind = catalog.hooks.specEchoes.find((echo) => echo.kind.id === id)?.whyBehind(object);
  if (behind !== undefined) return answer("differs", behind, identity);

  const isNew =
    !cluster.isDump && cluster.now - Date.parse(textAt(object, "metadata", "creationTimestamp") ?? "") < firstStatusMs;
  const isJudged = hasRule || runsPods || saysIfReady(object) || isNew;
  // Containers in a kind without a status are a template for others. With one, its operator has yet to act.
  if (!isJudged && !(isWorkload && mayHaveStatus(await cluster.schemaOf(resource))))
    return answer("passed-over", "holds the manifest, and has no readiness", identity);
  const warnings = first.seesRemovals
    ? []
    : ["has no managedFields, so a field that the manifest drops goes unnoticed"];
  return answer("present", "holds the manifest", { ...identity, warnings });
}

function describe(mismatches: readonly Mismatch[]): string {
  const shown = mismatches.slice(0, mostShown).map(({ path, problem }) => `${path} ${problem}`);
  const more = mismatches.length > mostShown ? `, and ${mismatches.length - mostShown} more` : "";
  return `does not hold the manifest yet: ${shown.join(", ")}${more}`;
}

function hasContainers(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasContainers);
  return isRecord(value) && (itemsAt(value, "containers").length > 0 || Object.values(value).some(hasContainers));
}

function mayHaveStatus(schema: unknown): boolean {
  return fieldAt(schema, "properties", "spec") === undefined || fieldAt(schema, "properties", "status") !== undefined;
}

function saysIfReady(object: KubeObject): boolean {
  return itemsAt(object, "status", "conditions").some((condition) =>
    /^(?:Ready|Available|Stalled|Reconciling|Failed|Completed?|Succeeded)$/.test(textAt(condition, "type") ?? ""),
  );
}

/** Whether the release brings an autoscaler for it. One that it does not bring shows in `managedFields`. */
function isAutoscaled({ kind, metadata }: KubeObject, { manifests }: Release): boolean {
  return manifests.some((other) => {
    const target = fieldAt(other, "spec", "scaleTargetRef");
    return (
      textAt(target, "name") === metadata.name &&
      (textAt(target, "kind") ?? "Deployment") === kind &&
      (other.metadata.namespace ?? "default") === (metadata.namespace ?? "default")
    );
  });
}
