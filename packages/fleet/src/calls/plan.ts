import { FleetError } from "@muster/api/fleet";
import type { Plan, PlanFilter } from "@muster/api/fleet";
import { controllerNames } from "@muster/controllers/settings";
import { unlessUnavailable } from "../members/link.js";
import type { Selector } from "./selection.js";

/** A cluster that cannot answer is named as unsynced, and costs the others nothing. */
export async function planFleet(
  selector: Selector,
  { clusters, clusterSelector, ...filter }: PlanFilter,
  signal: AbortSignal,
): Promise<Plan> {
  const unknown = filter.controllers?.find((name) => !controllerNames.some((known) => known === name));
  if (unknown !== undefined) {
    throw new FleetError(
      "invalid-argument",
      `no controller ${JSON.stringify(unknown)}; there are ${controllerNames.join(", ")}`,
    );
  }
  const { parts } = await selector.select({ clusters, clusterSelector }, signal);
  const answers = await Promise.all(
    parts
      .toSorted((a, b) => (a.member.name < b.member.name ? -1 : 1))
      .map(async ({ member, mirror }) => {
        const plan =
          mirror.sync.state === "syncing"
            ? undefined
            : await member.ask("plan", filter, signal).catch(unlessUnavailable);
        return { name: member.name, plan, synced: mirror.isCompleteFor(filter.namespace) && plan?.complete };
      }),
  );
  return {
    changes: answers.flatMap(({ plan }) => plan?.changes ?? []),
    notes: answers.flatMap(({ plan }) => plan?.notes ?? []),
    unsynced: answers.filter(({ synced }) => !synced).map(({ name }) => name),
  };
}
