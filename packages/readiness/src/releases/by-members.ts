// A release's state from its members' verdicts, wherever those were worked out.
import { blockedBy, gatherWarnings, progressing, unknown } from "../core/findings.js";
import { ofAllParts } from "../core/serving.js";
import { joined, plural } from "../core/text.js";
import { isReady, notReady, worstCause } from "../core/verdict.js";
import type { Finding, Verdict } from "../core/verdict.js";

/** Never names the cluster, of which the reader may be meant to know nothing. */
export const destinationNotVisible: Finding = unknown(
  "DestinationNotVisible",
  "its members are in another cluster, which Muster does not see",
);

export const absentMember: Finding = progressing("NotFound", "does not exist");

/** `own` is what the release says of itself. Its failure comes before the members, and its progress after them. */
export function byMembers(own: Finding, members: readonly Verdict[]): Finding {
  const { claimsReady } = own;
  const isIdle = members.some(({ state, serving }) => state === "suspended" || serving?.desired === 0);
  const counted = members.filter((member) => !onlyWarns(member, isIdle));
  const blockers = notReady(counted);
  const isOwnFault = own.state === "failing" || own.state === "unknown";
  const mentioned = isOwnFault ? notReady(members) : members.filter((member) => onlyWarns(member, isIdle));
  const warnings = gatherWarnings([
    own,
    { warnings: mentioned.map(describe) },
    ...members.map((member) => ({ warnings: member.warnings.map((warning) => `${nameOf(member)}: ${warning}`) })),
  ]);
  const details = { claimsReady, warnings, serving: ofAllParts(counted.map(({ serving }) => serving)) };
  if (isOwnFault) return { ...own, ...details };

  const summary = `${counted.length - blockers.length} of ${plural(counted.length, "member")} ready`;
  if (blockers.length > 0) {
    const mayBeLag = blockers.every((member) => member.mayBeLag);
    const message = joined("; ", summary, !isReady(own) && own.message);
    return blockedBy(blockers, "MembersNotReady", message, { ...details, mayBeLag });
  }
  if (!isReady(own)) return { ...own, ...details };
  const message = joined("; ", counted.length > 0 ? summary : "has no member with a readiness", own.message);
  return { ...own, ...details, reason: "AllMembersReady", message, since: undefined };
}

/** A Service rightly has no pods while a workload is stopped, and one that cannot be judged only repeats the workloads. */
function onlyWarns({ ref, state, reason }: Verdict, isIdle: boolean): boolean {
  if (state === "suspended" || reason === "NoConditions") return true;
  const isService = ref.apiVersion === "v1" && ref.kind === "Service";
  if (!isService || state === "ready" || reason === absentMember.reason) return false;
  return state === "unknown" ? ["NoSelector", "NotInDump", "Forbidden"].includes(reason) : isIdle;
}

function nameOf({ ref }: Verdict): string {
  return `${ref.kind}/${ref.name}`;
}

function describe(member: Verdict): string {
  const cause = worstCause(member).verdict;
  return joined(": ", `${nameOf(member)} is ${member.state}`, cause !== member && nameOf(cause), cause.message);
}
