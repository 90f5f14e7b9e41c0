// The workloads of a service, and the way in to them.
import type { Kind } from "@muster/predicates";
import { blockedBy, gatherWarnings, isReady, missing, notReady, plural, ready } from "../../authoring.js";
import type { Common, Finding, ReadinessView, Replicas, Verdict } from "../../authoring.js";
import { podlessReasons, relayReasons } from "../gateway/kinds.js";
import { byReadyCondition } from "./status.js";
import type { Reported } from "./status.js";

export interface Part<Role extends string = string> {
  readonly role: Role;
  readonly verdict: Verdict;
}

export const checkKServe = { advice: "Check that KServe's controller runs, and read its log" };

/** `error` is what KServe said when it last failed to reconcile the service. */
export function absentWorkload(
  { metadata }: Common,
  wanted: { readonly kind: Kind; readonly name: string },
  error: string | undefined,
  view: ReadinessView,
): Verdict {
  const why = error === undefined ? {} : ({ state: "failing", message: `does not exist: ${error}` } as const);
  return missing(view, wanted.kind, wanted.name, metadata.namespace, { ...why, hint: checkKServe });
}

/** The children of a kind that a role or a dump may leave out. */
export function optionalChildren(kind: Kind, view: ReadinessView): Verdict[] {
  return view.coverage(kind).state === "omitted" ? [] : view.children(kind).results();
}

export interface Whole {
  readonly parts: readonly Part[];
  /** Routes, Gateways, pools and Services. */
  readonly wayIn: readonly Verdict[];
  /** What the service says is wrong. It counts once all else is well. */
  readonly complaint: Finding | undefined;
  readonly serving: Replicas | undefined;
  readonly Ready: Reported;
}

export function byParts({ parts, wayIn, complaint, serving, Ready }: Whole): Finding {
  const unread = parts.filter(({ verdict }) => verdict.reason === "NotInDump");
  const warnings = gatherWarnings([
    ...parts.map(({ verdict }) => verdict),
    ...wayIn,
    { warnings: unread.map(({ verdict }) => verdict.message) },
  ]);
  const unready = parts.filter((part) => !isReady(part.verdict) && !unread.includes(part));
  const lacksPods = parts.some(({ verdict }) => !isReady(verdict) || verdict.serving?.desired === 0);
  const blocked = notReady(wayIn).filter((step) => !lacksPods || hasFaultOfItsOwn(step));

  if (unready.length > 0) {
    const roles = [...new Set(unready.map(({ role }) => role))];
    const summary = `its ${roles.join(" and ")} ${roles.length === 1 ? "is" : "are"} not ready`;
    const blockers = [...unready.map(({ verdict }) => verdict), ...blocked];
    const mayBeLag = Ready?.status === "True" && blockers.every((one) => one.mayBeLag ?? one.reason === "NotFound");
    return blockedBy(blockers, "WorkloadsNotReady", summary, { warnings, mayBeLag });
  }
  if (blocked.length > 0) return blockedBy(blocked, "Unreachable", "the way in to its pods is not ready", { warnings });
  if (unread.length > 0) return { ...byReadyCondition(Ready), warnings };
  if (complaint) return { ...complaint, warnings };
  if (!serving) return { ...byReadyCondition(Ready), warnings };
  if (serving.desired === 0) return ready("ScaledToZero", "scaled to zero", { warnings });
  return ready("Available", `${serving.ready} of ${plural(serving.desired, "replica")} available`, { warnings });
}

const podless = new Set<string>(Object.values(podlessReasons));
const relaying = new Set<string>(Object.values(relayReasons));

/** Whether it would be unready even with pods behind it. */
function hasFaultOfItsOwn({ reason, blockers }: Verdict): boolean {
  return relaying.has(reason) ? blockers.some(hasFaultOfItsOwn) : !podless.has(reason);
}
