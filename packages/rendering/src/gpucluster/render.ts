import type { Context, GpuClusterOptions, Operand } from "./context.js";
import { dcgm } from "./dcgm.js";
import { dcgmExporter } from "./dcgm-exporter.js";
import { draDriver } from "./dra-driver.js";
import { draValidation } from "./dra-validation.js";
import { ImageError } from "./images.js";
import { InvalidGpuClusterError, parseGpuCluster } from "./parse.js";
import type { FieldProblem, GpuCluster } from "./parse.js";

export const stateLabel = "nvidia.com/gpu-operator.state";
export const defaultOperandNamespace = "gpu-operator";

/** One of the GPU Operator's four steps. */
export interface RenderedState {
  readonly name: string;
  readonly enabled: boolean;
  /** A workload comes after all that its pods need. None if the state is disabled, or has an error. */
  readonly operands: readonly Operand[];
  readonly error?: ImageError;
}

/**
 * Every object that a GPUCluster calls for, in an order in which they can be created.
 * Takes parsed JSON or YAML, and throws an `InvalidGpuClusterError` that names the field.
 */
export function renderGpuCluster(gpuCluster: unknown, options: GpuClusterOptions): Operand[] {
  const cluster = parseGpuCluster(gpuCluster);
  const states = renderStates(cluster, options);
  const imageErrors = new Map(states.flatMap(({ error }) => (error ? [[error.image, error]] : [])));
  const problems = [
    ...cluster.unknownFields.map((field) => ({ field, message: "is not a field of a GPUCluster" })),
    ...[...imageErrors.values()].map(imageProblem),
  ];
  if (problems.length > 0) throw new InvalidGpuClusterError(problems);
  return states.flatMap(({ operands }) => operands);
}

function imageProblem({ image, message }: ImageError): FieldProblem {
  return image === "validator"
    ? { field: "VALIDATOR_IMAGE", message: "must be set to the GPU Operator's image, for which the spec has no field" }
    : { field: `spec.${image}`, message };
}

/** All four states, in order. One whose image cannot be resolved does not keep the others from being rendered. */
export function renderStates(cluster: GpuCluster, options: GpuClusterOptions): RenderedState[] {
  const { spec } = cluster;
  const {
    namespace = defaultOperandNamespace,
    draVersion = "v1",
    serviceMonitors = false,
    openShift = false,
  } = options;
  const context: Context = { spec, namespace, images: options.images, draVersion, serviceMonitors, openShift };

  function state(name: string, build: (() => Operand[]) | undefined): RenderedState {
    if (!build) return { name, enabled: false, operands: [] };
    try {
      return { name, enabled: true, operands: build().map((operand) => finish(operand, name, cluster)) };
    } catch (error) {
      if (error instanceof ImageError) return { name, enabled: true, operands: [], error };
      throw error;
    }
  }

  const exporter = spec.dcgmExporter;
  return [
    state("state-dra-driver", () => draDriver(context)),
    state("state-dcgm", spec.dcgm.enabled ? () => dcgm(context) : undefined),
    state("state-dcgm-exporter", exporter?.enabled ? () => dcgmExporter(context, exporter) : undefined),
    state("state-dra-validation", () => draValidation(context)),
  ];
}

function finish(operand: Operand, state: string, { metadata: { name, uid } }: GpuCluster): Operand {
  const owner = { apiVersion: "nvidia.com/v1alpha1", kind: "GPUCluster", name, uid };
  const metadata = {
    ...operand.metadata,
    labels: { ...operand.metadata.labels, [stateLabel]: state },
    // A manifest that was never in a cluster has no uid, and a reference without one is refused.
    ownerReferences: uid ? [{ ...owner, controller: true, blockOwnerDeletion: true }] : undefined,
  };
  // Through JSON, so that nothing is undefined and no two objects share a part.
  return JSON.parse(JSON.stringify({ ...operand, metadata })) as Operand;
}
