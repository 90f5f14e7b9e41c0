// What changed in one workload. Only names and masked values leave this file.
import { isRecord } from "@muster/predicates";
import type { Address, KubeObject, Resource } from "@muster/predicates";
import { refIn } from "../answers/status.js";
import type { Place } from "../answers/status.js";
import { ifVisible } from "../core/evidence.js";
import { resourceName } from "../core/hints.js";
import { quoted } from "../core/text.js";
import { refOf } from "../core/verdict.js";
import { Pod } from "../kubernetes/kinds.js";
import { masked } from "../logs/mask.js";
import type { Difference, Rollout } from "../results.js";
import { differencesBeside, differencesBetween } from "./differences.js";
import { isStuck, lastStep, revisionPodFields } from "./revisions.js";
import type { Known, RevisionPod, Step } from "./revisions.js";
import { itemsAt, maskCommand } from "./settings.js";
import { textAt } from "./source.js";
import type { ListOwned, RolloutSource } from "./source.js";
import { undoOf } from "./undo.js";
import type { Look, Workload } from "./workloads.js";

/** What the pure part needs from around it. A read that fails rejects. */
export interface RolloutAccess {
  readonly place: Place;
  readonly look: Look;
  /** False for a file made by `muster dump`, which keeps only some fields of a pod. */
  readonly hasWholePods: boolean;
  read(resource: Resource, address: Address): Promise<KubeObject | undefined>;
  list(resource: Resource, namespace: string, labels: Readonly<Record<string, string>>): Promise<readonly KubeObject[]>;
}

/** A large model takes most of this to load, and so to fail. */
const soonMs = 3_600_000;
const mostDifferences = 20;
const changeCauseKey = "kubernetes.io/change-cause";
const chartKey = "helm.sh/chart";

/** Undefined unless it is being rolled out, was within the last hour, or was within the hour before the trouble. */
export async function rolloutOf(workload: Workload, access: RolloutAccess): Promise<Rollout | undefined> {
  const { source, object, top } = workload;
  const { place, look } = access;
  const whole = await access.read(source.kind, object.metadata);
  if (whole?.metadata.uid !== object.metadata.uid) return undefined;
  const history = await source.history?.read(whole, ownedBy(whole, access)).catch(() => undefined);
  const step = look(object, (view) => {
    const pods = ifVisible(() => source.pods(object, view).flatMap((where) => view.list(revisionPodFields, where)));
    return lastStep(
      history ?? [],
      pods ?? [],
      source.revisionLabel,
      ifVisible(() => source.current?.(whole, view)),
    );
  });
  const at = look(object, (view) => ifVisible(() => source.began?.(whole, view))) ?? step?.at ?? "";
  if (!matters(workload, step, at, look)) return undefined;

  const [differences, topObject] = await Promise.all([
    step && differencesIn(step, source, access),
    top.kind === source.kind ? whole : top.kind && access.read(top.kind, top.ref).catch(() => undefined),
  ]);
  const chart =
    chartOf(step?.to) ?? [topObject, whole].map((one) => textAt(one?.metadata, "labels", chartKey)).find(Boolean);
  const previousChart = chartOf(step?.from);
  return {
    ref: refIn(place, refOf(object)),
    owner: refIn(place, top.ref),
    at,
    from: step ? nameOf(step.from) : "",
    to: step ? nameOf(step.to) : "",
    fromServed: step?.served ?? false,
    differences: differences?.slice(0, mostDifferences) ?? [],
    omitted: Math.max(0, (differences?.length ?? 0) - mostDifferences),
    note: noteOn(differences, source.history && !history ? source.history.resource : undefined, access),
    changeCause: changeCauseOf(step, topObject),
    chart: quoted(chart),
    previousChart: previousChart === chart ? "" : quoted(previousChart),
    undo: undoOf(workload, access.hasWholePods ? topObject : undefined, step, place.context),
  };
}

function ownedBy({ metadata: { namespace = "", uid } }: KubeObject, access: RolloutAccess): ListOwned {
  return async (resource, labels) =>
    (await access.list(resource, namespace, labels)).filter(({ metadata }) =>
      itemsAt(metadata, "ownerReferences").some((owner) => textAt(owner, "uid") === uid),
    );
}

