import { expect, it } from "vitest";
import { revisionChanged } from "./revision.js";

it.each([
  ["a", "b", true],
  ["a", "a", false],
  ["a", "", false],
  ["a", undefined, false],
  ["", "b", false],
  [undefined, "b", false],
  ["", "", false],
  ["", undefined, false],
  [undefined, undefined, false],
])("from %j to %j is a rollout: %s", (currentRevision, updateRevision, want) => {
  expect(revisionChanged({ currentRevision, updateRevision })).toBe(want);
});

it("sees no rollout in a StatefulSet that has no status yet", () => {
  expect(revisionChanged(undefined)).toBe(false);
});
