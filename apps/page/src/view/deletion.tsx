import { visibleLines, type History } from "@muster/api/fleet";
import type { VNode } from "preact";
import { ageOf, timeOf } from "./words.js";

const when = (at: string, { ref }: History): string => `${ageOf(at, ref.cluster)} ago, on ${timeOf(at)}`;

export function Deleted({ history, at }: { history: History; at: string }): VNode {
  const before = history.transitions.at(-1)?.previousState;
  return (
    <p class="absence">
      <strong>Deleted</strong> {when(at, history)}.{before && ` It was ${before} until then.`}
    </p>
  );
}

interface AbsentProps {
  readonly why: string;
  /** When the panel last saw it, if it did. */
  readonly seenAt: number | undefined;
}

/** For what has no history, such as a pod. */
export function Absent({ why, seenAt }: AbsentProps): VNode {
  return (
    <div class="absence">
      <p>
        <strong>{seenAt ? "Deleted" : "It does not exist."}</strong>{" "}
        {seenAt
          ? `while this was open. It was last seen on ${timeOf(seenAt)}.`
          : "It was never made, or was deleted without Muster keeping a record."}
      </p>
      <p class="quiet">Muster says: {visibleLines(why)}</p>
    </div>
  );
}

export function Recreated({ history }: { history: History }): VNode | null {
  const { transitions } = history;
  const at = transitions.findLastIndex(({ event }) => event === "recreated");
  const [deletion, creation] = [transitions[at - 1], transitions[at]];
  if (!creation) return null;
  return (
    <p class="note">
      <strong>Made again</strong> {when(creation.at, history)}.
      {deletion?.event === "deleted" && ` The earlier object of this name was deleted on ${timeOf(deletion.at)}.`}
    </p>
  );
}
