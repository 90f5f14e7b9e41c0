import { visible, type Ref, type State, type Status } from "@muster/api/fleet";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isLive } from "../connection.js";
import { go, hrefWith } from "../location.js";
import type { Address, Pages, Trait } from "../model/address.js";
import type { Page } from "../model/paging.js";
import { ageOf, figure, servingOf } from "./words.js";

/** Drawn, so that each has a shape of its own whatever the fonts. */
const shapes: Record<Trait, { readonly solid?: string; readonly line?: string; readonly cut?: string }> = {
  ready: { line: "M3 8.5l3.5 3.5L13 4.5" },
  failing: { solid: "M5 .5h6L15.5 5v6L11 15.5H5L.5 11V5z", cut: "M5.5 5.5l5 5m0-5l-5 5" },
  progressing: { line: "M8 2a6 6 0 100 12A6 6 0 008 2", solid: "M8 2a6 6 0 000 12z" },
  unknown: { line: "M4.8 5.5a3.2 3.2 0 115 2.6C8.6 8.9 8 9.4 8 10.5M8 13.7v.1" },
  suspended: { line: "M5.5 3.5v9m5-9v9" },
  terminating: { line: "M8 2.5v11M3.5 9L8 13.5 12.5 9" },
  drift: { line: "M2.5 6h11m-11 4h11M10.5 2.5l-5 11" },
  flapping: { line: "M1.5 11.5H4v-7h4v7h4v-7h2.5" },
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
  return isLive.value ? { look: state, word: state } : { look: "unknown", word: `was ${state}` };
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

export function Flags({ status: { drift, flapping } }: { status: Status }): VNode {
  return (
    <>
      {drift && <Flag of="drift" />}
      {flapping && <Flag of="flapping" />}
    </>
  );
}

export function Flag({ of }: { of: Trait }): VNode {
  return (
    <span class="flag">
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

/** Left out without a connection, when it is only what was last heard. */
export function Serving({ of: status }: { of: Status }): VNode | null {
  if (!status.serving || !isLive.value) return null;
  return <span class={status.serving.down ? "serving down" : "serving"}>{servingOf(status)}</span>;
}

export function Name({ of: { kind, name }, count = 1 }: { of: Ref; count?: number }): VNode {
  return (
    <span class="name">
      <span class="kind">{visible(kind)}/</span>
      {visible(name)}
      {count > 1 && <span class="kind"> and {figure(count - 1)} more</span>}
    </span>
  );
}

interface LinkProps {
  readonly to: Partial<Address>;
  readonly children: ComponentChildren;
  readonly class?: string;
  readonly title?: string;
  readonly "aria-label"?: string;
  readonly tabIndex?: number;
}

export function Link({ to, ...rest }: LinkProps): VNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  }
  return <a href={hrefWith(to)} onClick={follow} {...rest} />;
}

export function Pager({ page, list, noun }: { page: Page<unknown>; list: keyof Pages; noun: string }): VNode | null {
  const { number, last, offset, items, total } = page;
  if (last === 1) return null;
  // Not `disabled`, which would drop the focus on reaching the end.
  const turn = (to: number, label: string, text: string): VNode => {
    const exists = to >= 1 && to <= last;
    return (
      <button aria-label={`${label} ${noun}`} aria-disabled={!exists} onClick={() => exists && go({ [list]: to })}>
        {text}
      </button>
    );
  };
  return (
    <div class="pager">
      {figure(offset + 1)}–{figure(offset + items.length)} of {figure(total)} {noun}
      {turn(number - 1, "Previous", "‹")}
      {turn(number + 1, "Next", "›")}
    </div>
  );
}

/** What is copied is what is shown: a line break in it would run a command on being pasted. */
export function Hint({ text }: { text: string }): VNode | null {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(visible(text));
      setOutcome("Copied");
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome("Selected");
    }
  }

  if (!text) return null;
  return (
    <div class="hint">
      <code ref={code}>{visible(text)}</code>
      <button aria-live="polite" onClick={() => void copy()}>
        {outcome || "Copy"}
      </button>
    </div>
  );
}
