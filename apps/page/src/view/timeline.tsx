import { formatDuration, type History, type Recovery, type State } from "@muster/api/fleet";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fleet, now } from "../connection.js";
import { Icon, StateLabel } from "./parts.js";
import { Message } from "./text.js";
import { counted, gistOf, timeOf } from "./words.js";

const mostAtFirst = 8;

export function Timeline({ history: { ref, transitions, recovery, deletedAt } }: { history: History }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  if (fleet.value?.cache.clusters.get(ref.cluster)?.isDump)
    return <p class="quiet">A dump holds one moment, so there is no timeline.</p>;
  const newestFirst = transitions
    .map((transition, index) => {
      const next = transitions[index + 1];
      return { ...transition, until: next ? Date.parse(next.at) : now.value };
    })
    .reverse();
  return (
    <>
      {!deletedAt && recovery && recovery.phases.length > 0 && <TimeToReady recovery={recovery} />}
      <ol class="timeline">
        {newestFirst.slice(0, showsAll ? undefined : mostAtFirst).map(({ at, until, status, phase, event }, index) => (
          <li key={`${at} ${status.state} ${phase}`}>
            <time dateTime={at}>{timeOf(at)}</time>
            <div>
              <div class="line">
                {event && <strong>{event === "deleted" ? "deleted" : "made again"}</strong>}
                {event !== "deleted" &&
                  (index === 0 ? <StateLabel state={status.state} /> : <PastState state={status.state} />)}
                <span class="age">for {lasting((until - Date.parse(at)) / 1000)}</span>
                {phase && phase !== "other" && <span class="tag">{phase}</span>}
              </div>
              {event !== "deleted" && <Message text={gistOf(status)} />}
            </div>
          </li>
        ))}
      </ol>
      {transitions.length > mostAtFirst && (
        <button class="plain" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `and ${counted(transitions.length - mostAtFirst, "earlier transition")}`}
        </button>
      )}
    </>
  );
}

/** It stays true when the connection is lost. */
function PastState({ state }: { state: State }): VNode {
  return (
    <span class={`state ${state}`}>
      <Icon of={state} />
      {state}
    </span>
  );
}

const lasting = (seconds: number): string => (seconds < 1 ? "<1s" : formatDuration(1000 * seconds));

function TimeToReady({ recovery: { ended, partial, phases } }: { recovery: Recovery }): VNode {
  const total = phases.reduce((sum, { seconds }) => sum + seconds, 0);
  return (
    <figure class="phases">
      <figcaption>
        {ended ? "Last time to ready:" : "Not ready for"} {partial && "at least "}
        <b>{partial ? formatDuration(1000 * total) : lasting(total)}</b>
      </figcaption>
      <ol>
        {phases.map(({ phase, seconds }) => (
          <li key={phase} class={`phase-${phase}`} style={{ flexGrow: (100 * seconds) / total }}>
            {phase} <b>{lasting(seconds)}</b>
          </li>
        ))}
      </ol>
    </figure>
  );
}
