import { describe, expect, it } from "vitest";
import { ago, blamed, crashing, judged, loading, merge, under, warning } from "../../../test/build.js";
import { clique, cliqueSet, member, scalingGroup } from "../../../test/grove.js";

const edited = { metadata: { generation: 2 } };
const updating = (replicaIndex: number) => ({
  status: { updateProgress: { updateStartedAt: ago(600), currentlyUpdating: [{ replicaIndex }] } },
});

describe("a set whose update has kept every replica available", () => {
  const set = cliqueSet("s", ["w"], edited, { spec: { replicas: 2 }, status: { availableReplicas: 2 } });
  const [first, second] = [0, 1].map((at) => clique(`s-${at}-w`, { replicas: 2, minAvailable: 1 }, under(set)));
  const others = [first!, second!, member(first!, "a"), member(second!, "a"), member(second!, "b")];

  it.each([
    ["crashes", crashing, "failing"],
    ["loads", loading, "progressing"],
  ])("waits for a new pod that %s", (_what, patch, state) => {
    const got = judged(merge(set, updating(0)), ...others, member(first!, "b", patch));
    expect(got).toMatchObject({ state, reason: "RollingOut", message: "0 of 2 replicas updated", warnings: [] });
    expect(blamed(got)).toEqual(["Pod/s-0-w-b"]);
  });

  it("does so before alpha.7 too", () => {
    const status = { rollingUpdateProgress: { updateStartedAt: ago(60), currentlyUpdating: { replicaIndex: 0 } } };
    expect(blamed(judged(merge(set, { status }), ...others, member(first!, "b", crashing)))).toEqual(["Pod/s-0-w-b"]);
  });

  it("does not blame a pod of a replica whose turn it is not", () => {
    const got = judged(merge(set, updating(1)), ...others, member(first!, "b", crashing));
    expect(got).toMatchObject({ state: "progressing", reason: "RollingOut" });
    expect(blamed(got)).toEqual(["PodCliqueSet/s"]);
  });

  it("fails on a new pod that is refused", () => {
    const got = judged(merge(set, updating(0)), ...others, warning(first!, "PodCreateFailed", "no class"));
    expect(got).toMatchObject({ state: "failing", rootCauses: [{ ref: { name: "s-0-w" }, reason: "FailedCreate" }] });
  });

  it.each([
    ["admission webhook denied the request", "failing"],
    ["the object has been modified; please apply your changes to the latest version", "progressing"],
  ])("with the error '%s' is %s", (description, state) => {
    const got = judged(merge(set, updating(1), { status: { lastErrors: [{ description }] } }), ...others);
    expect(got).toMatchObject({ state, message: expect.stringContaining(description) });
  });
});

it("waits for the new replica of a scaling group that has its minimum", () => {
  const template = { podCliqueScalingGroups: [{ name: "g", cliqueNames: ["w"] }] };
  const set = cliqueSet("s", ["w"], edited, updating(0), { spec: { template } });
  const group = scalingGroup("s-0-g", { replicas: 2, minAvailable: 1, cliqueNames: ["w"] }, under(set));
  const [fresh, old] = [0, 1].map((at) => clique(`s-0-g-${at}-w`, {}, under(group)));
  const got = judged(set, group, fresh!, old!, member(fresh!, "a", crashing), member(old!, "a"));
  expect(got).toMatchObject({ state: "failing", reason: "RollingOut" });
  expect(blamed(got)).toEqual(["Pod/s-0-g-0-w-a"]);
});

it("is ready under OnDelete, and says what is left to replace", () => {
  const hash = (value: string) => ({ metadata: { labels: { "grove.io/pod-template-hash": value } } });
  const set = cliqueSet("s", ["w"], { spec: { updateStrategy: { type: "OnDelete" } } });
  const worker = clique("s-0-w", { replicas: 2 }, under(set), hash("new"), {
    status: { replicas: 2, updatedReplicas: 1 },
  });
  expect(judged(set, worker, member(worker, "a", hash("old")), member(worker, "b", hash("new")))).toMatchObject({
    ready: true,
    message: "available 1 of 1; 1 outdated replica, which OnDelete leaves to you",
  });
});
