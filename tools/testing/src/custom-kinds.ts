export interface CustomKindInfo {
  /** By default its key in the table, which is another where two groups have a kind of one name. */
  readonly kind?: string;
  readonly group: string;
  readonly version: string;
  readonly plural: string;
  readonly scope: "Namespaced" | "Cluster";
  readonly shortNames: readonly string[];
  /** False for kinds without a status subresource. */
  readonly status: boolean;
}

function namespaced(apiVersion: string, plural: string, ...shortNames: string[]): CustomKindInfo {
  const [group = "", version = ""] = apiVersion.split("/");
  return { group, version, plural, shortNames, scope: "Namespaced", status: true };
}

function clusterWide(...names: Parameters<typeof namespaced>): CustomKindInfo {
  return { ...namespaced(...names), scope: "Cluster" };
}

const dynamo = "nvidia.com/v1beta1";
const grove = "grove.io/v1alpha1";
const dra = "resource.nvidia.com/v1beta1";
const kserve = "serving.kserve.io";
const knative = "serving.knative.dev/v1";
const gatewayApi = "gateway.networking.k8s.io/v1";
const kueue = "kueue.x-k8s.io/v1beta2";

export const customKinds = {
  DynamoGraphDeployment: namespaced(dynamo, "dynamographdeployments", "dgd"),
  DynamoComponentDeployment: namespaced(dynamo, "dynamocomponentdeployments", "dcd"),

  ClusterPolicy: clusterWide("nvidia.com/v1", "clusterpolicies"),
  GPUCluster: clusterWide("nvidia.com/v1alpha1", "gpuclusters", "gc"),
  NVIDIADriver: clusterWide("nvidia.com/v1alpha1", "nvidiadrivers", "nvd", "nvdriver", "nvdrivers"),

  PodCliqueSet: namespaced(grove, "podcliquesets", "pcs"),
  PodCliqueScalingGroup: namespaced(grove, "podcliquescalinggroups", "pcsg"),
  PodClique: namespaced(grove, "podcliques", "pclq"),
  ClusterTopologyBinding: clusterWide(grove, "clustertopologybindings", "ct"),
  PodGang: namespaced("scheduler.grove.io/v1alpha1", "podgangs", "pg"),
  ComputeDomain: namespaced(dra, "computedomains"),
  ComputeDomainClique: { ...namespaced(dra, "computedomaincliques"), status: false },

  RayService: namespaced("ray.io/v1", "rayservices"),
  RayCluster: namespaced("ray.io/v1", "rayclusters"),
  NIMService: namespaced("apps.nvidia.com/v1alpha1", "nimservices"),
  NIMCache: namespaced("apps.nvidia.com/v1alpha1", "nimcaches"),
  NIMPipeline: namespaced("apps.nvidia.com/v1alpha1", "nimpipelines"),

  LeaderWorkerSet: namespaced("leaderworkerset.x-k8s.io/v1", "leaderworkersets", "lws"),
  Workload: namespaced(kueue, "workloads", "kwl", "kueueworkload", "kueueworkloads"),
  LocalQueue: namespaced(kueue, "localqueues", "queue", "queues", "lq"),
  ClusterQueue: clusterWide(kueue, "clusterqueues", "cq"),
  AdmissionCheck: clusterWide(kueue, "admissionchecks", "ac"),
  ResourceFlavor: { ...clusterWide(kueue, "resourceflavors", "flavor", "flavors", "rf"), status: false },
  WorkloadPriorityClass: { ...clusterWide(kueue, "workloadpriorityclasses", "wpc"), status: false },

  InferenceService: namespaced(`${kserve}/v1beta1`, "inferenceservices", "isvc"),
  LLMInferenceService: namespaced(`${kserve}/v1alpha2`, "llminferenceservices", "llmisvc"),
  ServingRuntime: { ...namespaced(`${kserve}/v1alpha1`, "servingruntimes"), status: false },
  ClusterServingRuntime: { ...clusterWide(`${kserve}/v1alpha1`, "clusterservingruntimes"), status: false },
  KnativeService: { ...namespaced(knative, "services", "kservice", "ksvc"), kind: "Service" },
  Configuration: namespaced(knative, "configurations", "config", "cfg"),
  Revision: namespaced(knative, "revisions", "rev"),
  Route: namespaced(knative, "routes", "rt"),
  PodAutoscaler: namespaced("autoscaling.internal.knative.dev/v1alpha1", "podautoscalers", "kpa", "pa"),
  GatewayClass: clusterWide(gatewayApi, "gatewayclasses", "gc"),
  Gateway: namespaced(gatewayApi, "gateways", "gtw"),
  HTTPRoute: namespaced(gatewayApi, "httproutes"),
  InferencePool: namespaced("inference.networking.k8s.io/v1", "inferencepools", "infpool"),
  AlphaInferencePool: {
    ...namespaced("inference.networking.x-k8s.io/v1alpha2", "inferencepools", "xinfpool"),
    kind: "InferencePool",
  },

  Application: { ...namespaced("argoproj.io/v1alpha1", "applications", "app", "apps"), status: false },
  Kustomization: namespaced("kustomize.toolkit.fluxcd.io/v1", "kustomizations", "ks"),
  HelmRelease: namespaced("helm.toolkit.fluxcd.io/v2", "helmreleases", "hr"),
} satisfies Record<string, CustomKindInfo>;

export type CustomKind = keyof typeof customKinds;

/** The `kind` of its objects. */
export function kindNameOf(key: CustomKind): string {
  const info: CustomKindInfo = customKinds[key];
  return info.kind ?? key;
}

export function customKindOf({ apiVersion, kind }: { apiVersion: string; kind: string }): CustomKind | undefined {
  return (Object.keys(customKinds) as CustomKind[]).find(
    (key) => kindNameOf(key) === kind && apiVersion.startsWith(`${customKinds[key].group}/`),
  );
}
