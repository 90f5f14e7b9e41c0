import type { FleetCause } from "@muster/api/fleet";
import type { Screen } from "./terminal.js";
import { qualifiedName, someOf } from "./tree.js";
import { visible } from "./visible.js";
import { hanging, markOf, nameAndCount } from "./words.js";

const mostBlocked = 10;

/** A paragraph per cause. */
export function causeLines(screen: Screen, causes: readonly FleetCause[], wide: boolean): string[] {
  return causes.flatMap(({ ref, state, count, message, blocks, hint }, at) => {
    const place = visible([ref.cluster, ref.namespace].filter(Boolean).join("/"));
    const blocked = someOf(blocks.map(qualifiedName), wide ? Infinity : mostBlocked);
    return [
      ...(at === 0 ? [] : [""]),
      `${markOf(screen, state)} ${place}  ${screen.paint("bold", nameAndCount(ref, count))}`,
      ...hanging(screen, "  ", "  ", visible(message)),
      ...hanging(screen, `  ${screen.paint("bold", `Blocks ${blocks.length}:`)} `, "    ", blocked),
      `  ${screen.paint("bold", "Next:")} ${visible(hint)}`,
    ];
  });
}
