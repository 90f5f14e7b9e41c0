import { refKey, type Ref } from "@muster/api/fleet";
import type { FleetCache, Workload } from "./cache.js";
import { classOf } from "./causes.js";
import { states, traits, type Trait } from "./traits.js";

type Test = (workload: Workload) => boolean;

/** The two halves of what was typed. They are kept apart, so that totals can be given of all states. */
export interface Search {
  readonly byText: Test;
  readonly byState: Test;
  readonly hasText: boolean;
  readonly hasStates: boolean;
}

interface Terms {
  readonly texts: string[];
  readonly wanted: Trait[];
  readonly unwanted: Trait[];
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
  const { texts, wanted, unwanted } = termsOf(query);
  const hasStates = wanted.length + unwanted.length > 0;
  const hasTraits = traitTest(wanted, unwanted);
  if (texts.length === 0) return { byText: () => true, byState: hasTraits, hasText: false, hasStates };

  const clusters = clusterTexts(cache);
  const diagnoses = diagnosesOf(cache);
  const isAlias = (word: string, { kind }: Ref): boolean => cache.aliases.get(kind)?.includes(word) ?? false;
  const isInEvidence = (words: string, workload: Workload): boolean =>
    workload.shortage.includes(words) || diagnoses.get(workload)?.includes(words) === true;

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
    // Whoever types a workload's name does not mean all that wait for its GPUs, or log it. `nvidia.com/gpu` is no name.
    const isResource = parts.length > 1 && parts[0]?.includes(".") === true;
    const isName = !isResource && namesAWorkload(parts.at(-1) ?? "", cache);
    return (workload) => {
      const { ref } = workload.status;
      return (
        workload.text.includes(word) ||
        (!isName && isInEvidence(word, workload)) ||
        (clusters.get(ref.cluster) ?? ref.cluster).includes(word) ||
        (parts.length > 1 ? isPath(parts, ref) : isAlias(word, ref))
      );
    };
  });
  // In a pasted message, such as "0 of 2 ready", the name of a state or a workload is only a word.
  const phrase = wordsOf(query).join(" ");
  const hasPhrase: Test = (workload) =>
    phrase.includes(" ") && (workload.text.includes(phrase) || isInEvidence(phrase, workload));
  return {
    byText: (workload) => textTests.every((test) => test(workload)) || hasPhrase(workload),
    byState: (workload) => hasTraits(workload) || hasPhrase(workload),
    hasText: true,
    hasStates,
  };
}

function termsOf(query: string): Terms {
  const words = wordsOf(query.replace(/\b(?:un|not-)ready\b/gi, "not ready"));
  const terms: Terms = { texts: [], wanted: [], unwanted: [] };
  for (const [at, word] of words.entries()) {
    const trait = traitNamed(word);
    if (trait) terms[words[at - 1] === "not" ? "unwanted" : "wanted"].push(trait);
    else if (word !== "not" || !traitNamed(words[at + 1])) terms.texts.push(word);
  }
  return terms;
}

/** A workload has one state, so of several states any will do. */
function traitTest(wanted: readonly Trait[], unwanted: readonly Trait[]): Test {
  const anyOf: readonly Trait[] = states.filter((state) => wanted.includes(state));
  const allOf = wanted.filter((trait) => !anyOf.includes(trait));
  return ({ traits, status }) =>
    (anyOf.length === 0 || anyOf.includes(status.state)) &&
    allOf.every((trait) => traits.includes(trait)) &&
    !unwanted.some((trait) => traits.includes(trait));
}

/** The classes and log lines of what blocks each workload, in lower case. A status holds neither. */
function diagnosesOf({ causes, workloads }: FleetCache): Map<Workload, string> {
  const diagnoses = new Map<Workload, string>();
  for (const cause of [...causes.values()].flatMap((cluster) => cluster.causes)) {
    const text = wordsOf([cause.reason, classOf(cause), ...(cause.log?.lines ?? [])].join(" ")).join(" ");
    for (const ref of cause.blocks) {
      const workload = workloads.get(refKey(ref));
      if (workload && !workload.status.ready) diagnoses.set(workload, `${diagnoses.get(workload) ?? ""} ${text}`);
    }
  }
  return diagnoses;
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
