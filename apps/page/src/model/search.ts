import type { Ref } from "@muster/api/fleet";
import type { FleetCache, Workload } from "./cache.js";
import { traits, type Trait } from "./traits.js";

type Test = (workload: Workload) => boolean;

/** The two halves of what was typed. They are kept apart, so that totals can be given of all states. */
export interface Search {
  readonly byText: Test;
  readonly byState: Test;
  readonly hasText: boolean;
  readonly hasStates: boolean;
}

export const wordsOf = (query: string): string[] => query.toLowerCase().split(/\s+/).filter(Boolean);

/** What finds each cluster, in lower case: its name, whole and as it is shown, and its labels. */
export function clusterTexts(cache: FleetCache): Map<string, string> {
  return new Map(
    [...cache.clusters.values()].map(({ name, labels }) => {
      const pairs = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
      return [name, [name, cache.shortNameOf(name), ...pairs].join(" ").toLowerCase()];
    }),
  );
}

export function parseSearch(query: string, cache: FleetCache): Search {
  const words = wordsOf(query.replace(/\b(?:un|not-)ready\b/gi, "not ready"));
  const conditions: Test[] = [];
  const texts: string[] = [];
  for (const [at, word] of words.entries()) {
    const trait = traitNamed(word);
    if (trait) conditions.push((workload) => workload.traits.includes(trait) !== (words[at - 1] === "not"));
    else if (word !== "not" || !traitNamed(words[at + 1])) texts.push(word);
  }

  const clusters = texts.length > 0 ? clusterTexts(cache) : new Map<string, string>();
  const isAlias = (word: string, { kind }: Ref): boolean => cache.aliases.get(kind)?.includes(word) ?? false;

  /** `dgd/chat`, `team/chat` or `cluster/team/dgd/chat`: some of the four, in this order. */
  function isPath(parts: readonly string[], ref: Ref): boolean {
    const steps = [
      (part: string) => clusters.get(ref.cluster)?.includes(part),
      (part: string) => ref.namespace.includes(part),
      (part: string) => isAlias(part, ref) || ref.kind.toLowerCase().includes(part),
      (part: string) => ref.name.toLowerCase().includes(part),
    ];
    let next = 0;
    for (const fits of steps) if (next < parts.length && fits(parts[next] ?? "")) next++;
    return next === parts.length;
  }

  const textTests = texts.map((word): Test => {
    const parts = word.split("/");
    // Whoever types a workload's name does not mean all that wait for its GPUs. `nvidia.com/gpu` is no name.
    const isName = namesAWorkload(parts.at(-1) ?? "", cache) && !/^[^/]+\.[^/]+\//.test(word);
    return ({ text, shortage, status: { ref } }) =>
      text.includes(word) ||
      (!isName && shortage.includes(word)) ||
      (clusters.get(ref.cluster) ?? ref.cluster).includes(word) ||
      (parts.length > 1 ? isPath(parts, ref) : isAlias(word, ref));
  });
  // In a pasted message, such as "0 of 2 ready", the name of a state is only a word.
  const phrase = wordsOf(query).join(" ");
  const hasPhrase: Test = ({ text, shortage }) =>
    texts.length > 0 && (text.includes(phrase) || shortage.includes(phrase));
  return {
    byText: (workload) => textTests.every((test) => test(workload)),
    byState: (workload) => conditions.every((test) => test(workload)) || hasPhrase(workload),
    hasText: texts.length > 0,
    hasStates: conditions.length > 0,
  };
}

function namesAWorkload(word: string, { workloads }: FleetCache): boolean {
  for (const { status } of workloads.values()) {
    if (status.ref.name.includes(word) || status.ref.namespace.includes(word)) return true;
  }
  return false;
}

function traitNamed(word: string | undefined): Trait | undefined {
  return traits.find((trait) => word === trait || word === `${trait}s`);
}
