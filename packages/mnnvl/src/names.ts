import { unnamedGroup } from "./groups.js";

/**
 * `chat-0`, or `chat-0-decode` with a group. It is never shortened, since pods refer to it.
 * It cannot be parsed back: `a-0-1-b` may belong to the set `a` or to the set `a-0`.
 */
export function computeDomainName(set: string, replica: number, group: string = unnamedGroup): string {
  return group === unnamedGroup ? `${set}-${replica}` : `${set}-${replica}-${group}`;
}

/** The ResourceClaimTemplate that NVIDIA's DRA driver makes for that domain. */
export function claimTemplateName(set: string, replica: number, group?: string): string {
  return computeDomainName(set, replica, group);
}
