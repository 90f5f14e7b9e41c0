import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TableProps {
  readonly ref: RefObject<HTMLTableElement | null>;
  onKeyDown(event: KeyboardEvent): void;
  onFocusIn(event: FocusEvent): void;
}

const controls = "a, button";

/** Makes the links and buttons of a table one stop for Tab, with arrow keys to move among them. */
export function useArrowKeys(): TableProps {
  const table = useRef<HTMLTableElement>(null);
  const stop = useRef<HTMLElement | null>(null);
  const visited = useRef<HTMLElement | null>(null);

  function makeStop(control: HTMLElement | null | undefined): void {
    if (stop.current) stop.current.tabIndex = -1;
    stop.current = control ?? null;
    if (control) control.tabIndex = 0;
  }

  const hadFocus = document.activeElement === visited.current;
  // Tab leads to where the reader last was, or else to the worst cell.
  useLayoutEffect(() => {
    makeStop(visited.current?.isConnected ? visited.current : table.current?.querySelector<HTMLElement>(controls));
    // A row or a cell that moves up or down the ranking loses the focus.
    if (hadFocus) stop.current?.focus({ preventScroll: true });
  });

  return {
    ref: table,
    onFocusIn({ target }) {
      if (target instanceof HTMLElement && target.matches(controls)) makeStop((visited.current = target));
    },
    onKeyDown(event) {
      if (!table.current || !stop.current || event.altKey || event.metaKey) return;
      const rows = [...table.current.rows].map((row) => [...row.querySelectorAll<HTMLElement>(controls)]);
      const targets = targetsFrom(stop.current, rows);
      if (!targets.has(event.key)) return;
      event.preventDefault();
      targets.get(event.key)?.focus();
    },
  };
}

/** By key. Up and down lead to a row's first cell, which is its worst. */
function targetsFrom<T>(current: T, rows: readonly T[][]): Map<string, T | undefined> {
  const row = rows.findIndex((cells) => cells.includes(current));
  const own = rows[row] ?? [];
  const at = own.indexOf(current);
  return new Map([
    ["ArrowRight", own[at + 1]],
    ["ArrowLeft", own[at - 1]],
    ["ArrowDown", rows[row + 1]?.[0]],
    ["ArrowUp", rows[row - 1]?.[0]],
    ["Home", own[0]],
    ["End", own.at(-1)],
  ]);
}
