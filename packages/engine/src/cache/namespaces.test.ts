import { Pod } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { Store } from "../store.js";

it("does not take one namespace's progress for another's", () => {
  const table = new Store({ declared: () => [] }).addTable(Pod);
  const applied = (namespace: string, resourceVersion: string) =>
    table.apply({
      type: "applied",
      object: { apiVersion: "v1", kind: "Pod", metadata: { namespace, name: "x", resourceVersion } },
    });
  table.apply({ type: "listed", objects: [], namespaces: new Map(Object.entries({ a: "5", b: "5" })) });

  applied("a", "20");
  expect([table.hasSeen("10", "a"), table.hasSeen("10", "b")]).toEqual([true, false]);
  applied("b", "10");
  expect([table.hasSeen("20", "a"), table.hasSeen("10", "b")]).toEqual([true, true]);
});
