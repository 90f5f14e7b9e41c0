import type { Fault } from "@muster/api/fleet";
import type { LogExcerpt } from "@muster/kube/dump";
import type { ClusterSpec } from "./cluster-spec.js";
import { openFleet } from "./local.js";

/** Each is explained by itself, and so has a few logs read. The others share those of the list of causes. */
const mostExplained = 20;

export interface TakenLogs {
  readonly logs: readonly LogExcerpt[];
  /** Why some are missing. */
  readonly notes: readonly string[];
}

/** The masked lines that answers about this cluster quote. */
export async function takeLogs(spec: ClusterSpec): Promise<TakenLogs> {
  const fleet = await openFleet([{ ...spec, logs: true }]);
  try {
    // A pod need not belong to any top-level object.
    const ofPods = (await fleet.listCauses({ kind: "pods" })).items;
    const causes: Fault[] = [...(await fleet.listCauses({})).items, ...ofPods];
    const { items } = await fleet.listStatuses({ notReady: true });
    for (const { ref } of [...items, ...ofPods.filter(({ log }) => !log)].slice(0, mostExplained)) {
      const group = ref.apiVersion.split("/").at(-2);
      // It may have been deleted since.
      const explanation = await fleet
        .explain({ ...ref, kind: group ? `${ref.kind}.${group}` : ref.kind })
        .catch(() => undefined);
      causes.push(...(explanation?.rootCauses ?? []));
    }
    const logs = new Map(
      causes.flatMap(excerptsOf).map((one) => [`${one.namespace}/${one.pod}/${one.container}`, one]),
    );
    const notes = causes.flatMap(({ ref, log, logNote }) =>
      logNote && !log ? [`${ref.kind}/${ref.name}: ${logNote}`] : [],
    );
    return { logs: [...logs.values()], notes: [...new Set(notes)] };
  } finally {
    fleet.close();
  }
}

function excerptsOf({ ref, log, victimLogs = [] }: Fault): LogExcerpt[] {
  return [...(log ? [log] : []), ...victimLogs].map(({ pod = ref, container, class: fault, lines }) => ({
    namespace: pod.namespace,
    pod: pod.name,
    container,
    class: fault,
    lines,
  }));
}
