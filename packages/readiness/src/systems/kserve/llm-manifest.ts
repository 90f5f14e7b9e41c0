// The model pods that an LLMInferenceService would make. KServe's own presets ask for no GPUs, and are not read.
import { countAt, fieldAt, listAt, rolloutRoom, textAt } from "../../authoring.js";
import type { Component, FindObject, Lookup, ManifestReader } from "../../authoring.js";
import { llmConfigs, LLMInferenceService } from "./kinds.js";
import { claimIn, isStopped } from "./manifest.js";
import { overlaid } from "./merge.js";

export const llmServiceManifests: ManifestReader = {
  kind: LLMInferenceService,
  async demand(service, find) {
    if (isStopped(service)) return { components: [] };
    let base: unknown = {};
    for (const name of listAt(service, "spec", "baseRefs").map((reference) => textAt(reference, "name") ?? "")) {
      const config = await findConfig(name, find);
      if (config.state !== "found") {
        // KServe may be installed in another namespace, so that not finding one proves nothing.
        const why =
          config.state === "absent" ? "is neither in its namespace nor in kserve" : `cannot be read: ${config.why}`;
        return { components: [], unknown: [`${llmConfigs.kind}/${name} ${why}`] };
      }
      base = overlaid(base, config.object.spec);
    }
    const spec = overlaid(base, service.spec);
    const prefill = fieldAt(spec, "prefill") ?? undefined;
    const workloads = Object.entries(prefill === undefined ? { "": spec } : { decode: spec, prefill });
    const isTold = ([, one]: (typeof workloads)[number]): boolean =>
      Boolean(fieldAt(one, "template") ?? fieldAt(one, "worker"));
    return {
      components: workloads.filter(isTold).map(([name, workload]) => componentOf(name, workload)),
      requires: claimIn(textAt(spec, "model", "uri")),
      unknown: workloads.every(isTold) ? [] : ["it leaves a pod template to KServe's presets"],
    };
  },
};

async function findConfig(name: string, find: FindObject): Promise<Lookup> {
  const own = await find(llmConfigs, name);
  return own.state === "absent" ? find(llmConfigs, name, "kserve") : own;
}

function componentOf(name: string, workload: unknown): Component {
  const replicas = countAt(workload, "replicas") ?? countAt(workload, "scaling", "minReplicas") ?? 1;
  const [main, worker] = ["template", "worker"].map((field) => fieldAt(workload, field) ?? undefined);
  const template = (spec: unknown): unknown => ({ metadata: { labels: fieldAt(workload, "labels") }, spec });
  const strategy = fieldAt(workload, "rolloutStrategy");
  if (worker === undefined) {
    const rollout = rolloutRoom(strategy, replicas, { maxSurge: "25%", maxUnavailable: "25%" });
    return { name, replicas, rollout, podSets: [{ role: "", count: 1, template: template(main) }] };
  }
  return {
    name,
    replicas,
    rollout: rolloutRoom(strategy, replicas, { maxSurge: 0, maxUnavailable: 1 }),
    podSets: [
      { role: "leader", count: 1, template: template(main ?? worker) },
      { role: "worker", count: groupSize(fieldAt(workload, "parallelism")) - 1, template: template(worker) },
    ],
  };
}

function groupSize(parallelism: unknown): number {
  const [data = 0, local = 0, pipeline = 0] = ["data", "dataLocal", "pipeline"].map((one) => countAt(parallelism, one));
  return Math.max(1, data > 0 || local > 0 ? Math.floor(data / Math.max(1, local)) : pipeline);
}
