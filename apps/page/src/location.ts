import { signal } from "@preact/signals";
import { firstPages, formatAddress, parseAddress, type Address, type Filters } from "./model/address.js";

export const address = signal(parseAddress(location.search));

/** The control that made the current history entry, for as long as the reader stays with it. */
let editing: EventTarget | undefined;

addEventListener("popstate", () => {
  editing = undefined;
  address.value = parseAddress(location.search);
});
for (const type of ["focusout", "pointerdown"]) addEventListener(type, () => (editing = undefined));

export function hrefWith(change: Partial<Address>): string {
  return formatAddress({ ...address.value, ...change }) || location.pathname;
}

/** A run of changes by one `control`, such as keystrokes, is one step for the Back button. */
export function go(change: Partial<Address>, control?: EventTarget): void {
  const href = hrefWith(change);
  address.value = { ...address.value, ...change };
  history[control && control === editing ? "replaceState" : "pushState"](null, "", href);
  editing = control;
}

export function filterBy(change: Partial<Filters>, control?: EventTarget): void {
  go({ ...change, ...firstPages }, control);
}
