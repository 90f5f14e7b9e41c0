import { rule } from "@muster/predicates";
import type { InputOf, KubeObject, Rule, View } from "@muster/predicates";
import { DeviceClass, GPUCluster } from "@muster/readiness/rules";
import {
  defaultOperandNamespace,
  digestOf,
  draVersions,
  InvalidGpuClusterError,
  parseGpuCluster,
  renderStates,
} from "@muster/rendering";
import type { GpuClusterOptions, Operand, RenderedState } from "@muster/rendering";
import type { Settings } from "../settings.js";
import { appliedDigest, ClusterVersion, operatorHash, ServiceMonitor } from "./kinds.js";

export interface WantedState {
  readonly name: string;
  readonly enabled: boolean;
  readonly operands: readonly KubeOperand[];
  /** Why it has no operands though it is enabled, in the GPU Operator's words. */
  readonly error: string | undefined;
}

export type KubeOperand = Operand & KubeObject;

export type Wanted =
  | { readonly type: "pending" }
  | { readonly type: "unreadable" | "invalid"; readonly message: string }
  | { readonly type: "rendered"; readonly states: readonly WantedState[]; readonly unknownFields: readonly string[] };

// The spec has environment values, so the cache keeps only its generation.
export const specFields = GPUCluster.select({ metadata: { generation: Number }, status: { namespace: String } });

export function operandNamespaceOf({ status }: InputOf<typeof specFields>, settings: Settings["gpucluster"]): string {
  return [settings.operandNamespace, status.namespace].find(Boolean) ?? defaultOperandNamespace;
}

/** A rule of its own, so that nothing is rendered again when only an operand has changed. */
export function wantedRule(settings: Settings["gpucluster"]): Rule<Wanted> {
  return rule(specFields, (cluster, view): Wanted => {
    const { uid } = cluster.metadata;
    const read = view.live(GPUCluster, cluster.metadata);
    if (read.state === "failed") return { type: "unreadable", message: `cannot read its spec: ${read.message}` };
    // If it has gone or been replaced, the cache is about to say so.
    if (read.state !== "found" || read.object.metadata.uid !== uid) return { type: "pending" };

    const { obstacle, ...platform } = platformOf(view);
    const options = { ...platform, namespace: operandNamespaceOf(cluster, settings), images: settings.images };
    try {
      const parsed = parseGpuCluster(read.object);
      const states = renderStates(parsed, options).map((state) => wantedState(state, obstacle));
      return { type: "rendered", states, unknownFields: parsed.unknownFields };
    } catch (error) {
      if (error instanceof InvalidGpuClusterError) return { type: "invalid", message: error.message };
      throw error;
    }
  });
}

function wantedState(state: RenderedState, obstacle: string | undefined): WantedState {
  const { name, enabled } = state;
  const cause = enabled ? (obstacle ?? imageFailure(state)) : undefined;
  if (cause === undefined) return { name, enabled, operands: state.operands.map(stamped), error: undefined };
  return { name, enabled, operands: [], error: `failed to create k8s objects from manifests: ${cause}` };
}

function imageFailure({ name, error }: RenderedState): string | undefined {
  if (!error) return undefined;
  if (name !== "state-dra-driver") return `failed to construct ${name} image path: ${error.message}`;
  const image = error.image === "validator" ? "DRA driver validator" : "DRA driver";
  return `failed to construct DRA driver spec: failed to construct ${image} image path: ${error.message}`;
}

function stamped(operand: Operand): KubeOperand {
  // Copied into `daemonsets.annotations`, the GPU Operator's mark would make Muster's own work look like a rival's.
  const { [operatorHash]: _mark, ...annotations } = operand.metadata.annotations ?? {};
  return {
    ...operand,
    metadata: { ...operand.metadata, annotations: { ...annotations, [appliedDigest]: digestOf(operand) } },
  };
}

interface Platform extends Pick<GpuClusterOptions, "draVersion" | "serviceMonitors" | "openShift"> {
  /** What keeps every state from being rendered. */
  readonly obstacle: string | undefined;
}

const classNames = DeviceClass.select({});
const monitorNames = ServiceMonitor.select({});
const history = ClusterVersion.select({ status: { history: [{ state: String }] } });

/** A live cluster says in which version it serves a kind. In a dump, only the objects that are there can tell. */
function platformOf(view: View): Platform {
  const classes = view.coverage(DeviceClass);
  const monitors = view.coverage(ServiceMonitor);
  const version =
    (classes.state === "synced" ? classes.version : undefined) ?? view.list(classNames)[0]?.apiVersion.split("/")[1];
  const openShift = view.get(history, "version");

  let obstacle: string | undefined;
  if (classes.state === "unserved") {
    obstacle =
      "failed to get DRA resource apiVersion: the resource.k8s.io DeviceClass API is not served by the cluster; " +
      "ensure Dynamic Resource Allocation is enabled on the API server and kubelet";
  } else if (openShift?.status.history.every(({ state }) => state !== "Completed")) {
    obstacle = "failed to get the OpenShift version: ClusterVersion/version has no Completed entry in its history";
  }
  return {
    obstacle,
    draVersion: draVersions.find((known) => known === version),
    serviceMonitors:
      (monitors.state === "synced" && monitors.version !== undefined) || view.list(monitorNames).length > 0,
    openShift: openShift !== undefined,
  };
}

export const wantedReads = [specFields, classNames, monitorNames, history];
