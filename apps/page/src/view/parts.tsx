import { visible, type Ref, type State, type Status } from "@muster/api/fleet";
import type { VNode } from "preact";
import { isLive } from "../connection.js";
import { flagsOf, isDown, type Trait } from "../model/traits.js";
import { ageOf, clusterOf, figure, placeOf, servingOf } from "./words.js";

/** Drawn, so that each has a shape of its own whatever the fonts. */
const shapes: Record<Trait, { readonly solid?: string; readonly line?: string; readonly cut?: string }> = {
  down: { solid: "M.5 2h15L8 15z" },
  ready: { line: "M3 8.5l3.5 3.5L13 4.5" },
  failing: { solid: "M5 .5h6L15.5 5v6L11 15.5H5L.5 11V5z", cut: "M5.5 5.5l5 5m0-5l-5 5" },
  progressing: { line: "M8 2a6 6 0 100 12A6 6 0 008 2", solid: "M8 2a6 6 0 000 12z" },
  unknown: { line: "M4.8 5.5a3.2 3.2 0 115 2.6C8.6 8.9 8 9.4 8 10.5M8 13.7v.1" },
  suspended: { line: "M5.5 3.5v9m5-9v9" },
  terminating: { line: "M8 2.5v11M3.5 9L8 13.5 12.5 9" },
  drift: { line: "M2.5 6h11m-11 4h11M10.5 2.5l-5 11" },
  flapping: { line: "M1.5 11.5H4v-7h4v7h4v-7h2.5" },
  warning: { line: "M8 2l6.5 12h-13zM8 7v2.2m0 2.4v.1" },
};

export function Icon({ of }: { of: Trait }): VNode {
  const { solid, line, cut } = shapes[of];
  return (
    <svg class={`icon ${of}`} viewBox="0 0 16 16" aria-hidden="true">
      {solid && <path class="solid" d={solid} />}
      {line && <path class="stroke" d={line} />}
      {cut && <path class="cut" d={cut} />}
    </svg>
  );
}

/** Every state on the page goes through here: without a connection it is only what was last heard. */
export function current(state: State): { readonly look: State; readonly word: string } {
  return isLive.value || state === "unknown" ? { look: state, word: state } : { look: "unknown", word: `was ${state}` };
}

export function StateLabel({ state, wordless }: { state: State; wordless?: boolean }): VNode {
  const { look, word } = current(state);
  return (
    <span class={`state ${look}`} title={wordless ? word : undefined}>
      <Icon of={look} />
      <span class={wordless ? "spoken" : undefined}>{word}</span>
    </span>
  );
}

export function Flags({ status }: { status: Status }): VNode {
  return (
    <>
      {flagsOf(status).map((flag) => (
        <Flag key={flag} of={flag} />
      ))}
    </>
  );
}

export function Flag({ of }: { of: Trait }): VNode {
  return (
    <span class={`flag ${of}`}>
      <Icon of={of} />
      <span>{of}</span>
    </span>
  );
}

/** A component of its own, so that the clock redraws nothing else. */
export function Age({ of: { since, ref }, prefix = "" }: { of: Status; prefix?: string }): VNode | null {
  const age = ageOf(since, ref.cluster);
  return age ? <span class="age">{prefix + age}</span> : null;
}

export function Serving({ of: status }: { of: Status }): VNode | null {
  if (!status.serving) return null;
  if (!isLive.value) return <span class="serving">was {servingOf(status)}</span>;
  return <span class={isDown(status) ? "serving down" : "serving"}>{servingOf(status)}</span>;
}

export function Name({ of: { kind, name }, count = 1 }: { of: Ref; count?: number }): VNode {
  return (
    <span class="name">
      <span class="kind">{visible(kind)}/</span>
      <wbr />
      {visible(name)}
      {count > 1 && <span class="kind"> and {figure(count - 1)} more</span>}
    </span>
  );
}

/** The cluster by the part of its name that differs, with the whole in a tooltip. */
export function Place({ of: ref }: { of: Ref }): VNode {
  return (
    <span class="place" title={placeOf(ref)}>
      {[clusterOf(ref.cluster), visible(ref.namespace)].filter(Boolean).join(" · ")}
    </span>
  );
}
