import { isGrouped } from "./components.js";
import type { Component } from "./components.js";

/** Grove refuses a set whose name, with that of a scaling group and a clique, is longer. */
const groveNameBudget = 45;
const shortestName = 8;

/** The name of a graph's PodCliqueSet: the graph's own, shortened if its components leave too little room. */
export function podCliqueSetName(graph: string, components: readonly Component[]): string {
  const highestCost = components.reduce((highest, component) => Math.max(highest, nameCost(component)), 0);
  const room = Math.max(shortestName, groveNameBudget - highestCost);
  if (graph.length <= room) return graph;
  const suffix = `-${(fnv1a(graph) & 0xffff).toString(16).padStart(4, "0")}`;
  return graph.slice(0, room - suffix.length) + suffix;
}

function nameCost(component: Component): number {
  const { name, nodeCount, interPodMemory } = component;
  if (!isGrouped(component)) return name.length;
  const longestRole = interPodMemory ? `${name}-gms-${nodeCount - 1}` : `${name}-ldr`;
  return name.length + longestRole.length;
}

/** Object names are ASCII, so characters are bytes. */
function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
