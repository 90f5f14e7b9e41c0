import { describeDifferences, describeRollout } from "@muster/api/fleet";
import type { Explanation, Rollout } from "@muster/api/fleet";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { ageOf, hanging, nameOf } from "./words.js";

export function rolloutLines(screen: Screen, { ref, rollouts = [] }: Explanation): string[] {
  return rollouts.flatMap((rollout) => {
    const { namespace } = rollout.ref;
    return changeLines(screen, rollout, namespace === ref.namespace ? "" : ` in ${visible(namespace)}`);
  });
}

/** `where` follows the workload's name, and must already be `visible`. */
export function changeLines(screen: Screen, rollout: Rollout, where: string): string[] {
  const { ref, at, undo } = rollout;
  const age = ageOf(screen, { ref, since: at });
  const headline = [nameOf(ref) + where, ...describeRollout(rollout).map(visible)].join(", ");
  return [
    ...hanging(screen, screen.paint("bold", `Changed${age && ` ${age} ago`}: `), "  ", headline),
    ...describeDifferences(rollout).flatMap((line) => hanging(screen, "  ", "    ", visible(line))),
    // A command is never wrapped, so that it can be copied.
    `  ${screen.paint("bold", "To go back:")} ${visible(undo)}`,
  ];
}
