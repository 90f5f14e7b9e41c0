import { expect, it } from "vitest";
import { blamed, label } from "../test/build.js";
import { caseNames, expectationOf, objectsOf } from "../test/cases.js";
import { evaluate } from "./index.js";

it.each(caseNames.filter((name) => "ready" in expectationOf(name)))("%s", (name) => {
  const want = expectationOf(name);
  const now = new Date(want.now ?? "2026-12-01T00:00:00Z");
  const [kind, target] = want.target.split("/");
  const objects = objectsOf(name);
  const got = evaluate(objects, now, { kind }).find(
    ({ ref }) => ref.name === target && ref.namespace === (want.namespace ?? ""),
  )!;

  expect(got.ready).toBe(want.ready);
  if (want.drift !== null) expect(got.drift).toBe(want.drift ?? false);
  expect(got.rootCauses.length > 0).toBe(!want.ready);
  if (want.rootCause)
    expect(got.rootCauses.map(({ ref }) => label(ref))).toContainEqual(expect.toBeOneOf(want.rootCause));
  expect(blamed(got).filter((cause) => want.notRootCause?.includes(cause))).toEqual([]);
  if (want.state) expect(want.state).toContain(got.state);
  if (want.waitsForCapacity !== undefined) expect(got.blocker?.waitsForCapacity).toBe(want.waitsForCapacity);
  if (want.alsoBlocks) {
    expect(new Set(got.rootCauses.flatMap(({ alsoBlocks }) => alsoBlocks.map(label)))).toEqual(
      new Set(want.alsoBlocks),
    );
  }
  for (const text of want.mentions ?? []) expect(JSON.stringify(got)).toContain(JSON.stringify(text).slice(1, -1));
  if (want.serving) expect(got.serving).toMatchObject(want.serving);
  if (want.listed) expect(evaluate(objects, now).map(({ ref }) => ref)).toContainEqual(got.ref);
  expect(evaluate(objects.toReversed(), now, { kind })).toContainEqual(got);
});
