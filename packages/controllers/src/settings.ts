/** Those of the built-in controllers, for whoever must know them without loading the planners. */
export const controllerNames = ["dgd-status", "mnnvl", "gpucluster", "lws-workloads"] as const;
/** A built-in controller's, or a plug-in's. */
export type ControllerName = string;

/** What the planners need to be told about one cluster. */
export interface Settings {
  readonly mnnvl: {
    /** `nearest`: a GPU clique takes the group of the nearest layer that names one. `union`: every group on any layer. */
    readonly groups: "nearest" | "union";
    /** Grove's own MNNVL support is switched off, so there is nobody to fight with over a set that mixes annotations. */
    readonly groveMnnvlOff: boolean;
  };
  readonly gpucluster: {
    /** If not set: the namespace that the GPUCluster's status names, else `gpu-operator`. */
    readonly operandNamespace?: string | undefined;
    /** For what the spec leaves open. */
    readonly images: {
      readonly draDriver?: string | undefined;
      readonly dcgm?: string | undefined;
      readonly dcgmExporter?: string | undefined;
      readonly validator?: string | undefined;
    };
    /** Take over operands that the GPU Operator made. */
    readonly adopt: boolean;
  };
  readonly lwsWorkloads: {
    /** As Kueue's feature gate `ShortWorkloadNames`: at most 63 characters and not 253. */
    readonly shortWorkloadNames: boolean;
    /** Where a pod names its group and Workload. Kueue before 0.18 reads labels. */
    readonly identifiers: "annotations" | "labels";
    readonly kueueNamespace: string;
    readonly kueueConfigMap: string;
  };
}

export const defaultSettings: Settings = {
  mnnvl: { groups: "nearest", groveMnnvlOff: false },
  gpucluster: { images: {}, adopt: false },
  lwsWorkloads: {
    shortWorkloadNames: false,
    identifiers: "annotations",
    kueueNamespace: "kueue-system",
    kueueConfigMap: "kueue-manager-config",
  },
};

/** What Muster may do in one cluster, and how. */
export interface Policy {
  /** The controllers whose changes are made. */
  readonly manage: readonly ControllerName[];
  readonly writesPerSecond: number;
  readonly settings: Settings;
}

export const readOnly: Policy = { manage: [], writesPerSecond: 20, settings: defaultSettings };
