import { describeDifferences, describeRollout } from "@muster/api/fleet";
import type { Explanation } from "@muster/api/fleet";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { ageOf, hanging, nameOf } from "./words.js";

export function rolloutLines(screen: Screen, explanation: Explanation): string[] {
  return (explanation.rollouts ?? []).flatMap((rollout) => {
    const { ref, at, undo } = rollout;
    const age = ageOf(screen, { ...explanation, since: at });
    const where = ref.namespace === explanation.ref.namespace ? "" : ` in ${visible(ref.namespace)}`;
    const headline = [nameOf(ref) + where, ...describeRollout(rollout).map(visible)].join(", ");
    return [
      ...hanging(screen, screen.paint("bold", `Changed${age && ` ${age} ago`}: `), "  ", headline),
      ...describeDifferences(rollout).flatMap((line) => hanging(screen, "  ", "    ", visible(line))),
      // A command is never wrapped, so that it can be copied.
      `  ${screen.paint("bold", "To go back:")} ${visible(undo)}`,
    ];
  });
}
