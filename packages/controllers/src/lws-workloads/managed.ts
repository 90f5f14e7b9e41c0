import { eachValue, groupOf } from "@muster/predicates";
import type { Kind, Resource, View } from "@muster/predicates";
import { basicsOf, hasLabels, meets, queueLabel } from "@muster/readiness/rules";
import type { Catalog } from "@muster/readiness/rules";
import { Namespace } from "../kinds.js";
import type { Note } from "../plan.js";
import type { GroupSet } from "./fields.js";
import type { KueueConfig } from "./kueue-config.js";

const namespaceLabels = Namespace.select({ metadata: { labels: eachValue(String) } });

/** The one owner of sets that Kueue queues as it is shipped. */
export const AppWrapper: Resource = {
  group: "workload.codeflare.dev",
  kind: "AppWrapper",
  plural: "appwrappers",
  versions: ["v1beta2"],
  namespaced: true,
};

/** As far as Kueue looks. */
const mostAncestors = 10;

/** Whether the set gets Workloads of its own, or why that cannot be told. */
export function isManaged(
  set: GroupSet,
  config: KueueConfig,
  kueueNamespace: string,
  catalog: Catalog,
  view: View,
): boolean | Note {
  const isQueued =
    Boolean(set.metadata.labels[queueLabel]) ||
    (config.manageJobsWithoutQueueName === true && isSelected(set.metadata.namespace, config, kueueNamespace, view));
  return isQueued && standsAlone(set, config, catalog, view);
}

function isSelected(namespace: string, config: KueueConfig, kueueNamespace: string, view: View): boolean {
  const selector = config.managedJobsNamespaceSelector;
  if (!selector) return namespace !== "kube-system" && namespace !== kueueNamespace;
  const labels = { ...view.get(namespaceLabels, namespace)?.metadata.labels, "kubernetes.io/metadata.name": namespace };
  return (
    hasLabels(labels, selector.matchLabels ?? {}) &&
    (selector.matchExpressions ?? []).every((requirement) => meets(labels, requirement))
  );
}

/** A set inside a job that Kueue queues, such as an AppWrapper, is counted in that job's Workload. */
function standsAlone(set: GroupSet, config: KueueConfig, catalog: Catalog, view: View): boolean | Note {
  const { namespace } = set.metadata;
  let owners = set.metadata.ownerReferences;
  for (let step = 0; step < mostAncestors; step++) {
    const {
      apiVersion = "",
      kind: kindName = "",
      name = "",
      uid = "",
    } = owners.find((owner) => owner.controller) ?? {};
    const kind = jobKind(apiVersion, kindName, config, catalog);
    if (!kind) return true;
    if (config.manageJobsWithoutQueueName) return false;

    const read = view.live(kind, { namespace, name }, uid);
    if (read.state !== "found" || read.object.metadata.uid !== uid) {
      const why = read.state === "failed" ? read.message : read.state === "pending" ? "not read yet" : "it is gone";
      return {
        reason: "OwnerUnknown",
        message: `cannot tell whether Kueue queues its owner ${kindName}/${name}: ${why}`,
      };
    }
    const { labels, common } = basicsOf(kind);
    if (labels.project(read.object).metadata.labels[queueLabel]) return false;
    owners = common.project(read.object).metadata.ownerReferences;
  }
  return true;
}

/** The kind, if Kueue is configured to queue it. */
function jobKind(apiVersion: string, kind: string, { integrations }: KueueConfig, catalog: Catalog): Kind | undefined {
  const group = groupOf(apiVersion);
  const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
  const singular = kind.toLowerCase();
  const isJob =
    integrations.frameworks.includes(group === "" || group === "apps" ? singular : `${group}/${singular}`) ||
    integrations.externalFrameworks.includes(`${kind}.${version}.${group}`);
  return isJob
    ? catalog.kindFor({ group, kind, plural: `${singular}s`, versions: [version], namespaced: true })
    : undefined;
}

export const managedReads = [namespaceLabels];
