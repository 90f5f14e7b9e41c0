import { conditions, object, pod, unschedulable } from "../../readiness/test/build.js";
import { volcanoScene } from "../../readiness/test/capacity.js";
import { caseNames, objectsOf } from "../../readiness/test/cases.js";
import { channelClass, claim, claiming, deviceClass, gpuNode, plugin, pluginSet } from "../../readiness/test/dra.js";
import { helmRelease, inventory, kustomization, workload } from "../../readiness/test/releases.js";

const kueue = "kueue.x-k8s.io/v1beta2";
const clusterScoped = { metadata: { namespace: null } };

/** The cases, and the kinds that no case has. */
export const scenes = [
  ...caseNames.map(objectsOf),
  [
    object("apps.nvidia.com/v1alpha1", "NIMService", "llm", { spec: { inferencePlatform: "kserve" } }),
    object("serving.kserve.io/v1beta1", "InferenceService", "llm", {
      status: { conditions: conditions({ Ready: "True" }) },
    }),
  ],
  volcanoScene,
  [
    helmRelease(),
    kustomization(inventory("serving_chat_helm.toolkit.fluxcd.io_HelmRelease")),
    ...workload("chat", undefined, {
      metadata: { labels: { "helm.toolkit.fluxcd.io/name": "chat", "helm.toolkit.fluxcd.io/namespace": "serving" } },
    }),
  ],
  [
    object(kueue, "AdmissionCheck", "nodes", clusterScoped, {
      status: { conditions: conditions({ Active: "False" }) },
    }),
    object(kueue, "ClusterQueue", "gpus", clusterScoped, {
      spec: { admissionChecks: ["nodes"] },
      status: { conditions: conditions({ Active: { status: "False", reason: "AdmissionCheckInactive" } }) },
    }),
    object(kueue, "LocalQueue", "team", { spec: { clusterQueue: "gpus" } }),
  ],
  [
    pod("worker", claiming(), unschedulable("1 cannot allocate all claims.")),
    pod("other", claiming(), unschedulable(`device class ${channelClass} does not exist.`)),
    claim(channelClass),
    deviceClass(channelClass),
    gpuNode("gpu-1"),
    plugin("gpu-1"),
    pluginSet(),
  ],
];
