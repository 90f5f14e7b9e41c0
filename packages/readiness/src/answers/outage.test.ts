import { createSnapshot } from "@muster/predicates";
import fc from "fast-check";
import { expect, it } from "vitest";
import { crashing, merge, now, pod, unschedulable } from "../../test/build.js";
import { gpuNode, operand } from "../../test/gpu-operator.js";
import { catalog } from "../catalog.js";
import { Sources } from "../core/mentions.js";
import { sentenceFinder } from "../core/sentences.js";
import { verdictOn } from "../core/verdict.js";
import type { Verdict } from "../core/verdict.js";
import { Pod } from "../kubernetes/kinds.js";
import { withLogs } from "../logs/evidence.js";
import { CauseIndex, idOf, rootCausesOf } from "./causes.js";
import { explain } from "./explanation.js";

const place = { cluster: "east" };
const failing = (kind: string, name: string, blockers: readonly Verdict[] = [], more = {}) =>
  verdictOn(
    { apiVersion: "v1", kind, namespace: "a", name },
    { state: "failing", reason: "Broken", message: "broken", blockers, ...more },
  );
const some = <T>(length: number, make: (name: string) => T) => Array.from({ length }, (_, at) => make(String(at)));

/** How often the answers look at a driver's verdict, when every set's pod waits for every driver. */
async function looksAtDrivers(sets: number, genericFault: boolean) {
  let looks = 0;
  const counted = (verdict: Verdict) => new Proxy(verdict, { get: (...access) => (looks++, Reflect.get(...access)) });
  const drivers = some(200, (name) => counted(failing("Driver", name, [], { genericFault })));
  const pods = some(sets, (name) => failing("Pod", name, [...drivers]));
  const tops = [...pods.map((pod) => failing("Set", pod.ref.name, [pod])), failing("Set", "of-all", pods)];
  looks = 0;

  const view = { hooks: { logSignatures: [], logLinks: [] } };
  const quoted = await withLogs(tops, { look: (_, at) => at(view as never), fetch: () => Promise.resolve({}) });
  const index = new CauseIndex(quoted, place);
  expect(index.faults().map(({ count, blocks }) => [count, blocks.length])).toEqual([[200, sets + 1]]);
  const { rootCauses } = explain(quoted.at(-1)!, index, place);
  expect(rootCauses.map(({ count, alsoBlocks }) => [count, alsoBlocks.length])).toEqual([[200, sets]]);
  return looks;
}

it.each([false, true])(
  "looks at a cause no more often for 300 victims than for 10 (genericFault: %s)",
  async (genericFault) => {
    expect(await looksAtDrivers(300, genericFault)).toBeLessThan(1.5 * (await looksAtDrivers(10, genericFault)));
  },
);

it("says of each cause that it blocks just the objects that it is a root cause of", () => {
  const node = fc.record({
    below: fc.uniqueArray(fc.nat(11), { maxLength: 3 }),
    isTop: fc.boolean(),
    atFault: fc.boolean(),
  });
  const property = fc.property(fc.array(node, { maxLength: 12 }), (nodes) => {
    const verdicts: Verdict[] = [];
    for (const [at, { below, atFault }] of nodes.entries())
      verdicts.push(
        failing(
          "Thing",
          String(at),
          below.flatMap((one) => verdicts[one] ?? []),
          { atFault, message: `fault ${at}` },
        ),
      );
    const tops = verdicts.filter((_, at) => nodes[at]!.isTop);
    const pairs = new CauseIndex(tops, place)
      .faults()
      .flatMap(({ ref, blocks }) => blocks.map((top) => `${idOf(ref)} ${idOf(top)}`));
    const expected = tops.flatMap((top) =>
      rootCausesOf(top).map(({ verdict }) => `${idOf(verdict.ref)} ${idOf(top.ref)}`),
    );
    expect(pairs.sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("gives pods that wait for the same nodes one list of them", () => {
  const nodes = some(40, (name) => [
    gpuNode(name, { pool: name === "7" ? "small" : "large" }),
    operand("driver", name, crashing),
  ]);
  const waiting = some(3, (name) =>
    pod(name, unschedulable("0/40 nodes are available: 40 Insufficient nvidia.com/gpu.")),
  );
  const picky = merge<(typeof waiting)[0]>(pod("picky", unschedulable("1 Insufficient nvidia.com/gpu.")), {
    spec: { nodeSelector: { pool: "small" } },
  });
  const snapshot = createSnapshot([...nodes.flat(), ...waiting, picky], { now });
  const blockersOf = (one: typeof picky) => snapshot.evaluate(catalog.ruleFor(Pod), one).result.blockers;

  expect([...new Set(waiting.map(blockersOf))].map(({ length }) => length)).toEqual([40]);
  expect(blockersOf(picky).map(({ ref }) => ref.name)).toEqual(["driver-7"]);
});

it("finds what a text takes from a long list, also when another rule has read the list before", () => {
  const list = some(40, (name) => ({ metadata: { namespace: "other", name: `secret-${name}` } }));
  const mentions = (namespace: string, text: string) => {
    const sources = new Sources(namespace);
    sources.addValue([...list]);
    return sources.mentionsIn(() => [text]);
  };
  expect(mentions("a", "waits for secret-3")).toEqual([{ text: "secret-3", namespace: "other" }]);
  expect(mentions("a", "waits for secret-39")).toEqual([{ text: "secret-39", namespace: "other" }]);
  expect(mentions("other", "waits for secret-3")).toBeUndefined();
});

it("reads a long list once, however many namespaces wait for it", () => {
  let reads = 0;
  const list = some(40, (name) => ({
    metadata: { namespace: "other", name },
    get status() {
      reads++;
      return `driver ${name} has crashed again`;
    },
  }));
  for (const namespace of some(50, (name) => `team-${name}`)) {
    const sources = new Sources(namespace);
    sources.addValue([...list]);
    const text = "driver 7 has crashed again";
    expect(sources.mentionsIn(() => [`waits: ${text}`])).toContainEqual({ text, namespace: "other" });
  }
  expect(reads).toBe(40);
});

it("finds among many sentences just those that a text holds", () => {
  const sentence = fc.string({ unit: fc.constantFrom("a", "b", "c", " ", "-"), minLength: 1, maxLength: 8 });
  const sentences = fc.uniqueArray(sentence, { minLength: 40, maxLength: 60 });
  const property = fc.property(sentences, sentence, sentence, (all, before, after) => {
    const text = before + all[0]! + after;
    expect(sentenceFinder(all)(text).sort()).toEqual(all.filter((one) => text.includes(one)).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
