import { signal } from "@preact/signals";
import { firstPages, formatAddress, parseAddress, type Address, type Filters } from "./model/address.js";

export const address = signal(parseAddress(location.search));

addEventListener("popstate", () => (address.value = parseAddress(location.search)));

export function hrefWith(change: Partial<Address>): string {
  return formatAddress({ ...address.value, ...change }) || location.pathname;
}

export function go(change: Partial<Address>, how: "pushState" | "replaceState" = "pushState"): void {
  const href = hrefWith(change);
  address.value = { ...address.value, ...change };
  history[how](null, "", href);
}

export function filterBy(change: Partial<Filters>, how?: "replaceState"): void {
  go({ ...change, ...firstPages }, how);
}
