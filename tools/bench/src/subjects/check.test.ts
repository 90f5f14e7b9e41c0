import { expect, it } from "vitest";
import { ClusterModel } from "../fleet/fleet.js";
import { checkVerdicts, expectedOf } from "./check.js";

const expected = expectedOf([{ name: "a" }], new ClusterModel({ pods: 100 }).verdicts());

it("passes the right answer", () => {
  expect(() => checkVerdicts(new Map(expected), expected)).not.toThrow();
});

it.each([
  ["says ready to everything", [...expected.keys()].map((key) => [key, true]), "a/cluster-policy is ready and should"],
  ["leaves an object out", [...expected].toSpliced(1, 1), "a/model-0 is absent and should be ready"],
  ["makes one up", [...expected, ["b/model-1", true]], "b/model-1 is ready and should be absent"],
])("fails an answer that %s", (_, given, message) => {
  expect(() => checkVerdicts(new Map(given as [string, boolean][]), expected)).toThrow(message);
});
