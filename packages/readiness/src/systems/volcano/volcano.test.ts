import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { conditions, crashing, judged, merge, now, pod, under, unschedulable } from "../../../test/build.js";
import {
  causeOf,
  gpu,
  holder,
  inVolcanoGroup,
  nodeWith,
  pending,
  vcjob,
  volcanoGroup,
  volcanoQueue,
} from "../../../test/capacity.js";
import { evaluate } from "../../index.js";

const allocated = { status: { allocated: { [gpu]: "8" } } };
const inPhase = (phase: string) => merge(vcjob, { status: { state: { phase } } });
const gang = "2/2 tasks in gang unschedulable: pod group is not ready";

it.each<[string, KubeObject[], string, string]>([
  ["is absent", [volcanoQueue("other", 99)], "Queue/team failing NotFound", ""],
  [
    "is closed",
    [volcanoQueue("team", 99, { status: { state: "Closed" } })],
    "Queue/team failing QueueNotOpen",
    "Closed",
  ],
  [
    "is too small",
    [volcanoQueue("team", 8)],
    "Queue/team failing ExceedsCapability",
    `16 ${gpu}, and its capability is 8`,
  ],
  ["allows none", [volcanoQueue("team", 0)], "Queue/team failing ExceedsCapability", "capability is 0"],
  ["is full", [volcanoQueue("team", 16, allocated)], "Queue/team progressing QueueFull waits", "with 8 allocated"],
  [
    "has a parent that is too small",
    [volcanoQueue("team", 16, allocated, { spec: { parent: "org" } }), volcanoQueue("org", 8)],
    "Queue/org failing ExceedsCapability",
    "",
  ],
  ["has room", [volcanoQueue("team", 24, allocated)], "PodGroup/train progressing NotAdmitted", "Queue team"],
  ["cannot be read", [], "PodGroup/train progressing NotAdmitted", ""],
])("a job or a pod whose queue %s", (_, queues, cause, message) => {
  const expected = [cause, expect.stringContaining(message)];
  expect(causeOf(vcjob, volcanoGroup, ...queues)).toEqual(expected);
  const unplaced = pending(8, inVolcanoGroup, { status: { conditions: [] } });
  expect(causeOf(unplaced, volcanoGroup, ...queues)).toEqual(expected);
});

it("goes by the nodes once the group is admitted", () => {
  const admitted = merge(volcanoGroup, { status: { phase: "Inqueue" } });
  const others = [admitted, volcanoQueue("team", 16, allocated), nodeWith("a", 8), holder("x", "a", 8)];
  expect(causeOf(pending(8, inVolcanoGroup, unschedulable(gang)), ...others)[0]).toBe(
    "Pod/new progressing HeldByOthers waits",
  );
});

it("does not follow a pod that has a node to its group's old condition", () => {
  const stale = merge(volcanoGroup, {
    status: { conditions: conditions({ Unschedulable: { status: "True", message: gang } }) },
  });
  expect(causeOf(pod("a", crashing, inVolcanoGroup), stale, volcanoQueue("team", 8))[0]).toBe(
    "Pod/a failing CrashLoopBackOff",
  );
});

it.each([
  ["Running", 2, "ready"],
  ["Running", 1, "progressing"],
  ["Completed", 0, "ready"],
  ["Failed", 0, "failing"],
  ["Terminated", 0, "failing"],
  ["Aborted", 0, "suspended"],
])("a job that is %s with %i pods is %s", (phase, count, state) => {
  const pods = Array.from({ length: count }, (_, at) => pod(`p${at}`, under(vcjob)));
  expect(judged(inPhase(phase), ...pods).state).toBe(state);
});

it("lists a job on GPUs until it ends", () => {
  expect(["Pending", "Completed"].map((phase) => evaluate([inPhase(phase)], now).length)).toEqual([1, 0]);
});
