// Why a node lacks the RDMA resources that pods of several nodes ask for beside their GPUs.
import { defineIndex, eachValue } from "@muster/predicates";
import type { InputOf, Query } from "@muster/predicates";
import { amountIn, amountsOf, failing, isGpuResource, podsOf, progressing, refOf, verdictOn } from "../../authoring.js";
import type { Amounts, NodeRepairs, ReadinessView, Repair, Verdict } from "../../authoring.js";
import { Node, Pod } from "../../kubernetes/kinds.js";

const waitLabel = "network.nvidia.com/operator.mofed.wait";
const upgradeLabel = "nvidia.com/ofed-driver-upgrade-state";
const driverLabel = "nvidia.com/ofed-driver";

const nodeFields = Node.select({
  metadata: { labels: { [waitLabel]: String, [upgradeLabel]: String } },
  spec: { unschedulable: Boolean },
  status: { capacity: eachValue(true), allocatable: eachValue(true) },
});
type NodeInput = InputOf<typeof nodeFields>;

const operandsOn = defineIndex(
  Pod.select({
    metadata: { labels: { [driverLabel]: String }, ownerReferences: [{ kind: String, name: String }] },
    spec: { nodeName: String },
  }),
  ({ metadata, spec: { nodeName } }) => {
    const set = metadata.ownerReferences.find(({ kind }) => kind === "DaemonSet")?.name;
    if (nodeName === undefined || set === undefined) return [];
    if (metadata.labels[driverLabel] !== undefined) return [`driver/${nodeName}`];
    return set.startsWith("rdma-shared-dp") ? [`plugin/${nodeName}`] : [];
  },
);

export const repairsOfRdma: NodeRepairs = ({ metadata: { name } }, view) => {
  const node = view.get(nodeFields, name);
  const blame = node && (node.metadata.labels[waitLabel] === "true" ? behindDriver : behindPlugin)(node, view);
  return blame ? [{ ...blame, restores: lostBy(node) }] : [];
};

type Blame = Pick<Repair, "cause" | "returns">;

/** The label keeps the RDMA plugins off the node until its network driver is loaded. */
function behindDriver(node: NodeInput, view: ReadinessView): Blame {
  const driver = unreadyPod(operandsOn(`driver/${node.metadata.name}`), view);
  if (driver) return { cause: driver, returns: driver.state === "progressing" };
  // An upgrade deletes the driver's pod before it makes the next.
  const upgrade = node.metadata.labels[upgradeLabel] ?? "";
  const returns = node.spec.unschedulable === true && !["", "upgrade-done", "upgrade-failed"].includes(upgrade);
  const message = `has no RDMA devices: ${waitLabel}=true keeps their plugins off until its network driver is ready`;
  return { cause: verdictOn(refOf(node), (returns ? progressing : failing)("NoNetworkDriver", message)), returns };
}

function behindPlugin(node: NodeInput, view: ReadinessView): Blame | undefined {
  const plugin = unreadyPod(operandsOn(`plugin/${node.metadata.name}`), view);
  return plugin && { cause: plugin, returns: false };
}

function unreadyPod(where: Query, view: ReadinessView): Verdict | undefined {
  const pods = podsOf(view, where);
  return pods.up > 0 ? undefined : pods.in("unready", "stranded", "unknown")[0];
}

/** A policy can give these resources any name. These are the prefixes that the operator's examples use. */
const usualNames: Amounts = { "rdma/*": Infinity, "nvidia.com/rdma*": Infinity, "nvidia.com/hostdev*": Infinity };

/** A stopped plugin's resources keep their capacity for some minutes, whatever they are called. */
function lostBy({ status }: NodeInput): Amounts {
  const allocatable = amountsOf(status.allocatable);
  const stopped = Object.entries(amountsOf(status.capacity)).filter(
    ([resource]) => resource.includes("/") && !isGpuResource(resource) && amountIn(allocatable, resource) === 0,
  );
  return { ...usualNames, ...Object.fromEntries(stopped) };
}

export const rdmaReads = [nodeFields, operandsOn];
