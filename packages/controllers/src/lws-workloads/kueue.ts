import type { V1ConfigMap } from "@kubernetes/client-node";
import { defineIndex, defineKind, rule } from "@muster/predicates";
import type { View } from "@muster/predicates";
import type { Reads } from "@muster/readiness";
import { Deployment, Workload } from "@muster/readiness/rules";
import type { Note } from "../plan.js";
import type { Settings } from "../settings.js";
import { framework } from "./keys.js";
import { assumedConfig, configKey, parseConfig } from "./kueue-config.js";
import type { KueueConfig } from "./kueue-config.js";

export type LwsSettings = Settings["lwsWorkloads"];

/** How Kueue is set up in this cluster, and every reason why that makes it unsafe to write. */
export interface Kueue {
  readonly config: KueueConfig;
  readonly refusals: readonly Note[];
}

const deploymentFields = Deployment.select({
  metadata: { labels: { "app.kubernetes.io/name": String, "control-plane": String } },
});

const kueueControllers = defineIndex(deploymentFields, ({ metadata: { name, labels } }) => {
  const isLabelled = labels["app.kubernetes.io/name"] === "kueue" && labels["control-plane"] === "controller-manager";
  return isLabelled || name.endsWith("kueue-controller-manager") ? [""] : [];
})("");

/** Its `ConfigMap` is a kind with that one object, so that no other ConfigMap is watched or needs to be allowed. */
export function followKueue(settings: LwsSettings): { kueueReads: Reads; kueueIn: (view: View) => Kueue } {
  const { kueueNamespace: namespace, kueueConfigMap: name } = settings;
  const place = `ConfigMap ${namespace}/${name}`;
  const ConfigMap = defineKind<V1ConfigMap>({
    group: "",
    kind: "ConfigMap",
    plural: "configmaps",
    versions: ["v1"],
    namespaced: true,
    fieldSelector: `metadata.namespace=${escaped(namespace)},metadata.name=${escaped(name)}`,
  });

  // A rule, so that the file is parsed once for all sets.
  const configRule = rule(ConfigMap.select({ data: { [configKey]: String } }), ({ data }) => {
    const text = data[configKey];
    return text === undefined ? `it has no ${configKey}` : parseConfig(text);
  });

  function configured(view: View): Kueue {
    if (view.coverage(ConfigMap).state === "forbidden") {
      const need = "grant get, list and watch on it";
      return unknown(
        "KueueConfigForbidden",
        `cannot tell whether Kueue reconciles this set: ${place} is forbidden; ${need}`,
        { mentions: [{ text: `${namespace}/${name}`, namespace }] },
      );
    }
    const found = view.result(configRule, name, namespace);
    if (typeof found === "string") return unknown("KueueConfigInvalid", `cannot understand ${place}: ${found}`);
    if (found) return { config: found, refusals: [...conflictsWith(found, settings, place)] };
    const controller = view.list(deploymentFields, kueueControllers)[0]?.metadata;
    const coverage = view.coverage(Deployment);
    const seesAll = coverage.state !== "synced" || !coverage.namespaces;
    if (!controller && seesAll) return { config: assumedConfig, refusals: [] };
    const where = controller
      ? `runs as Deployment ${controller.namespace}/${controller.name}`
      : "may run in a namespace that Muster does not see";
    return unknown(
      "KueueConfigNotFound",
      `Kueue ${where}, but there is no ${place}; ` +
        "name its configuration in lwsWorkloads.kueueNamespace and lwsWorkloads.kueueConfigMap",
    );
  }

  return {
    kueueReads: [configRule, kueueControllers],
    kueueIn(view) {
      const { config, refusals } = configured(view);
      return { config, refusals: [...refusals, ...unserved(view)] };
    },
  };
}

function escaped(selectorValue: string): string {
  return selectorValue.replace(/[\\,=]/g, "\\$&");
}

function unknown(reason: string, message: string, details?: Pick<Note, "mentions">): Kueue {
  return { config: assumedConfig, refusals: [{ reason, message, ...details }] };
}

function unserved(view: View): Note[] {
  const coverage = view.coverage(Workload);
  const lacking = coverage.state === "unserved" || (coverage.state === "synced" && coverage.version === "v1beta1");
  const message = "the cluster does not serve Workloads in kueue.x-k8s.io/v1beta2; install Kueue 0.15 or later";
  return lacking ? [{ reason: "KueueNotInstalled", message }] : [];
}

function* conflictsWith(
  { integrations, featureGates }: KueueConfig,
  settings: LwsSettings,
  place: string,
): Generator<Note> {
  const list = `integrations.frameworks in ${place}`;
  if (integrations.frameworks.includes(framework)) {
    const message = `Kueue reconciles LeaderWorkerSets itself, and two reconcilers kill each other's pods: ${list} has ${framework}`;
    yield { reason: "KueueIntegrationOn", message };
  } else if (!integrations.frameworks.includes("pod")) {
    yield { reason: "PodIntegrationOff", message: `Kueue would neither gate nor admit the pods: ${list} lacks pod` };
  }

  const { ShortWorkloadNames: short, WorkloadIdentifierAnnotations: annotated } = featureGates ?? {};
  if (short !== undefined && short !== settings.shortWorkloadNames) {
    const message = `ShortWorkloadNames is ${String(short)} in ${place}; set lwsWorkloads.shortWorkloadNames to the same`;
    yield { reason: "NamingDiffers", message };
  }
  if (annotated === false && settings.identifiers === "annotations") {
    const message = `WorkloadIdentifierAnnotations is false in ${place}; set lwsWorkloads.identifiers to labels`;
    yield { reason: "NamingDiffers", message };
  }
}
