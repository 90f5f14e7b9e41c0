import { expect, it } from "vitest";
import { diffOf } from "./diff.js";
import { safeMessage } from "./secrets.js";

const podWith = (env: Record<string, string>, extra: object = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "a" },
  spec: {
    containers: [{ name: "main", env: Object.entries(env).map(([name, value]) => ({ name, value })), ...extra }],
  },
});
const changed = (diff: string) =>
  diff
    .split("\n")
    .filter((line) => /^[+-]/.test(line))
    .map((line) => line.replace(/\s+/, " "));

it("says which environment values change, and never what they are", () => {
  const diff = diffOf(
    { type: "apply", uid: "1", object: podWith({ KEPT: "s3cret-1", NEW: "s3cret-2", EDITED: "s3cret-3" }) },
    podWith({ KEPT: "s3cret-1", EDITED: "s3cret-4", GONE: "s3cret-5" }),
  );
  expect(diff).not.toContain("s3cret");
  expect(diff).toMatch(/name: EDITED\n(-.*\n)?\+ +value: .?\(hidden, changed\)/);
  expect(diff.match(/changed/g)).toHaveLength(1);
  expect(diff).toMatch(/^-.*name: GONE/m);
  expect(diffOf({ type: "create", object: podWith({ TOKEN: "s3cret" }) }, undefined)).not.toContain("s3cret");
});

it("leaves out what the server has filled in", () => {
  const current = { ...podWith({}, { image: "old", imagePullPolicy: "Always" }), status: { phase: "Running" } };
  expect(changed(diffOf({ type: "apply", uid: "1", object: podWith({}, { image: "new" }) }, current))).toEqual([
    "- image: old",
    "+ image: new",
  ]);
});

it("does not show a map as empty just because the change is new to it", () => {
  const patch = { metadata: { labels: { added: "x" } } };
  expect(diffOf({ type: "patch", uid: "1", patch }, { metadata: { labels: { other: "b" } } })).not.toMatch(/^-/m);
});

it("shows a null in a patch as a removal", () => {
  const patch = { metadata: { labels: { gone: null, added: "x" } } };
  expect(
    changed(diffOf({ type: "patch", uid: "1", patch }, { metadata: { labels: { gone: "a", other: "b" } } })),
  ).toEqual(["- gone: a", "+ added: x"]);
});

it.each([
  ['env[0].value: Invalid value: "true": no', "env[0].value: Invalid value: (hidden): no"],
  ["denied: contains hunter2-hunter2, which is true", "denied: contains (hidden), which is true"],
  ['spec: Forbidden: may not change\n- "other-secret"', "spec: Forbidden: may not change"],
  [
    'spec.podSets: Invalid value: [{"env":[{"value":"other-secret"}]}]: field is immutable',
    "spec.podSets: Invalid value: (hidden): field is immutable",
  ],
  [
    'spec: Invalid value: core.PodSpec{Value:"other-secret"}: field is immutable',
    "spec: Invalid value: (hidden): field is immutable",
  ],
])("takes secrets out of %j", (message, safe) => {
  expect(safeMessage(new Error(message), podWith({ A: "true", B: "hunter2-hunter2" }))).toBe(safe);
});
