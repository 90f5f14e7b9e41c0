import type { Explanation, GpuCounts, GpuPool } from "@muster/api/fleet";
import { Table } from "./table.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { hanging, nameOf } from "./words.js";

function sortOf({ product, resource }: GpuCounts, nameless: string): string {
  return visible(`${product || nameless}${resource === "nvidia.com/gpu" ? "" : ` (${resource})`}`);
}

/** A row for each cluster and product, or with `byNode` for each node. */
export function gpuLines(screen: Screen, pools: readonly GpuPool[], byNode: boolean): string[] {
  const notable = (count: number, style: "red" | "yellow"): string =>
    count > 0 ? screen.paint(style, String(count)) : "0";
  const amounts = ({ total, inUse, free }: GpuCounts): string[] => [total, inUse, free].map(String);
  if (byNode) {
    const rows = pools.flatMap(({ cluster, nodes }) =>
      nodes.map((one) => [
        visible(cluster),
        visible(one.node),
        sortOf(one, "-"),
        ...amounts(one),
        notable(one.lost, "red"),
        notable(one.unhealthy, "red"),
      ]),
    );
    return new Table(
      screen,
      ["CLUSTER", "NODE", "PRODUCT", "TOTAL", "IN USE", "FREE", "LOST", "UNHEALTHY"],
      true,
    ).lines(rows);
  }
  const rows = pools.map((pool) => [
    visible(pool.cluster),
    sortOf(pool, "-"),
    ...amounts(pool),
    String(pool.mostFreeOnNode),
    notable(pool.lost, "red"),
    notable(pool.wanted, "yellow"),
  ]);
  return new Table(
    screen,
    ["CLUSTER", "PRODUCT", "TOTAL", "IN USE", "FREE", "MOST ON A NODE", "LOST", "WANTED"],
    true,
  ).lines(rows);
}

/** The GPUs and workloads in the explanation of a node. */
export function nodeUseLines(screen: Screen, { gpus = [], workloads = [] }: Explanation): string[] {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
  return [
    ...gpus.flatMap((one) => {
      const { total, inUse, free, lost, unhealthy } = one;
      const withheld = lost > unhealthy ? `, ${lost - unhealthy} idle while the node takes no pods` : "";
      const text = `${total} ${sortOf(one, "in all")}: ${inUse} in use, ${free} free, ${unhealthy} unhealthy${withheld}`;
      return hanging(screen, screen.paint("bold", "GPUs: "), "      ", text);
    }),
    ...(workloads.length > 0 ? [screen.paint("bold", "Workloads:")] : []),
    ...workloads.flatMap(({ ref, pods, gpus }) =>
      hanging(
        screen,
        "  ",
        "    ",
        `${nameOf(ref)} in ${visible(ref.namespace)}  ${counted(pods, "pod")}${gpus > 0 ? `, ${counted(gpus, "GPU")}` : ""}`,
      ),
    ),
  ];
}
