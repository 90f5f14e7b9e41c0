import { describe, expect, it } from "vitest";
import { ago, blamed, conditions, crashing, judged, loading, merge, pod, under, warning } from "../../../test/build.js";
import { clique, cliqueSet, member, scalingGroup } from "../../../test/grove.js";

const deleted = { metadata: { deletionTimestamp: ago(5) } };

describe("a clique", () => {
  const three = clique("w", { replicas: 3, minAvailable: 2 });
  const quota = { status: { lastErrors: [{ code: "ERR_CREATE_POD", description: "exceeded quota" }] } };

  it("is ready but degraded at its minimum", () => {
    const got = judged(three, member(three, "a"), member(three, "b"), member(three, "c", crashing));
    expect(got).toMatchObject({ ready: true, reason: "Degraded", rootCauses: [] });
    expect(got.message).toBe("2 of 3 pods ready, which meets its minimum of 2");
  });

  it("needs all its pods when it has no minimum", () => {
    const two = clique("w", { replicas: 2 });
    expect(blamed(judged(two, member(two, "a"), member(two, "b", loading)))).toEqual(["Pod/w-b"]);
  });

  it("counts neither terminating pods nor those of an earlier clique of its name", () => {
    const earlier = merge(three, { metadata: { uid: "earlier" } });
    const got = judged(three, member(three, "a"), member(three, "b", deleted), member(earlier, "c"));
    expect(got).toMatchObject({ ready: false, message: "1 of 3 pods ready" });
  });

  it.each([
    ["Succeeded", "PodCompleted"],
    ["Failed", "PodFailed"],
  ])("fails on a pod that has %s, which Grove never replaces", (phase, reason) => {
    const one = clique("w");
    const got = judged(one, member(one, "a", { status: { phase } }));
    expect(got).toMatchObject({ state: "failing", rootCauses: [{ ref: { name: "w-a" }, reason }] });
  });

  it("is the cause when it lacks pods", () => {
    const got = judged(three, member(three, "a"));
    expect(got).toMatchObject({ state: "progressing", reason: "PodsMissing" });
    expect(blamed(got)).toEqual(["PodClique/w"]);
  });

  it("quotes why pods are refused, also beside an unready pod", () => {
    const got = judged(merge(three, quota), member(three, "a", loading));
    expect(got).toMatchObject({ state: "failing", reason: "FailedCreate" });
    expect(got.message).toContain("exceeded quota");
    expect(blamed(got)).toEqual(["PodClique/w", "Pod/w-a"]);
    expect(judged(three, member(three, "a"), warning(three, "PodCreateFailed", "no class")).message).toContain(
      "no class",
    );
  });

  it("words a refusal the same whichever pod it met, and gives its remedy", () => {
    const why = "is forbidden: exceeded quota: q, requested: pods=1";
    const event = warning(
      three,
      "PodCreateFailed",
      `(combined from similar events): Error creating pod : pods "w-x" ${why}`,
    );
    const description = `failed to sync Pod: [Operation: Sync, Code: ERR_CREATE_POD] message: failed to create Pod:  for PodClique serving/w, cause: pods "w-y" ${why}`;
    const erring = merge(three, { status: { lastErrors: [{ code: "ERR_CREATE_POD", description }] } });
    for (const got of [judged(three, member(three, "a"), event), judged(erring, member(three, "a"))]) {
      expect(got.rootCauses).toMatchObject([
        {
          message:
            "1 of 3 pods ready; 1 of 3 pods created: Error creating: pods are forbidden: exceeded quota: q, requested: pods=1",
          hint: "Raise ResourceQuota q in this namespace, or free some of it",
        },
      ]);
    }
  });

  it("warns of refused pods that it can do without", () => {
    const got = judged(merge(three, quota), member(three, "a"), member(three, "b"));
    expect(got).toMatchObject({ ready: true, warnings: ["PodClique/w has 2 of 3 pods created: exceeded quota"] });
  });

  it("ignores an old error once all its pods exist", () => {
    const one = clique("w", {}, quota);
    expect(blamed(judged(one, member(one, "a", loading)))).toEqual(["Pod/w-a"]);
  });

  it.each([
    [{ replicas: 0 }, "ready", "ScaledToZero"],
    [{ replicas: 0, minAvailable: 1 }, "suspended", "ScaledToZero"],
    [{ replicas: 1, minAvailable: 2 }, "failing", "BelowMinimum"],
  ])("scaled to %j is %s", (spec, state, reason) => {
    const scaled = clique("w", spec);
    expect(judged(scaled, member(scaled, "a"))).toMatchObject({ state, reason });
  });

  it("is unknown in a dump without pods", () => {
    expect(judged(three)).toMatchObject({ state: "unknown", reason: "NotInDump" });
  });
});

describe("a scaling group", () => {
  const group = scalingGroup("g", { replicas: 2, minAvailable: 1, cliqueNames: ["ldr", "wkr"] });
  const replica = (index: number, ldr: object, wkr: object) =>
    Object.entries({ ldr, wkr }).flatMap(([name, patch]) => {
      const child = clique(`g-${index}-${name}`, {}, under(group));
      return [child, member(child, "a", patch)];
    });

  it("is degraded with one whole replica", () => {
    const got = judged(group, ...replica(0, {}, crashing), ...replica(1, {}, {}));
    expect(got).toMatchObject({ ready: true, reason: "Degraded" });
  });

  it("cannot make a replica of two halves, or of one past its count", () => {
    const got = judged(group, ...replica(0, {}, crashing), ...replica(1, crashing, {}), ...replica(2, {}, {}));
    expect(got).toMatchObject({ state: "failing", message: "available 0 of 2" });
    expect(blamed(got)).toEqual(["Pod/g-0-wkr-a", "Pod/g-1-ldr-a"]);
  });

  it("is not ready when scaled below its minimum", () => {
    expect(judged(merge(group, { spec: { replicas: 0 } })).state).toBe("suspended");
    const got = judged(merge(group, { spec: { replicas: 1, minAvailable: 2 } }), ...replica(0, {}, {}));
    expect(got).toMatchObject({ state: "failing", reason: "BelowMinimum" });
  });
});

