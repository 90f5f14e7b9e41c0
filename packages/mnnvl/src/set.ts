/** Of all annotations, only the two of MNNVL are read. */
export type Annotations = Readonly<Record<string, string | undefined>>;

export const groupAnnotation = "grove.io/mnnvl-group";
/** The switch of Grove v0.1.0-alpha.6 to alpha.8. */
export const autoAnnotation = "grove.io/auto-mnnvl";

/** The parts of a Grove PodCliqueSet that decide its ComputeDomains. A whole PodCliqueSet fits. */
export interface PodCliqueSet {
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string | undefined;
    readonly uid?: string | undefined;
    readonly deletionTimestamp?: string | undefined;
    readonly annotations?: Annotations | undefined;
  };
  readonly spec: {
    /** Absent means 0, as in Grove's CRD. */
    readonly replicas?: number | undefined;
    readonly template: {
      readonly cliques: readonly CliqueTemplate[];
      readonly podCliqueScalingGroups?: readonly ScalingGroupTemplate[] | undefined;
    };
  };
}

export interface CliqueTemplate {
  readonly name?: string | undefined;
  readonly annotations?: Annotations | undefined;
  readonly spec: { readonly podSpec: PodSpec };
}

export interface ScalingGroupTemplate {
  readonly name?: string | undefined;
  readonly annotations?: Annotations | undefined;
  readonly cliqueNames: readonly string[];
}

export interface PodSpec {
  readonly containers: readonly Container[];
  readonly initContainers?: readonly Container[] | undefined;
  readonly resourceClaims?: readonly { readonly name: string }[] | undefined;
}

export interface Container {
  readonly resources?:
    | {
        readonly limits?: Readonly<Record<string, unknown>> | undefined;
        readonly requests?: Readonly<Record<string, unknown>> | undefined;
        readonly claims?: readonly { readonly name: string }[] | undefined;
      }
    | undefined;
}

export interface Options {
  /**
   * `nearest`, the default: each GPU clique takes its group from the nearest layer that speaks.
   * `union`: every group that any layer names, GPUs or not, as in Grove's pull request 551.
   */
  readonly groups?: "nearest" | "union" | undefined;
}

/** One place that can carry the annotations. */
export interface Layer {
  /** The same before and after an update, even if the lists are reordered. */
  readonly id: string;
  readonly path: string;
  readonly annotations: Annotations;
}

export function layersOf({ metadata, spec: { template } }: PodCliqueSet): Layer[] {
  const listed = (list: "cliques" | "podCliqueScalingGroups"): Layer[] =>
    (template[list] ?? []).map(({ name = "", annotations = {} }, at) => ({
      id: `${list}/${name}`,
      path: `spec.template.${list}[${at}].annotations`,
      annotations,
    }));
  return [
    { id: "set", path: "metadata.annotations", annotations: metadata.annotations ?? {} },
    ...listed("podCliqueScalingGroups"),
    ...listed("cliques"),
  ];
}
