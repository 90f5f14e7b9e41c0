// These mostly wait for the operator's shipped timings, so they run side by side.
import type { WatchEvent } from "@muster/api";
import { startControlPlane } from "@muster/testing";
import { describe, expect, it } from "vitest";
import { detectionBoundMs, Ledger } from "./chaos/ledger.js";
import { prepareChaos } from "./chaos/run.js";
import { schedule } from "./chaos/schedule.js";
import { eventually, startStage } from "./chaos/stage.js";
import { deployment } from "./chaos/workloads.js";

/** It holds each of the twelve faults, and a silence that outlasts the bound. */
const shortRun = { seed: 4059, seconds: 25 };

describe.concurrent("the operator", { timeout: 600_000 }, () => {
  it("keeps its word through a short run of chaos", async (test) => {
    const planned = schedule(shortRun.seed, shortRun.seconds).flat();
    test.expect(new Set(planned.map(({ name }) => name)).size).toBe(12);
    const { run, ledger, operator } = await prepareChaos(test, shortRun);
    await run();
    for (const state of ["ready", "progressing", "unknown", "removed"]) test.expect(ledger.told).toHaveProperty(state);
    test.expect(operator.logs().map(({ msg }) => msg)).toContain("worker died");
  });

  it("is caught by the same run if its pings and deadlines are broken", async (test) => {
    const { run } = await prepareChaos(test, { ...shortRun, defect: "blind" });
    await test.expect(run()).rejects.toThrow(/^still said to be ready/);
  });

  it("is caught at the end of a run if its answers differ from fresh ones", async (test) => {
    const { run } = await prepareChaos(test, { seed: shortRun.seed, seconds: 1, defect: "garbled" });
    await test.expect(run()).rejects.toThrow(/^differs from a fresh answer/);
  });

  it("says unknown within 15 s of a link going silent, and nothing more until it has listed afresh", async (test) => {
    const plane = await startControlPlane();
    test.onTestFinished(() => plane.stop());
    const [deleted, kept, replaced] = [
      deployment(plane, "deleted"),
      deployment(plane, "kept"),
      deployment(plane, "replaced"),
    ];
    const { ledger, links, listen, now, served, fresh } = await startStage(test, plane, [plane]);
    for (const workload of [deleted, kept, replaced]) {
      ledger.mayBeReady(workload.name);
      await workload.mend();
    }
    await eventually(() => test.expect(ledger.heldReady).toHaveLength(3));
    await eventually(async () => test.expect(await served()).toMatchObject({ unsynced: [] }));
    const told: Record<string, string[]> = { deleted: [], kept: [], replaced: [] };
    let toldAt: number | undefined;
    listen((event) => {
      if (event.type === "synced") return;
      const [{ name }, state] =
        event.type === "status" ? [event.status.ref, event.status.state] : [event.ref, "removed"];
      if (told[name]?.at(-1) !== state) told[name]?.push(state);
      if (ledger.heldReady.length === 0) toldAt ??= now();
    });

    // What is sent meanwhile never arrives, so only a list can show it.
    const link = links.get(plane.name)!;
    link.stall();
    link.strand();
    const silentAt = now();
    await deleted.remove();
    await replaced.replace();
    await eventually(() =>
      test.expect(told).toEqual({ deleted: ["unknown"], kept: ["unknown"], replaced: ["unknown"] }),
    );
    test.expect(toldAt! - silentAt).toBeLessThan(detectionBoundMs);

    link.resume();
    await eventually(async () => test.expect(await served()).toEqual(await fresh()));
    test.expect(told).toEqual({
      deleted: ["unknown", "removed"],
      kept: ["unknown", "ready"],
      replaced: ["unknown", "progressing"],
    });
  });
});

it("the ledger allows a stale ready for the detection bound, and no longer", () => {
  let now = 0;
  const ledger = new Ledger(() => now);
  const ready = (name: string) =>
    ({ type: "status", status: { ref: { cluster: "east", name }, state: "ready" } }) as WatchEvent;
  ledger.mayBeReady("chat");
  ledger.hear(ready("chat"));
  ledger.isUnready("chat");
  now = detectionBoundMs;
  ledger.audit();
  expect([...ledger.lies]).toEqual([]);
  now++;
  ledger.hear(ready("never-was"));
  expect([...ledger.lies]).toEqual([
    "east/chat is unready since 0 ms",
    expect.stringContaining("east/never-was is unready"),
  ]);
});
