import { refKey, visible, type Ref } from "@muster/api/fleet";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { go, hrefWith } from "../location.js";
import type { Address, Pages } from "../model/address.js";
import type { Page } from "../model/paging.js";
import { Name } from "./parts.js";
import { clusterOf, figure, isSame, nameOf, placeOf } from "./words.js";

interface LinkProps {
  readonly to: Partial<Address>;
  readonly children: ComponentChildren;
  readonly class?: string;
  readonly title?: string;
  readonly "aria-current"?: "page" | undefined;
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

interface SomeProps<T> {
  readonly of: readonly T[];
  readonly atFirst: number;
  /** In the plural, where it would not be clear what there is more of. */
  readonly noun?: string;
  readonly children: (item: T, at: number) => VNode;
}

const itemsPerClick = 50;

/** The first few of a list, and a button for more. A last item takes no more room than the button would. */
export function Some<T>({ of: items, atFirst, noun, children }: SomeProps<T>): VNode {
  const [most, setMost] = useState(atFirst);
  const left = items.length > most + 1 ? items.length - most : 0;
  return (
    <>
      {items.slice(0, items.length - left).map(children)}
      {items.length > atFirst + 1 && (
        <button
          class="plain more"
          aria-expanded={left === 0}
          onClick={() => setMost(left > 0 ? most + itemsPerClick : atFirst)}
        >
          {left > 0 ? `and ${figure(left)} more${noun ? ` ${noun}` : ""}` : "Show fewer"}
        </button>
      )}
    </>
  );
}

const isNamesake = (ref: Ref, other: Ref | undefined): boolean =>
  other !== undefined && isSame(ref, { ...other, cluster: ref.cluster });

/** Each with its namespace, and with its cluster unless all are in the one that the reader knows. */
export function ObjectLinks({ refs, cluster }: { refs: readonly Ref[]; cluster?: string }): VNode {
  const isKnown = refs.every((ref) => ref.cluster === cluster);
  return (
    <div class="links">
      <Some of={refs} atFirst={3}>
        {(ref, at) => (
          <Link key={refKey(ref)} to={{ open: ref }} title={`${nameOf(ref)} in ${placeOf(ref)}`}>
            {isNamesake(ref, refs[at - 1]) ? (
              <span class="place">also in {clusterOf(ref.cluster)}</span>
            ) : (
              <>
                <Name of={ref} />
                <span class="place">
                  {ref.namespace && ` in ${visible(ref.namespace)}`}
                  {!isKnown && ` · ${clusterOf(ref.cluster)}`}
                </span>
              </>
            )}
          </Link>
        )}
      </Some>
    </div>
  );
}

interface PagerProps {
  readonly page: Page<unknown>;
  readonly list: keyof Pages;
  readonly noun: string;
  /** It stands after its list, so turning goes back to the list's start. */
  readonly isBelow?: boolean;
}

export function Pager({ page, list, noun, isBelow }: PagerProps): VNode | null {
  const { number, last, offset, items, total } = page;
  if (last === 1) return null;
  // Not `disabled`, which would drop the focus on reaching the end.
  const button = (to: number, label: string, text: string): VNode => {
    const exists = to >= 1 && to <= last;
    function turn({ currentTarget }: { currentTarget: HTMLElement }): void {
      if (!exists) return;
      go({ [list]: to });
      if (isBelow) currentTarget.closest("section")?.scrollIntoView();
    }
    return (
      <button aria-label={`${label} ${noun}`} aria-disabled={!exists} onClick={turn}>
        {text}
      </button>
    );
  };
  return (
    <div class={isBelow ? "pager below" : "pager"}>
      {figure(offset + 1)}–{figure(offset + items.length)} of {figure(total)} {noun}
      {button(number - 1, "Previous", "‹")}
      {button(number + 1, "Next", "›")}
    </div>
  );
}
