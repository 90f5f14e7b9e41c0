import { expect, it } from "vitest";
import { judged, merge } from "../../../test/build.js";
import { leaderWorkerSet } from "../../../test/lws.js";

const template = (image: string) => ({ spec: { containers: [{ name: "main", image }] } });

it.each([
  [{}, 0, "2 of 2 groups ready"],
  [{ leaderTemplate: template("leader:2") }, 0, "StatefulSet/llm has image leader:1, not leader:2"],
  [{ workerTemplate: template("worker:2") }, 1, "StatefulSet/llm-1 has image worker:1, not worker:2"],
  [{ leaderTemplate: null }, 0, "StatefulSet/llm has image leader:1, not worker:1"],
  [{ size: 3 }, 0, "group 1 has 2 pods, not 3"],
  [{ workerTemplate: template("worker:2") }, 2, "2 of 2 groups ready"],
])("a set without observedGeneration, edited to %j at partition %i, says: %s", (edit, partition, says) => {
  const before = { leaderTemplate: template("leader:1"), workerTemplate: template("worker:1") };
  const spec = {
    leaderWorkerTemplate: merge(before, edit),
    rolloutStrategy: { rollingUpdateConfiguration: { partition } },
  };
  const got = judged(
    ...leaderWorkerSet(2, 2, {
      "LeaderWorkerSet/llm": { spec, status: { observedGeneration: null } },
      "StatefulSet/llm": { spec: { template: before.leaderTemplate } },
      "StatefulSet/llm-1": { spec: { template: before.workerTemplate } },
    }),
  );
  expect(got).toMatchObject({ ready: says.endsWith("ready"), message: expect.stringContaining(says) });
});
