import { refKey } from "@muster/api/fleet";
import type { Cause, Explanation, Ref, Status, StatusTree } from "@muster/api/fleet";
import { nodeUseLines } from "./gpus.js";
import { logLines, quoteLines } from "./logs.js";
import { rolloutLines } from "./rollouts.js";
import type { Screen } from "./terminal.js";
import { visible } from "./visible.js";
import { ageOf, hanging, inStateColour, isSame, markOf, nameAndCount, nameOf, servingNote } from "./words.js";

const mostHints = 5;
const mostAlsoBlocked = 10;

export function explanationLines(screen: Screen, explanation: Explanation): string[] {
  const { ref, state, message, warnings, children } = explanation;
  const rootCauses = explanation.release ? withoutMembers(explanation) : explanation.rootCauses;
  const dim = (text: string): string => screen.paint("dim", text);
  const causeOf = (at: Ref): Cause | undefined =>
    rootCauses.find((cause) => [cause.ref, ...cause.alike].some((one) => isSame(one, at)));

  function pointer(node: Pick<StatusTree, "ref" | "state" | "children">): string {
    const cause = causeOf(node.ref);
    if (!cause) return "";
    const also = cause.alsoBlocks.length > 0 ? `; also blocks ${cause.alsoBlocks.length} more` : "";
    return `   ${inStateColour(screen, cause.state, `← root cause${also}`)}`;
  }

  /** Each log once, under the first node that it speaks for. */
  const quoted = new Set<Cause>();
  function evidence(at: Ref, indent: string): string[] {
    const cause = causeOf(at);
    if (!cause) {
      const log = rootCauses.flatMap(({ victimLogs = [] }) => victimLogs).find(({ pod }) => pod && isSame(pod, at));
      return log ? quoteLines(screen, indent, { ...log, pod: undefined }) : [];
    }
    const first = !quoted.has(cause);
    quoted.add(cause);
    return first ? logLines(screen, indent, cause) : [];
  }

  function branches(nodes: readonly StatusTree[], indent: string, above: Ref): string[] {
    return nodes.flatMap((node, at) => {
      const [branch, below] = at === nodes.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
      const elsewhere = dim(placeBeside(node.ref, above));
      // Slow is not broken, but how slow is worth seeing.
      const age = node.state === "progressing" && node.children.length === 0 && !node.repeated && ageOf(screen, node);
      const text = `${screen.paint("bold", nameAndCount(node.ref, node.count))}${elsewhere}  ${visible(node.message)}${age ? dim(` (for ${age})`) : ""}`;
      const stem = node.children.length > 0 ? "│ " : "  ";
      return [
        ...hanging(
          screen,
          dim(indent + branch),
          dim(indent + below + stem),
          text + (node.repeated ? dim("   (as above)") : "") + driftNote(screen, node) + pointer(node),
        ),
        ...evidence(node.ref, dim(indent + below + stem)),
        ...branches(node.children, indent + below, node.ref),
      ];
    });
  }

  const age = ageOf(screen, explanation);
  const place = visible([ref.cluster, ref.namespace].filter(Boolean).join("/"));
  const headline = `${place}  ${screen.paint("bold", nameOf(ref))}  ${inStateColour(screen, state, state)}${age && ` for ${age}`}${servingNote(explanation)}`;
  const stem = dim(children.length > 0 ? "│ " : "  ");
  return [
    ...hanging(
      screen,
      `${markOf(screen, state)} `,
      stem,
      headline +
        (explanation.flapping ? " (flapping)" : "") +
        driftNote(screen, explanation) +
        lastKnownNote(explanation),
    ),
    ...hanging(
      screen,
      stem,
      stem,
      visible(message) + (state === "unknown" && children.length === 0 ? "" : pointer(explanation)),
    ),
    ...evidence(ref, stem),
    ...branches(children, "", ref),
    ...warnings.flatMap((warning) =>
      hanging(screen, screen.paint("yellow", "Warning: "), "         ", visible(warning)),
    ),
    ...nodeUseLines(screen, explanation),
    ...alsoBlockedLines(screen, rootCauses),
    ...rolloutLines(screen, explanation),
    ...hintLines(screen, rootCauses),
  ];
}

/** That a cause also blocks the release's own members is plain from the tree. */
function withoutMembers({ rootCauses, children }: Explanation): Cause[] {
  const members = new Set(children.map(({ ref }) => refKey(ref)));
  return rootCauses.map((cause) => ({
    ...cause,
    alsoBlocks: cause.alsoBlocks.filter((ref) => !members.has(refKey(ref))),
  }));
}

/** As much of an object's place as differs from that of the one above it. */
function placeBeside({ cluster, namespace }: Ref, above: Ref): string {
  if (cluster !== above.cluster) return visible(` in ${[cluster, namespace].filter(Boolean).join("/")}`);
  return namespace !== "" && namespace !== above.namespace ? visible(` in ${namespace}`) : "";
}

function driftNote(screen: Screen, { drift, ready }: Status): string {
  return drift ? screen.paint("dim", `   (its own status still says ${ready ? "not ready" : "Ready"})`) : "";
}

function lastKnownNote({ lastKnown }: Status): string {
  return lastKnown ? `   (${lastKnown.state} when last seen, at ${visible(lastKnown.at)})` : "";
}

function alsoBlockedLines(screen: Screen, causes: readonly Cause[]): string[] {
  const names = [...new Set(causes.flatMap(({ alsoBlocks }) => alsoBlocks.map(qualifiedName)))];
  return names.length === 0
    ? []
    : hanging(screen, screen.paint("bold", "Also blocked: "), "  ", someOf(names, mostAlsoBlocked));
}

/** A command is never wrapped, so that it can be copied. */
export function hintLines(screen: Screen, causes: readonly Cause[]): string[] {
  const hints = [...new Set(causes.map(({ hint }) => visible(hint)))].slice(0, mostHints);
  return hints.map((hint, at) => `${at === 0 ? screen.paint("bold", "Next:") : "     "} ${hint}`);
}

export function qualifiedName(ref: Ref): string {
  return ref.namespace === "" ? nameOf(ref) : `${nameOf(ref)} in ${visible(ref.namespace)}`;
}

export function someOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
