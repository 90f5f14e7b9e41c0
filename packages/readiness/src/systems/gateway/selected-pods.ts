// What is behind a selector. Going by the pods, no EndpointSlice is read, and `publishNotReadyAddresses` hides nothing.
import { defineIndex, eachValue, inNamespace } from "@muster/predicates";
import {
  blockedBy,
  failing,
  hasLabels,
  isReady,
  notInDump,
  notReady,
  plural,
  ready,
  suspended,
} from "../../authoring.js";
import type { Finding, ReadinessView, Verdict } from "../../authoring.js";
import { Deployment, Pod, StatefulSet } from "../../kubernetes/kinds.js";
import { podlessReasons } from "./kinds.js";

type Labels = Readonly<Record<string, string>>;

/** Nearly every selector has one of these. An index of all labels would cost several times the memory. */
const usualKeys = ["app", "app.kubernetes.io/name", "app.kubernetes.io/instance", "llm-d.ai/model"];

function indexKeys(namespace: string, labels: Labels): string[] {
  return usualKeys.flatMap((key) => (labels[key] === undefined ? [] : `${namespace}/${key}=${labels[key]}`));
}

const podLabels = Pod.select({ metadata: { labels: eachValue(String) } });
const labelled = defineIndex(podLabels, ({ metadata }) => indexKeys(metadata.namespace, metadata.labels));

const template = { spec: { template: { metadata: { labels: eachValue(String) } } } } as const;
const templates = [Deployment.select(template), StatefulSet.select(template)];

export function bySelectedPods(selector: Labels, namespace: string, view: ReadinessView): Finding {
  const [key] = indexKeys(namespace, selector);
  const pods: Verdict[] = [];
  for (const { metadata } of view.list(podLabels, key === undefined ? inNamespace(namespace) : labelled(key))) {
    const pod = hasLabels(metadata.labels, selector) ? view.verdict(Pod, metadata.name) : undefined;
    // Stopping at the first, it is not judged again when any of the others changes state.
    if (pod?.group === "serving") return ready("PodsReady", "has a ready pod");
    if (pod && !["succeeded", "failed", "terminating"].includes(pod.group ?? "")) pods.push(pod);
  }
  if (pods.length === 0) return byWorkloads(selector, namespace, view);
  return blockedBy(pods, podlessReasons.unready, `0 of ${plural(pods.length, "pod")} ready`);
}

function byWorkloads(selector: Labels, namespace: string, view: ReadinessView): Finding {
  const workloads = templates.flatMap((fields) =>
    view
      .list(fields, inNamespace(namespace))
      .filter(({ spec }) => hasLabels(spec.template.metadata.labels, selector))
      .flatMap(({ metadata }) => view.verdict(fields.kind, metadata.name) ?? []),
  );
  const wanted = workloads.filter(({ serving }) => serving?.desired !== 0);
  // Only in a dump that leaves their pods out.
  if (wanted.some(isReady)) return ready("PodsReady", "has a ready pod");
  if (wanted.length > 0) return blockedBy(notReady(wanted), podlessReasons.unready, "has no pod");
  if (workloads.length > 0) return suspended(podlessReasons.idle, "its workload is scaled to zero");
  if (view.coverage(Pod).state === "omitted") return notInDump(Pod);

  const text = Object.entries(selector)
    .map(([key, value]) => `${key}=${value}`)
    .sort()
    .join(",");
  const hint = { kubectl: ["-n", namespace, "get", "pods", "--show-labels"] };
  return failing(podlessReasons.unmatched, `no pod or workload has the labels ${text}`, { hint });
}

export const selectedPodsReads = [labelled, templates];
