import { byType, rule } from "@muster/predicates";
import type { Identity, View } from "@muster/predicates";
import { ifVisible } from "../core/evidence.js";
import { explainedBy, failing, gatherWarnings, ready, terminating, unknown } from "../core/findings.js";
import type { NodeSignal, PodLink } from "../core/hooks.js";
import { judge, probe } from "../core/judge.js";
import type { ReadinessView } from "../core/judge.js";
import { joined, quoted } from "../core/text.js";
import { urgency } from "../core/urgency.js";
import { isReady, restate } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";
import { Node } from "./kinds.js";

const nodeFields = Node.select({
  status: {
    conditions: byType({ Ready: { status: String, reason: String, message: String, lastTransitionTime: String } }),
  },
});

export const nodeJudge = judge(
  nodeFields,
  ({ metadata, status }, view) => {
    const signals = signalsOn(metadata.name, view).filter((signal) => signal !== undefined);
    const warnings = gatherWarnings(signals);
    const { Ready } = status.conditions;
    const since = Ready?.lastTransitionTime;
    if (Ready && Ready.status !== "True") {
      const message = joined(": ", `Ready=${Ready.status ?? ""}`, Ready.reason, quoted(Ready.message));
      return failing("NodeNotReady", message, { since, warnings });
    }
    if (metadata.deletionTimestamp !== undefined) return terminating(metadata);
    if (!Ready) return unknown("NoStatus", "its kubelet has not reported yet", { warnings });
    const [worst, ...others] = signals.filter((signal) => !isReady(signal)).sort((a, b) => urgency(a) - urgency(b));
    if (!worst) return ready("NodeReady", "ready", { since, warnings });
    return { ...worst, warnings: [...others.map((fault) => warningOf(metadata.name, fault)), ...warnings] };
  },
  { judgesDeletion: true },
);

/** The node's verdict if its kubelet is down or silent, so that the status of its pods cannot be believed. */
export function lostNode(view: ReadinessView, name: string | undefined): Verdict | undefined {
  return ifLost(ifVisible(() => view.verdict(Node, name)));
}

export function ifLost(node: Verdict | undefined): Verdict | undefined {
  return node?.reason === "NodeNotReady" ? node : undefined;
}

const isLost = rule(nodeFields, ({ status }) => ![undefined, "True"].includes(status.conditions.Ready?.status));

/** The same as a plain yes or no, for rules that ask for no verdicts. */
export function isOnLostNode(
  { spec }: { readonly spec: { readonly nodeName: string | undefined } },
  view: View,
): boolean {
  return ifVisible(() => view.result(isLost, spec.nodeName)) ?? false;
}

const signalsOfNode = probe(Node.select({}), (node, view) =>
  view.hooks.nodeSignals.map(({ find }) => ifVisible(() => find(node, view))),
);

/** What each of the systems' signals finds on the node, in their order. */
function signalsOn(name: string, view: ReadinessView): readonly (Finding | undefined)[] {
  return view.answer(signalsOfNode, name) ?? [];
}

interface Fault {
  readonly finding: Finding;
  readonly signal: NodeSignal | undefined;
}

function faultsOf(node: Verdict | undefined, view: ReadinessView): Fault[] {
  if (!node || isReady(node)) return [];
  return signalsOn(node.ref.name, view).flatMap((finding, at) =>
    finding && !isReady(finding) ? [{ finding, signal: view.hooks.nodeSignals[at] }] : [],
  );
}

/** A fault of the node is blamed only where its signal ties it to the pod. */
export const nodeSignalLink: PodLink = (pod, view) => {
  const node = view.verdict(Node, pod.nodeName);
  const cause = faultsOf(node, view).find(({ signal }) => signal?.explains?.(pod, view));
  return node && cause && explainedBy(pod.finding, [restate(node, { warnings: [], ...cause.finding })]);
};

/** A pod that does not blame its node warns of the node's faults. */
export function withNodeWarnings<F extends Finding>(
  finding: F,
  pod: Identity,
  node: Verdict | undefined,
  view: ReadinessView,
): F {
  if (!node || isReady(node) || finding.blockers?.some(({ ref }) => ref.kind === Node.kind)) return finding;
  const concerning = (): Fault[] => faultsOf(node, view).filter(({ signal }) => signal?.concerns?.(pod, view) ?? true);
  const warnings = (ifVisible(concerning) ?? []).map((fault) => warningOf(node.ref.name, fault.finding));
  return { ...finding, warnings: gatherWarnings([finding, { warnings }]) };
}

function warningOf(node: string, { message }: Finding): string {
  return `Node/${node}: ${message}`;
}

const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable"] as const;

const restrictions = Node.select({
  spec: { unschedulable: Boolean },
  status: {
    conditions: byType({
      MemoryPressure: { status: String },
      DiskPressure: { status: String },
      PIDPressure: { status: String },
      NetworkUnavailable: { status: String },
    }),
  },
});

/** These keep new pods away and leave running ones alone. */
export const pressureOrCordon: NodeSignal = {
  find({ metadata: { name } }, view) {
    const node = view.get(restrictions, name);
    const warnings = [
      ...pressures
        .filter((type) => node?.status.conditions[type]?.status === "True")
        .map((type) => `Node/${name} has ${type}`),
      ...(node?.spec.unschedulable ? [`Node/${name} is cordoned`] : []),
    ];
    return warnings.length > 0 ? ready("Restricted", "takes no new pods", { warnings }) : undefined;
  },
};

export const nodeReads = [isLost, signalsOfNode, restrictions];
