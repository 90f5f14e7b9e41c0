import fc from "fast-check";
import { expect, it } from "vitest";
import { shortNamesOf } from "./cluster-names.js";

const arn = (region: string, account: string) => `arn:aws:eks:${region}:${account.repeat(12)}:cluster/inference`;

it.each([
  {
    "gke_acme-ml-platform-prod_us-east4_inference-a": "prod/us-east4/inference-a",
    "gke_acme-ml-platform-staging_us-west1_inference-b": "staging/us-west1/inference-b",
    [arn("us-east-1", "1")]: "us-east-1/inference",
    [arn("eu-west-1", "2")]: "eu-west-1/inference",
    "kind-lab_1": "kind-lab_1",
  },
  { [arn("us-east-1", "1")]: "111111111111/inference", [arn("us-east-1", "2")]: "222222222222/inference" },
  { [`${arn("us-east-1", "1")}-blue`]: "inference-blue", [`${arn("us-east-1", "1")}-green`]: "inference-green" },
  { "acme-ml-platform-prod-us-east": "us-east", "acme-ml-platform-prod-eu-west": "eu-west" },
  { [arn("us-east-1", "1")]: "inference" },
  { [arn("us-east-1", "1")]: arn("us-east-1", "1"), inference: "inference" },
])("shows the part that differs: %j", (expected) => {
  expect(Object.fromEntries(shortNamesOf(Object.keys(expected)))).toEqual(expected);
});

it("never gives two clusters one name, or one none", () => {
  const piece = fc.constantFrom("acme-ml-platform-", "prod", "_", "/", ":", "-", "111111111111");
  const names = fc.uniqueArray(fc.string({ unit: piece, minLength: 1, maxLength: 6 }));
  fc.assert(
    fc.property(names, (all) => {
      expect(new Set([...shortNamesOf(all).values()].filter(Boolean)).size).toBe(all.length);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
