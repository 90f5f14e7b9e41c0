import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TableProps {
  readonly ref: RefObject<HTMLTableElement | null>;
  onKeyDown(event: KeyboardEvent): void;
  onFocusIn(event: FocusEvent): void;
}

/** Makes the links of a table one stop for Tab, with arrow keys to move among them. */
export function useArrowKeys(): TableProps {
  const table = useRef<HTMLTableElement>(null);
  const stop = useRef<HTMLElement | null>(null);
  const visited = useRef<HTMLElement | null>(null);

  function makeStop(link: HTMLElement | null | undefined): void {
    if (stop.current) stop.current.tabIndex = -1;
    stop.current = link ?? null;
    if (link) link.tabIndex = 0;
  }

  const hadFocus = document.activeElement === visited.current;
  // Tab leads to where the reader last was, or else to the worst cell.
  useLayoutEffect(() => {
    makeStop(visited.current?.isConnected ? visited.current : table.current?.querySelector<HTMLElement>("tbody a"));
    // A row or a cell that moves up or down the ranking loses the focus.
    if (hadFocus) stop.current?.focus({ preventScroll: true });
  });

  return {
    ref: table,
    onFocusIn({ target }) {
      if (target instanceof HTMLAnchorElement) makeStop((visited.current = target));
    },
    onKeyDown(event) {
      if (!table.current || !stop.current || event.altKey || event.metaKey) return;
      const links = [...table.current.rows].map(({ cells }) => [...cells].map((cell) => cell.querySelector("a")));
      const row = links.findIndex((cells) => cells.some((link) => link === stop.current));
      const column = links[row]?.findIndex((link) => link === stop.current) ?? 0;
      const candidates = candidatesFor(event.key, links, row, column);
      if (!candidates) return;
      event.preventDefault();
      candidates.find(Boolean)?.focus();
    },
  };
}

/** Best first. The grid is sparse, so up and down take the nearest link of the next row that has one. */
function candidatesFor<T>(key: string, links: readonly T[][], row: number, column: number): T[] | undefined {
  const own = links[row] ?? [];
  const byDistance = (cells: readonly T[]): T[] =>
    [...cells.entries()].sort(([a], [b]) => Math.abs(a - column) - Math.abs(b - column)).map(([, link]) => link);
  switch (key) {
    case "ArrowRight":
      return own.slice(column + 1);
    case "ArrowLeft":
      return own.slice(0, column).reverse();
    case "ArrowDown":
      return links.slice(row + 1).flatMap(byDistance);
    case "ArrowUp":
      return links.slice(0, row).reverse().flatMap(byDistance);
    case "Home":
      return own;
    case "End":
      return own.toReversed();
    default:
      return undefined;
  }
}
