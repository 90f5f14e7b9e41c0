import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { normal, warning } from "../../../test/build.js";
import { causeOf, justCreated, nodeWith, pending } from "../../../test/capacity.js";

const waiting = pending(8, justCreated);
const triggered = (seconds: number) =>
  normal(waiting, "TriggeredScaleUp", "pod triggered scale-up: [{gpu 0->1 (max: 4)}]", seconds);
const refused = (why: string) => normal(waiting, "NotTriggerScaleUp", `pod didn't trigger scale-up: 1 ${why}`, 20);
const failed = (why: string) => warning(waiting, "FailedScaleUp", `Node scale up failed: ${why}`, 20);

it.each<[string, KubeObject[], string, string]>([
  ["a scale-up", [triggered(899)], "progressing NodeOnItsWay waits", "0->1"],
  ["one that came to nothing", [triggered(900)], "failing NeverFits", "No node came of it"],
  [
    "one after a refusal",
    [refused("max node group size reached"), triggered(10)],
    "progressing NodeOnItsWay waits",
    "",
  ],
  [
    "a refusal after one",
    [refused("max node group size reached"), triggered(30)],
    "failing NeverFits",
    "max node group",
  ],
  ["a back-off", [refused("in backoff after failed scale-up")], "progressing CloudRefuses waits", "backoff"],
  [
    "a stock-out",
    [triggered(20), failed("GCE out of resources")],
    "progressing CloudRefuses waits",
    "out of resources",
  ],
  ["a cloud's quota", [triggered(20), failed("GCE quota exceeded")], "failing CloudRefuses", "quota exceeded"],
])("a pod that fits no present node, and %s", (_, events, cause, message) => {
  expect(causeOf(waiting, nodeWith("cpu", 0), ...events)).toEqual([
    `Pod/new ${cause}`,
    expect.stringContaining(message),
  ]);
});
