// Every case again, as seen by someone whose rights end at the target's namespace.
import { createSnapshot, normalize } from "@muster/predicates";
import type { Coverage, Kind } from "@muster/predicates";
import { expect, it } from "vitest";
import { caseNames, expectationOf, objectsOf } from "../test/cases.js";
import type { Verdict } from "./core/verdict.js";
import { catalog, findKind, guessedResource } from "./rules.js";

const now = new Date("2026-12-01T00:00:00Z");
const flatten = (verdict: Verdict): Verdict[] => [verdict, ...verdict.blockers.flatMap(flatten)];

it.each(caseNames.filter((name) => "ready" in expectationOf(name) && expectationOf(name).namespace))("%s", (name) => {
  const { target, namespace = "" } = expectationOf(name);
  const [kindName = "", objectName] = target.split("/");
  const objects = normalize(objectsOf(name), catalog.kinds);
  const resource = findKind(kindName, [...catalog.kinds, ...objects.map(guessedResource)]);
  const kind = resource && catalog.kindFor(resource);

  function judge(limited: boolean) {
    const coverage = (of: Kind): Coverage => {
      if (limited && !of.namespaced) return { state: "forbidden", message: "no ClusterRole" };
      if (!objects.some((object) => object.kind === of.kind)) return { state: "omitted" };
      return { state: "synced", ...(limited && { namespaces: [namespace] }) };
    };
    const seen = objects.filter(({ metadata }) => !limited || metadata.namespace === namespace);
    const snapshot = createSnapshot(seen, { now, coverage });
    const object = snapshot
      .objects(kind!)
      .find(({ metadata }) => metadata.name === objectName && metadata.namespace === namespace)!;
    return snapshot.evaluate(catalog.ruleFor(kind!), object).result;
  }

  const [whole, limited] = [judge(false), judge(true)];
  if (whole.release?.members.some((member) => member.namespace !== namespace)) {
    expect(limited).toMatchObject({ state: "unknown", reason: "Forbidden" });
    return;
  }
  expect(limited.state === "unknown", limited.message).toBe(whole.state === "unknown");
  expect(limited.state === "ready").toBe(whole.state === "ready");
  const blamedOutside = (verdict: Verdict) =>
    flatten(verdict).filter(({ ref, reason }) => ref.namespace !== namespace && reason === "NotFound");
  expect(blamedOutside(whole)).toEqual(expect.arrayContaining(blamedOutside(limited)));
});
