import { expect, it } from "vitest";
import { amountOf } from "./quantity.js";

it.each([
  [8, 8],
  ["8", 8],
  ["500m", 0.5],
  ["-1.1", -1.1],
  ["1.2.3", NaN],
  ["2k", 2000],
  ["1.5Gi", 1.5 * 2 ** 30],
  ["1E", 1e18],
  ["1E3", 1000],
  ["1Ei", 2 ** 60],
  ["", NaN],
  ["8 GPUs", NaN],
  [{}, NaN],
])("reads %j as %d", (quantity, amount) => {
  expect(amountOf(quantity)).toBe(amount);
});
