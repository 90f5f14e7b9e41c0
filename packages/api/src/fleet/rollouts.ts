// A rollout in words, the same in a terminal and on the page. They quote the cluster: pass them through `visible`.
import type { Difference, Rollout } from "./model.js";

/** `vllm: --max-model-len 8192 → 131072`, `vllm: env HF_TOKEN changed`. */
function describeDifference({ container, field, name, change, before, after }: Difference): string {
  const speaksForItself =
    name !== "" && ["args", "command", "resources", "probe", "placement", "other"].includes(field);
  const outcome =
    change === "changed" && (before || after) ? [before || '""', "→", after || '""'] : [before, after, change];
  return [container && `${container}:`, !speaksForItself && field, name, ...outcome].filter(Boolean).join(" ");
}

/** `revision 3 → 4`, the chart and the change-cause, as far as they are known. */
export function describeRollout({ from, to, fromServed, chart, previousChart, changeCause }: Rollout): string[] {
  return [
    from && `revision ${from}${fromServed ? "" : " (not known to have served)"} → ${to}`,
    chart && `chart ${previousChart && `${previousChart} → `}${chart}`,
    changeCause && `change-cause: ${changeCause}`,
  ].filter(Boolean);
}

export function describeDifferences({ differences, omitted, note }: Rollout): string[] {
  return [...differences.map(describeDifference), omitted > 0 ? `and ${omitted} more` : "", note].filter(Boolean);
}
