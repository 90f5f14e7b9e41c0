import { expect, it } from "vitest";
import { queryMetrics } from "./index.js";

it.each([0, 3])("gives muster query a series with %d replicas", async (replicas) => {
  expect(await queryMetrics(replicas)).toMatch(new RegExp(`^muster_replicas(\\{.*\\})? ${replicas}$`, "m"));
});
