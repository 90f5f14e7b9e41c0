import type { Kind } from "@muster/predicates";
import { missing, unlessForbidden } from "../../authoring.js";
import type { ReadinessView, Verdict } from "../../authoring.js";

export const referenceFields = { group: String, kind: String, namespace: String, name: String } as const;

/** What nothing can be told of is no reason to doubt whoever refers to it. */
const untold = new Set(["NoSelector", "NotInDump"]);

/** The verdict on what a route or pool names. Undefined where the role or the dump leaves that out. */
export function referenced(view: ReadinessView, kind: Kind, name: string, namespace: string): Verdict | undefined {
  if (view.coverage(kind).state === "omitted") return undefined;
  const verdict = unlessForbidden(
    () => view.verdict(kind, name, namespace) ?? missing(view, kind, name, namespace, { state: "failing" }),
  );
  return verdict && !untold.has(verdict.reason) ? verdict : undefined;
}

export function isAbsent(verdict: Verdict | undefined): verdict is Verdict {
  return verdict?.reason === "NotFound" || verdict?.reason === "KindNotServed";
}
