import { expect, it } from "vitest";
import { canonical, larger } from "./quantity.js";

it.each(
  Object.entries({
    "0.5Gi": "512Mi",
    "1024Mi": "1Gi",
    "1.5Ki": "1536",
    "0.5Ki": "512",
    "0.25": "250m",
    ".5": "500m",
    "2000m": "2",
    "1000": "1k",
    "1500k": "1500k",
    "100u": "1m",
    "12e2": "1200",
    "1e6": "1e6",
    "0Gi": "0",
  }),
)("writes %s as %s", (text, stored) => {
  expect(canonical(text)).toBe(stored);
});

it("compares amounts, not texts, and beyond a float's precision", () => {
  expect(larger("900m", "1")).toBe("1");
  expect(larger("1Gi", "1070M")).toBe("1Gi");
  expect(larger("9007199254740992", "9007199254740993")).toBe("9007199254740993");
});