describe("a set", () => {
  const set = cliqueSet("s", ["w"]);
  const worker = clique("s-0-w", {}, under(set));
  const healthy = [worker, member(worker, "a")];

  it("is ready by its pods, and drifts when its counter says otherwise", () => {
    expect(judged(set, ...healthy)).toMatchObject({ ready: true, reason: "Available", drift: false });
    expect(judged(set, worker, member(worker, "a", crashing))).toMatchObject({ state: "failing", drift: true });
  });

  it("has no replicas unless it asks for some", () => {
    const got = judged(merge(set, { spec: { replicas: null }, status: null }));
    expect(got).toMatchObject({ ready: true, reason: "ScaledToZero", drift: false });
  });

  it("needs every replica, and blames an absent child under its expected name", () => {
    expect(blamed(judged(merge(set, { spec: { replicas: 2 } }), ...healthy))).toEqual(["PodClique/s-1-w"]);
  });

  it("quotes the error that keeps Grove from making a child", () => {
    const status = { lastErrors: [{ code: "ERR_SYNC_COMPUTEDOMAIN", description: "name too long" }] };
    const got = judged(merge(set, { metadata: { generation: 2 }, spec: { replicas: 2 }, status }), ...healthy);
    expect(got).toMatchObject({
      state: "failing",
      rootCauses: [{ message: expect.stringContaining("name too long") }],
    });
  });

  it("quotes only the innermost of Grove's wrapped errors", () => {
    const layer = "[Operation: Sync, Code: ERR_SYNC_COMPUTEDOMAIN] message:";
    const description = `failed to sync: ${layer} run summary: RunResult{}, cause: ${layer} no owner set, cause: it is taken`;
    const got = judged(merge(set, { spec: { replicas: 2 }, status: { lastErrors: [{ description }] } }), ...healthy);
    expect(got.rootCauses[0]?.message).toBe("does not exist; Grove's last error was: no owner set: it is taken");
  });

  it.each([
    ["w", ["Grove built PodClique/s-0-gpu-w from the template w, since gpu-w ends with that name; rename one of them"]],
    ["gpu-w", []],
  ])("checks that a clique with the role %s comes from its own template", (roleName, warnings) => {
    const cliques = ["w", "gpu-w"].map((name) => ({ name, spec: { roleName: name } }));
    const other = clique("s-0-gpu-w", { roleName }, under(set));
    const got = judged(merge(set, { spec: { template: { cliques } } }), ...healthy, other, member(other, "a"));
    expect(got).toMatchObject({ ready: true, warnings });
  });

  it("takes no leftover or terminating child for a ready one", () => {
    const successor = merge(set, { metadata: { uid: "successor" } });
    expect(judged(successor, ...healthy).rootCauses).toMatchObject([{ reason: "NotFound" }]);
    expect(judged(set, merge(worker, deleted), member(worker, "a")).rootCauses).toMatchObject([
      { reason: "Terminating" },
    ]);
  });

  it("looks for a grouped clique's group, and says if the dump has none", () => {
    const grouped = merge(set, { spec: { template: { podCliqueScalingGroups: [{ name: "g", cliqueNames: ["w"] }] } } });
    const got = judged(grouped, pod("other"));
    expect(got).toMatchObject({ state: "unknown", reason: "NotInDump", drift: false });
    expect(blamed(got)).toEqual(["PodCliqueScalingGroup/s-0-g"]);
  });

  it("names a child that is below its desired count, and blames it only if it is not ready", () => {
    const thin = merge(worker, { spec: { replicas: 2, minAvailable: 1 } });
    const objects = [thin, member(thin, "a"), member(thin, "b", crashing)];
    expect(judged(set, ...objects)).toMatchObject({
      ready: true,
      reason: "Degraded",
      message: "available 1 of 1; PodClique/s-0-w: 1 of 2 pods ready, which meets its minimum of 1",
    });
    expect(blamed(judged(merge(set, { spec: { replicas: 2 } }), ...objects))).toEqual(["PodClique/s-1-w"]);
  });

  it("does not answer from the previous generation", () => {
    const got = judged(merge(set, { metadata: { generation: 2 } }), ...healthy);
    expect(got).toMatchObject({ state: "progressing", reason: "SpecNotProcessed" });
  });

  it("warns of a running update and of missing topology levels", () => {
    const status = {
      updateProgress: { updateStartedAt: ago(60) },
      conditions: conditions({ TopologyLevelsUnavailable: { status: "True", message: "[rack]" } }),
    };
    expect(judged(merge(set, { status }), ...healthy)).toMatchObject({
      ready: true,
      warnings: ["an update is in progress", "TopologyLevelsUnavailable: [rack]"],
    });
  });

  it("fails without cliques", () => {
    expect(judged(cliqueSet("s", []))).toMatchObject({ state: "failing", reason: "NoCliques" });
  });

  it("bounds its work when asked for a billion replicas", () => {
    const got = judged(merge(set, { spec: { replicas: 1e9 } }), ...healthy);
    expect(got).toMatchObject({ message: "available 1 of 1000000000", rootCauses: [{ count: 100 }] });
  });
});
