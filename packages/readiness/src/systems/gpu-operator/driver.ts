import { eachValue, everywhere, rule } from "@muster/predicates";
import type { InputOf, View } from "@muster/predicates";
import {
  failing,
  hasLabels,
  judge,
  notInDump,
  progressing,
  ready,
  refOf,
  someNames,
  suspended,
  verdictOn,
} from "../../authoring.js";
import type { Finding, Judged, ReadinessView } from "../../authoring.js";
import { DaemonSet, Node } from "../../kubernetes/kinds.js";
import { driverImages, imageSpec, operandSpec } from "./applied-spec.js";
import { ClusterPolicy, NVIDIADriver } from "./kinds.js";
import { driverOwnerLabel, gpuNodes, gpuPresentLabel, nodeLabels, upgradeFailed, upgradingNodes } from "./nodes.js";
import type { LabelledNode } from "./nodes.js";
import { byStates } from "./owner.js";
import { activePolicy } from "./rivals.js";
import { operatorError, operatorLogs, statusFields, withClaim } from "./status.js";
import { daemonSetsOf } from "./workloads.js";

const driverFields = NVIDIADriver.select({
  spec: { ...imageSpec, manager: imageSpec, gds: operandSpec, gdrcopy: operandSpec },
  status: statusFields,
});
type Driver = Judged<typeof driverFields>;

export const driverJudge = judge(
  driverFields,
  (driver, view) => withClaim(disabled(driver, view) ?? conflict(driver, view) ?? byPods(driver, view), driver.status),
  { topLevel: true, judgesPods: true },
);

/** Up to 25.10 the operator reconciles an NVIDIADriver whatever the ClusterPolicy says, so it takes its word too. */
function disabled({ status }: Driver, view: View): Finding | undefined {
  if (status.state !== "disabled") return undefined;
  const policy = activePolicy(view);
  const off = policy ? !policy.spec.driver.useNvidiaDriverCRD : view.coverage(ClusterPolicy).state === "omitted";
  if (!off) return undefined;
  return suspended("Disabled", "useNvidiaDriverCRD is not enabled in ClusterPolicy", {
    hint: { advice: "Set spec.driver.useNvidiaDriverCRD in the ClusterPolicy, or delete this NVIDIADriver" },
  });
}

const selectorFields = NVIDIADriver.select({
  metadata: { generation: Number, deletionTimestamp: String },
  spec: { default: Boolean, nodeSelector: eachValue(String) },
});
type Selector = InputOf<typeof selectorFields>;

function liveDrivers(view: View): Selector[] {
  return view.list(selectorFields).filter(({ metadata }) => metadata.deletionTimestamp === undefined);
}

/** No object can have this name. */
const contested = "*";

/** The NVIDIADrivers that claim a GPU node. The default one takes only what no other selects. */
const claimants = rule(
  nodeLabels,
  ({ metadata }, view) => {
    const all = liveDrivers(view);
    const selects = ({ nodeSelector }: Selector["spec"]): boolean =>
      hasLabels(metadata.labels, Object.keys(nodeSelector).length > 0 ? nodeSelector : { [gpuPresentLabel]: "true" });
    const chosen = all.filter(({ spec }) => !spec.default && selects(spec));
    const drivers = chosen.length > 0 ? chosen : all.filter(({ spec }) => spec.default);
    return { node: metadata.name, drivers: drivers.map((driver) => driver.metadata.name) };
  },
  { groupOf: ({ drivers }) => (drivers.length > 1 ? contested : (drivers[0] ?? "")) },
);

/** Any overlap stops the operator from reconciling every NVIDIADriver, also those that have no part in it. */
function conflict(driver: Driver, view: View): Finding | undefined {
  const all = liveDrivers(view);
  const defaults = all.filter(({ spec }) => spec.default).map(({ metadata }) => metadata.name);

  function blaming(names: ReadonlySet<string>, reason: string, message: string, advice: string): Finding {
    const finding = failing(reason, message, { hint: { advice } });
    const blockers = all
      .filter(({ metadata }) => names.has(metadata.name) && metadata.name !== driver.metadata.name)
      .map((other) => verdictOn(refOf(other), finding, other.metadata.generation));
    return { ...finding, blockers, atFault: names.has(driver.metadata.name) };
  }

  if (defaults.length > 1) {
    const message = `multiple default NVIDIADrivers found: [${defaults.join(" ")}]`;
    return blaming(new Set(defaults), "MultipleDefaults", message, "Set spec.default in only one NVIDIADriver");
  }
  const reason = "ConflictingNodeSelector";
  const advice = "Change the NVIDIADrivers' spec.nodeSelector, so that no node matches more than one";
  const reported = operatorError(driver.status, reason);
  if (view.coverage(Node).state === "omitted")
    return reported === undefined ? undefined : failing(reason, reported, { hint: { advice } });
  // The releases that use these words, up to 26.3, also mind an overlap on a node without GPUs.
  const nodes = reported?.includes("conflicting NVIDIADriver NodeSelectors") ? everywhere : gpuNodes;
  const overlaps = view.tally(claimants, nodes).results((group) => group === contested);
  const [first] = overlaps;
  if (!first) return undefined;
  const message = `multiple NVIDIADrivers match the same node ${first.node}: [${first.drivers.join(" ")}]`;
  return blaming(new Set(overlaps.flatMap(({ drivers }) => drivers)), reason, message, advice);
}

function byPods(driver: Driver, view: ReadinessView): Finding {
  const workloads = daemonSetsOf(driver, view).map((set) => ({ ...set, role: "driver" as const }));
  if (workloads.length === 0) return withoutDaemonSet(driver, view);

  // Releases before 26.7 do not label a node with its NVIDIADriver.
  const covers = ({ metadata: { name, labels } }: LabelledNode): boolean =>
    (labels[driverOwnerLabel] ?? view.result(claimants, name)?.drivers[0]) === driver.metadata.name;
  const { spec } = driver;
  const finding = byStates(
    {
      status: driver.status,
      states: [{ name: "state-driver", workloads, images: driverImages(spec, spec.gds, spec.gdrcopy) }],
      reason: "DriverNotReady",
      waiting: () => "Waiting for driver pod to be ready",
      covers,
    },
    view,
  );
  const failed = view.list(nodeLabels, upgradingNodes).filter((node) => covers(node) && upgradeFailed(node));
  if (failed.length === 0) return finding;
  const warning = `the automatic driver upgrade failed on ${someNames(failed.map(({ metadata }) => metadata.name))}`;
  return { ...finding, warnings: [warning, ...(finding.warnings ?? [])] };
}

/** The NVIDIADriver stands in for its missing DaemonSet, whose name would end in a hash. */
function withoutDaemonSet({ metadata, status }: Driver, view: View): Finding {
  const nodesKnown = view.coverage(Node).state !== "omitted";
  if (nodesKnown && view.tally(claimants, gpuNodes).count(metadata.name) === 0)
    return ready("NoMatchingNodes", "matches no GPU node");
  const error = operatorError(status, "ReconcileFailed");
  if (error !== undefined) return failing("ReconcileFailed", `has no DaemonSet; ${error}`);
  if (view.coverage(DaemonSet).state === "omitted") return notInDump(DaemonSet);
  if (nodesKnown)
    return progressing("NoDaemonSet", "has GPU nodes and no DaemonSet", { hint: operatorLogs(status.namespace) });
  // Absent Nodes mean nothing, and the operator creates no DaemonSet where none matches.
  return status.state === "ready" ? ready("NoMatchingNodes", "has no DaemonSet, and needs none") : notInDump(Node);
}

export const driverReads = [selectorFields, claimants];
