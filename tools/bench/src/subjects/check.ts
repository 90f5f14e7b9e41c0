import { setTimeout as sleep } from "node:timers/promises";
import type { Subject } from "./subjects.js";

/** What the clusters of these names should say: readiness by `cluster/name`. */
export function expectedOf(
  clusters: readonly { readonly name: string }[],
  verdicts: ReadonlyMap<string, boolean>,
): Map<string, boolean> {
  return new Map(clusters.flatMap(({ name }) => [...verdicts].map(([top, ready]) => [`${name}/${top}`, ready])));
}

/** A fast wrong answer must not count. */
export function checkVerdicts(given: ReadonlyMap<string, boolean>, expected: ReadonlyMap<string, boolean>): void {
  const wrong = [...new Set([...given.keys(), ...expected.keys()])].filter(
    (key) => given.get(key) !== expected.get(key),
  );
  const [first] = wrong;
  if (first === undefined) return;
  const word = (ready: boolean | undefined): string => (ready === undefined ? "absent" : ready ? "ready" : "not ready");
  const example = `${first} is ${word(given.get(first))} and should be ${word(expected.get(first))}`;
  throw new Error(`${wrong.length} of ${expected.size} verdicts are wrong: ${example}.`);
}

/** After writes. On a busy machine the API server may not yet have passed on the last of them. */
export async function checkSoon(subject: Subject, expected: ReadonlyMap<string, boolean>): Promise<void> {
  for (let triesLeft = 10; ;) {
    try {
      checkVerdicts(await subject.verdicts(), expected);
      return;
    } catch (error) {
      if (--triesLeft === 0) throw error;
    }
    await sleep(500);
  }
}
