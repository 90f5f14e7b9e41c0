import { expect, it } from "vitest";
import { Grace } from "./grace.js";

it("waits until the same change has been wanted for a whole period", () => {
  const grace = new Grace();
  expect([grace.leftMs("a", 100, 0), grace.leftMs("a", 100, 60)]).toEqual([100, 40]);
  expect([grace.leftMs("b", 100, 90), grace.leftMs("b", 100, 190)]).toEqual([100, 0]);
});

it("does not wait for ever on an object that keeps changing, and starts afresh once nothing is wanted", () => {
  const grace = new Grace();
  const left = [0, 90, 180, 270, 360, 450, 540].map((now) => grace.leftMs(String(now), 100, now));
  expect(left).toEqual([100, 100, 100, 100, 100, 50, 0]);
  grace.end();
  expect(grace.leftMs("540", 100, 600)).toBe(100);
});

it("does not wait without a period", () => {
  expect(new Grace().leftMs("a", 0, 0)).toBe(0);
});
