// Other projects' own examples. MUSTER_UPSTREAM names a folder of copies, which this repository does not hold.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createSnapshot, kindId, normalize } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { now } from "../test/build.js";
import { readObjects } from "../test/cases.js";
import { evaluate } from "./index.js";
import { catalog, topLevelVerdicts } from "./rules.js";

const upstream = process.env.MUSTER_UPSTREAM ?? "";

interface Fixture {
  file: string;
  target: string;
  argoStatus: "Healthy" | "Progressing" | "Degraded" | "Suspended";
}

const files = upstream ? readdirSync(upstream, { recursive: true, encoding: "utf8" }) : [];
const samples = files.filter((file) => /^[^/]+\/samples\/.*\.ya?ml$/.test(file));
const fixtures: Fixture[] = upstream
  ? JSON.parse(readFileSync(join(upstream, "argo-health/expected.json"), "utf8"))
  : [];

const states = { Healthy: "ready", Progressing: "progressing", Degraded: "failing", Suspended: "suspended" };

/** docs/rules/kubernetes.md gives the reasons. */
const differences: Record<string, string> = {
  "pod-running-restart-never.yaml": "ready",
  "pod-running-restart-never-hook-with-ignore-annotation.yaml": "ready",
  "pod-running-restart-onfailure.yaml": "failing",
  // Argo CD has no state for this.
  "pod-deletion.yaml": "terminating",
};

describe.runIf(upstream)("upstream", () => {
  it("has samples and fixtures", () => {
    expect(Math.min(samples.length, fixtures.length)).toBeGreaterThan(0);
  });

  it.each(samples)("%s is understood, and not ready before it has run", (file) => {
    const objects = normalize(readObjects(join(upstream, file)), catalog.kinds);
    for (const object of objects) {
      for (const { project } of catalog.kinds
        .filter(({ id }) => id === kindId(object))
        .flatMap((kind) => catalog.selectionsOf(kind)))
        project(object);
    }
    // As in a cluster where nothing has been made yet, so that the rules get further than "not in the dump".
    const snapshot = createSnapshot(objects, { now, coverage: () => ({ state: "synced" }) });
    const verdicts = topLevelVerdicts(snapshot);
    expect(new Set(verdicts.map(({ state }) => state))).toEqual(new Set(["progressing"]));
    expect(evaluate(objects, now).map(({ ready }) => ready)).toEqual(verdicts.map(() => false));
  });

  it.each(fixtures)("$file, which Argo CD calls $argoStatus", ({ file, target, argoStatus }) => {
    // These pods were recorded years ago, and Argo CD has no deadlines.
    const options = { kind: target.split("/")[0], deadlines: { startMs: Infinity, lostReadinessMs: Infinity } };
    const found = evaluate(readObjects(join(upstream, "argo-health", file)), now, options);
    expect(found.map(({ state }) => state)).toEqual([differences[file] ?? states[argoStatus]]);
  });
});