function matters({ object, since, supporting }: Workload, step: Step | undefined, at: string, look: Look): boolean {
  const isRecent = (time: string | undefined): boolean => {
    const [then, trouble] = [Date.parse(time ?? ""), Date.parse(since)];
    if (Number.isNaN(then)) return false;
    return (trouble >= then && trouble <= then + soonMs) || !look(object, (view) => view.passed(time, soonMs));
  };
  if (supporting === undefined) return isRecent(at) || (step !== undefined && isStuck(step));
  // A driver's rollout may take days. What counts is when it reached this node.
  const pod = step?.to.pods.find(({ metadata }) => metadata.name === supporting);
  return isRecent(pod?.metadata.creationTimestamp) && (isRecent(at) || Boolean(step?.from.pods.length));
}

/** Undefined if one of the two revisions is nowhere to be had. */
async function differencesIn(
  { from, to }: Step,
  source: RolloutSource,
  access: RolloutAccess,
): Promise<Difference[] | undefined> {
  if (hasTemplates(from) && hasTemplates(to)) {
    const [before, after] = [from.stored, to.stored];
    return [
      ...differencesBeside(before.settings, after.settings),
      ...differencesBetween(before.templates, after.templates),
    ];
  }
  if (!access.hasWholePods) return undefined;
  // A pod is never compared with a template: admission adds too much.
  const byRole = ({ pods }: Known): Map<string, RevisionPod> =>
    new Map(pods.map((pod) => [source.roleOf?.(pod.metadata.labels) ?? "", pod]));
  const [old, now] = [byRole(from), byRole(to)];
  const roles = [...now.keys()].filter((role) => old.has(role));
  const read = async (pods: ReadonlyMap<string, RevisionPod>): Promise<Record<string, unknown>> => {
    const specs = roles.map(async (role) => {
      const address = pods.get(role)?.metadata;
      const pod = address && (await access.read(Pod, address).catch(() => undefined));
      return pod ? [[role, asTemplate(pod)] as const] : [];
    });
    return Object.fromEntries((await Promise.all(specs)).flat());
  };
  const [before, after] = await Promise.all([read(old), read(now)]);
  if (!roles.some((role) => role in before && role in after)) return undefined;
  const isInjected = (name: string): boolean =>
    name.startsWith("kube-api-access-") || source.injected?.test(name) === true;
  return differencesBetween(before, after, ({ container, field, name, shown }) =>
    [container, field === "mount" ? shown : name].some(isInjected),
  );
}

function hasTemplates(known: Known): known is Known & { readonly stored: object } {
  const templates = Object.values(known.stored?.templates ?? {});
  return templates.some((template) => textAt(itemsAt(template, "spec", "containers")[0], "image") !== undefined);
}

/** Without its own name, which claims are called after, and without the term that pins a DaemonSet's pod to its node. */
function asTemplate({ metadata, spec }: KubeObject): unknown {
  const text = JSON.stringify({ spec }, (key, value: unknown) => {
    if (key === "matchFields") return undefined;
    return key === "claimName" && typeof value === "string" ? value.replace(metadata.name, "POD") : value;
  });
  const template: unknown = JSON.parse(text);
  return isRecord(template) ? template : {};
}

function noteOn(
  differences: readonly Difference[] | undefined,
  unread: Resource | undefined,
  access: RolloutAccess,
): string {
  if (differences) return differences.length === 0 ? "only labels or other metadata differ" : "";
  if (!access.hasWholePods) return "this dump holds no pod templates to compare";
  if (unread) return `there is nothing to compare, since Muster cannot list ${resourceName(unread)}`;
  return "there is no old and new pod or template to compare";
}

function nameOf({ id, stored }: Known): string {
  return stored ? (stored.name ?? String(stored.number)) : id;
}

function chartOf(known: Known | undefined): string | undefined {
  const templates = Object.values(known?.stored?.templates ?? {});
  const charts = templates.map((template) => textAt(template, "metadata", "labels", chartKey));
  return [...charts, known?.pods[0]?.metadata.labels[chartKey]].find(Boolean);
}

/** Controllers copy the annotation to each new revision, so one that has not changed is about an earlier rollout. */
function changeCauseOf(step: Step | undefined, top: KubeObject | undefined): string {
  const [before, after, wanted] = [step?.from.stored?.object, step?.to.stored?.object, top].map((object) =>
    textAt(object?.metadata, "annotations", changeCauseKey),
  );
  const cause = wanted ?? after;
  if (cause === undefined || cause === before) return "";
  // `kubectl set env --record` writes the values here.
  const [command = "", variables] = cause.split(/(?<=\bset env )/, 2);
  return quoted(maskCommand(variables === undefined ? cause : command + variables.replace(/=.*/s, `=${masked}`)));
}
