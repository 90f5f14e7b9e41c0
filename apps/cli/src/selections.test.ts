import { expect, it, vi } from "vitest";
import { selectionsOf } from "./selections.js";

vi.mock("./version.js", () => ({ version: "1.2.3" }));

it.each([
  [
    ["dgd/a", "deploy/b"],
    undefined,
    [
      { kind: "dgd", name: "a" },
      { kind: "deploy", name: "b" },
    ],
  ],
  [
    ["deploy", "a", "b"],
    undefined,
    [
      { kind: "deploy", name: "a" },
      { kind: "deploy", name: "b" },
    ],
  ],
  [
    ["deploy,sts"],
    "a=b",
    [
      { kind: "deploy", labelSelector: "a=b" },
      { kind: "sts", labelSelector: "a=b" },
    ],
  ],
  [[], "a=b", [{ labelSelector: "a=b" }]],
])("reads %j with the selector %s", (words, selector, expected) => {
  expect(selectionsOf(words, { selector })).toEqual(expected);
});

it.each([
  [["dgd/a", "b"], undefined, "KIND/NAME"],
  [["deploy"], undefined, "KIND/NAME"],
  [["second.yaml"], undefined, "its own --manifests"],
  [["dgd/a"], "a=b", "not both"],
  [[], " ", "needs a label selector"],
])("refuses %j with the selector %s", (words, selector, message) => {
  expect(() => selectionsOf(words, { selector })).toThrow(message);
});
