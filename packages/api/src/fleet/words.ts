import { FleetError } from "./error.js";
import type { LogQuote, Ref } from "./model.js";
import { compareRefs } from "./order.js";

const mostListed = 20;

export function listed(items: readonly string[], separator = ", "): string {
  const more = items.length > mostListed ? [`and ${items.length - mostListed} more`] : [];
  return [...items.slice(0, mostListed), ...more].join(separator);
}

/** For a target that all of `refs` fit. */
export function ambiguity({ kind, name }: Pick<Ref, "kind" | "name">, refs: readonly Ref[]): FleetError {
  const places = refs
    .toSorted(compareRefs)
    .map(({ cluster, namespace }) => `  cluster ${cluster}${namespace && `, namespace ${namespace}`}`);
  return new FleetError(
    "ambiguous",
    `${kind}/${name} exists in ${refs.length} places; say which:\n${listed(places, "\n")}`,
  );
}

/** What stands above a log's lines: `Log of container vllm: GpuOutOfMemory`. */
export function logHeading({ class: fault, progress, container, pod }: LogQuote): string {
  const source = `Log${container && ` of container ${container}`}${pod ? ` in Pod/${pod.name}` : ""}`;
  const gist = fault || progress;
  return gist ? `${source}: ${gist}` : source;
}
