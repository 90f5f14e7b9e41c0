import { defineIndex } from "@muster/predicates";
import type { LogLink } from "../core/hooks.js";
import type { Reads } from "../core/system.js";
import { Pod } from "../kubernetes/kinds.js";

/** For pods that make up one model server if they agree in these labels: one that misses a peer leads to the others. */
export function peersByLabels(...labels: readonly string[]): { readonly link: LogLink; readonly reads: Reads } {
  const fields = Pod.select({ metadata: { labels: Object.fromEntries(labels.map((label) => [label, String])) } });
  const groupOf = ({ metadata }: ReturnType<typeof fields.project>): string | undefined => {
    const values = labels.map((label) => metadata.labels[label]);
    return values.includes(undefined) ? undefined : [metadata.namespace, ...values].join("/");
  };
  const inGroup = defineIndex(fields, (pod) => [groupOf(pod)]);
  return {
    reads: fields,
    link({ pod, class: fault }, view) {
      const own = fault === "PeerUnreachable" ? view.get(fields, pod.metadata.name) : undefined;
      const group = own && groupOf(own);
      return group === undefined ? [] : view.verdicts(Pod, inGroup(group)).results();
    },
  };
}
