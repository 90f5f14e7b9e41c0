import fc from "fast-check";
import { expect, it } from "vitest";
import { firstPages, formatAddress, noFilters, parseAddress } from "./address.js";
import { traits } from "./traits.js";

const blank = { ...noFilters, ...firstPages, view: "", open: undefined } as const;

it("reads back whatever it writes", () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from("a/.,&=#%2F+ \n<é")) });
  const open = fc.record({
    cluster: text.filter(Boolean),
    apiVersion: fc.constantFrom("v1", "apps/v1", "leaderworkerset.x-k8s.io/v1"),
    kind: fc.constant("Model"),
    namespace: fc.constantFrom("", "ml"),
    name: fc.constantFrom("chat", "llama-3.1", "system:a"),
  });
  const page = fc.integer({ min: 1, max: 999 });
  const filters = { q: text, cluster: text, namespace: text, kind: text, show: fc.subarray([...traits]) };
  const addresses = fc.record({ ...filters, causes: page, rows: page, view: fc.constantFrom("", "gpus"), open });
  fc.assert(
    fc.property(addresses, (address) => {
      expect(parseAddress(formatAddress(address))).toEqual(address);
    }),
    { seed: 1 },
  );
});

it("writes only what differs from the start, legibly", () => {
  const open = { cluster: "us", apiVersion: "apps/v1", kind: "Deployment", namespace: "ml", name: "chat" };
  expect(formatAddress(blank)).toBe("");
  expect(formatAddress({ ...blank, show: ["failing", "drift"], open })).toBe(
    "?show=failing,drift&open=us/ml/Deployment.v1.apps/chat",
  );
});

it("ignores what makes no sense", () => {
  expect(parseAddress("?rows=-1&view=x&columns=2&causes=x&show=broken&open=chat&other=%")).toEqual(blank);
});
