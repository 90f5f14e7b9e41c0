import { FleetError } from "@muster/api/fleet";
import type { Plan, PlanFilter } from "@muster/api/fleet";
import { unlessUnavailable } from "../members/link.js";
import { fanOut } from "./fan-out.js";
import type { Selector } from "./selection.js";

/** A cluster that cannot answer is named as unsynced, and costs the others nothing. */
export async function planFleet(
  selector: Selector,
  controllerNames: readonly string[],
  { clusters, clusterSelector, ...filter }: PlanFilter,
  signal: AbortSignal,
): Promise<Plan> {
  const unknown = filter.controllers?.find((name) => !controllerNames.includes(name));
  if (unknown !== undefined) {
    throw new FleetError(
      "invalid-argument",
      `no controller ${JSON.stringify(unknown)}; there are ${controllerNames.join(", ")}`,
    );
  }
  const { parts } = await selector.select({ clusters, clusterSelector }, signal);
  const sorted = parts.toSorted((a, b) => (a.member.name < b.member.name ? -1 : 1));
  const plans = await fanOut(sorted, async ({ member, mirror }) =>
    mirror.sync.state === "syncing" ? undefined : member.ask("plan", filter, signal).catch(unlessUnavailable),
  );
  return {
    changes: plans.flatMap((plan) => plan?.changes ?? []),
    notes: plans.flatMap((plan) => plan?.notes ?? []),
    unsynced: sorted
      .filter(({ mirror }, at) => !mirror.isCompleteFor(filter.namespace) || !plans[at]?.complete)
      .map(({ member }) => member.name),
  };
}
