import { readFileSync } from "node:fs";
import type { KubeObject } from "@muster/predicates";
import { expect, it } from "vitest";
import { merge, now, object, under } from "../test/build.js";
import { modelServer } from "../test/model-server.js";
import { builtInSystems, evaluate } from "./index.js";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

it("is shown in the guide", () => {
  expect(read("../../../docs/adding-a-rule.md")).toContain(read("../test/model-server.ts"));
});

it("judges its kind with nothing more than an entry in the list of systems", () => {
  const systems = [...builtInSystems, modelServer];
  const server = object("example.com/v1", "ModelServer", "chat", {
    status: { observedGeneration: 1, readyReplicas: 1 },
  });
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 };
  const deployment = object("apps/v1", "Deployment", "chat", under(server), { status });
  const among = (...others: KubeObject[]) => evaluate([server, ...others], now, { systems })[0];

  expect(among(deployment)).toMatchObject({ state: "ready", drift: false });
  expect(among(merge(deployment, { status: { availableReplicas: 0 } }))).toMatchObject({
    state: "progressing",
    drift: true,
    children: [{ reason: "PodsUnavailable" }],
  });
  expect(among()).toMatchObject({ state: "unknown", reason: "NotInDump" });
});
