import { expect, it } from "vitest";
import { resource, widget } from "../test/widget.js";
import { controlledBy, identityOf, normalize } from "./index.js";

it("gives a namespace to just the kinds that have one", () => {
  const namespaceOf = (namespace: string | undefined, namespaced: boolean) =>
    normalize([widget("a", { metadata: { namespace } })], [{ ...resource, namespaced }])[0]?.metadata.namespace;
  expect([namespaceOf(undefined, true), namespaceOf("x", true), namespaceOf("x", false)]).toEqual([
    "default",
    "x",
    undefined,
  ]);
});

it.each([
  { ownerUid: undefined, referenceUid: undefined, owns: true },
  { ownerUid: "1", referenceUid: undefined, owns: true },
  { ownerUid: undefined, referenceUid: "1", owns: true },
  { ownerUid: "1", referenceUid: "1", owns: true },
  { ownerUid: "2", referenceUid: "1", owns: false },
])("links owner $ownerUid and reference $referenceUid: $owns", ({ ownerUid, referenceUid, owns }) => {
  const reference = { apiVersion: "example.com/v2", kind: "Widget", name: "a", uid: referenceUid, controller: true };
  const [owner, child] = normalize(
    [widget("a", { metadata: { uid: ownerUid } }), widget("b", { metadata: { ownerReferences: [reference] } })],
    [resource],
  );
  const { index, key } = controlledBy(identityOf(owner!));
  expect(index.keysOf(child!).includes(key)).toBe(owns);
});
