import type { Cause, Fault, FleetCause } from "@muster/api/fleet";
import { logLines, quoteLines } from "./logs.js";
import type { Screen } from "./terminal.js";
import { hintLines, qualifiedName, someOf } from "./tree.js";
import { visible } from "./visible.js";
import { hanging, markOf, nameAndCount } from "./words.js";

const mostBlocked = 10;
const mostClusters = 5;

/** A paragraph per cause. */
export function causeLines(screen: Screen, causes: readonly FleetCause[], wide: boolean): string[] {
  return causes.flatMap((cause, at) => {
    const { ref, blocks, hint } = cause;
    const clusters = [...new Set([ref, ...blocks].map(({ cluster }) => cluster))];
    const several = clusters.length > 1;
    // A release may be in another cluster than its members.
    const isFolded = several && blocks.some(({ cluster }) => cluster === ref.cluster);
    const place = visible(
      isFolded ? someOf(clusters, mostClusters) : [ref.cluster, ref.namespace].filter(Boolean).join("/"),
    );
    const names = blocks.map((one) => qualifiedName(one) + (several ? ` (${visible(one.cluster)})` : ""));
    const blocked = someOf(names, wide ? Infinity : mostBlocked);
    return [
      ...(at === 0 ? [] : [""]),
      ...storyOf(screen, cause, place),
      ...hanging(screen, `  ${screen.paint("bold", `Blocks ${blocks.length}:`)} `, "    ", blocked),
      `  ${screen.paint("bold", "Next:")} ${visible(hint)}`,
    ];
  });
}

const mostQuoted = 3;

/** What logs add to a status that has been shown. Empty if they add nothing. */
export function evidenceLines(screen: Screen, causes: readonly Cause[]): string[] {
  const telling = causes.filter(({ log, victimLogs, logNote }) => log ?? victimLogs ?? logNote).slice(0, mostQuoted);
  return [...telling.flatMap((cause) => storyOf(screen, cause, "")), ...hintLines(screen, telling)];
}

function storyOf(screen: Screen, cause: Fault, place: string): string[] {
  const { ref, state, count, message, victimLogs = [] } = cause;
  return [
    `${markOf(screen, state)} ${place && `${place}  `}${screen.paint("bold", nameAndCount(ref, count))}`,
    ...hanging(screen, "  ", "  ", visible(message)),
    ...logLines(screen, "  ", cause),
    ...victimLogs.slice(0, 1).flatMap((log) => quoteLines(screen, "  ", log)),
  ];
}
