import type { Settings } from "@muster/controllers/settings";
import { findDumps, readObjects } from "@muster/kube/dump";
import { computeDomainsFor, InvalidSetError } from "@muster/mnnvl";
import { policyOf } from "@muster/fleet/policy";
import { isRecord, kindId } from "@muster/predicates";
import type { KubeObject } from "@muster/predicates";
import { workloadName } from "@muster/readiness";
import {
  draVersions,
  InvalidGpuClusterError,
  renderGpuCluster,
  renderWorkloads,
  WorkloadInputError,
} from "@muster/rendering";
import type { GpuClusterOptions } from "@muster/rendering";
import { usageError } from "../exit.js";
import type { ConfigOptions } from "../options.js";
import { formatDocument, formatEvent } from "../output/structured.js";
import { note, print } from "../output/terminal.js";

export interface RenderOptions extends ConfigOptions {
  readonly cluster?: string;
  readonly filename: readonly string[];
  readonly namespace?: string;
  readonly apiVersions?: readonly string[];
  readonly output: "yaml" | "json";
}

type Apis = Pick<GpuClusterOptions, "draVersion" | "serviceMonitors" | "openShift">;

interface Surroundings {
  readonly settings: Settings;
  readonly namespace: string | undefined;
  readonly apis: Apis;
  readonly priorityClasses: readonly KubeObject[];
}

type Renderer = (object: KubeObject, surroundings: Surroundings) => readonly object[];

const renderers = new Map<string, Renderer>([
  ["GPUCluster.nvidia.com", operandsOf],
  ["PodCliqueSet.grove.io", domainsOf],
  ["LeaderWorkerSet.leaderworkerset.x-k8s.io", workloadsOf],
]);

export async function render(options: RenderOptions): Promise<void> {
  const { filename, namespace, apiVersions = [], output } = options;
  const apis = apisOf(apiVersions);
  const { settings } = policyOf(options.cluster, options.configuration);
  const inputs = (await findDumps(filename)).flatMap((dump) => dump.inputs);
  const { objects, takenAt } = await readObjects({ name: "", inputs });
  if (takenAt)
    throw usageError("a file made by muster dump leaves out templates and settings; use kubectl get -o yaml");

  const subjects = objects.filter((object) => renderers.has(kindId(object)));
  if (subjects.length === 0) {
    const found = [...new Set(objects.map(kindId))].join(", ");
    throw usageError(`nothing to render: found ${found}, but none of ${[...renderers.keys()].join(", ")}`);
  }
  const priorityClasses = objects.filter(({ kind }) => kind.endsWith("PriorityClass"));
  const items = subjects.flatMap((subject) => renderOne(subject, { settings, namespace, apis, priorityClasses }));

  if (output === "json") await print(await formatDocument({ apiVersion: "v1", kind: "List", items }, output));
  else for (const item of items) await print(await formatEvent(item, output));
}

function renderOne(subject: KubeObject, surroundings: Surroundings): readonly object[] {
  const title = `${subject.kind}/${subject.metadata.name}`;
  try {
    const items = renderers.get(kindId(subject))?.(subject, surroundings) ?? [];
    if (items.length === 0) note(`${title} calls for no objects`);
    return items;
  } catch (error) {
    const invalid =
      error instanceof InvalidGpuClusterError ||
      error instanceof InvalidSetError ||
      error instanceof WorkloadInputError;
    throw invalid ? usageError(`${title}: ${error.message}`) : error;
  }
}

function operandsOf(cluster: KubeObject, { settings: { gpucluster }, namespace, apis }: Surroundings): object[] {
  const { status } = cluster;
  const published = isRecord(status) && typeof status.namespace === "string" && status.namespace;
  return renderGpuCluster(cluster, {
    ...apis,
    namespace: namespace ?? gpucluster.operandNamespace ?? (published || undefined),
    images: gpucluster.images,
  });
}

function domainsOf(set: KubeObject, { settings, namespace }: Surroundings): object[] {
  return computeDomainsFor(placed(set, namespace), { groups: settings.mnnvl.groups });
}

function workloadsOf(set: KubeObject, { settings, namespace, priorityClasses }: Surroundings): object[] {
  const longest = settings.lwsWorkloads.shortWorkloadNames ? 63 : 253;
  return renderWorkloads(placed(set, namespace), {
    workloadName: (metadata, group) => workloadName(metadata, group, longest),
    priorityClasses,
  });
}

function placed(set: KubeObject, namespace: string | undefined): KubeObject {
  return { ...set, metadata: { namespace, ...set.metadata } };
}

/** Other groups are let through, so that the output of `kubectl api-versions` can be passed on. */
function apisOf(flags: readonly string[]): Apis {
  const served = flags.flatMap((flag) => flag.split(/[\s,]+/)).filter(Boolean);
  const odd = served.find((text) => !/^([a-z0-9.-]+\/)?v\d\w*$/.test(text));
  if (odd) throw usageError(`--api-versions: ${JSON.stringify(odd)} is not of the form resource.k8s.io/v1beta1`);
  const dra = served.filter((text) => text.startsWith("resource.k8s.io/"));
  const draVersion = draVersions.find((version) => dra.includes(`resource.k8s.io/${version}`));
  if (dra.length > 0 && !draVersion) {
    throw usageError(`--api-versions: resource.k8s.io is needed in one of ${draVersions.join(", ")}`);
  }
  return {
    draVersion,
    serviceMonitors: served.includes("monitoring.coreos.com/v1"),
    openShift: served.includes("security.openshift.io/v1"),
  };
}
