// Faults and workload changes at random, under a watcher that holds the operator to its word.
import { setTimeout as sleep } from "node:timers/promises";
import { startControlPlane } from "@muster/testing";
import type { ControlPlane, Relay } from "@muster/testing";
import type { TestContext } from "vitest";
import { startFrontEnd } from "../support/front-end.js";
import { createDice } from "./dice.js";
import { clusters, schedule } from "./schedule.js";
import type { Fault } from "./schedule.js";
import { eventually, startStage } from "./stage.js";
import type { Defect, Stage } from "./stage.js";
import { createWorkloads, persistently } from "./workloads.js";
import type { Workloads } from "./workloads.js";

export interface ChaosOptions {
  readonly seed: number;
  readonly seconds: number;
  readonly defect?: Defect;
}

interface World extends Stage {
  readonly plane: ControlPlane;
  readonly workloads: Workloads;
}

const rbac = "rbac.authorization.k8s.io";
const role = { apiVersion: `${rbac}/v1`, kind: "ClusterRole", metadata: { name: "limited" } };
const reading = (...apiGroups: string[]) => [{ apiGroups, resources: ["*"], verbs: ["get", "list", "watch"] }];

/** Sets the stage. `run` then rejects if the operator breaks its word. */
export async function prepareChaos(test: TestContext, { seed, seconds, defect }: ChaosOptions) {
  const plane = await startControlPlane({ crds: { kinds: ["PodCliqueSet", "PodClique"] } });
  test.onTestFinished(() => plane.stop());
  const frontEnd = await startFrontEnd(plane);
  test.onTestFinished(() => frontEnd.stop());
  await plane.client.create({ ...role, rules: reading("*") });
  await plane.kubectl(["create", "clusterrolebinding", "limited", "--clusterrole=limited", "--user=alice"]);
  const contexts = clusters.map((name) => ({
    ...plane,
    name,
    ...(name === "behind-http1" && { server: frontEnd.server }),
    ...(name === "limited" && { token: plane.users.alice }),
  }));
  const stage = await startStage(test, plane, contexts, defect);
  const { ledger } = stage;
  const workloads = createWorkloads(plane, ledger, createDice(seed, "workloads"));
  const world = { ...stage, plane, workloads };
  const journal: string[] = [];
  const progress = { faults: 0, changes: 0 };
  test.onTestFailed(() => console.error([`Seed ${seed}. The last faults:`, ...journal.slice(-30)].join("\n")));

  const expectNoLies = () =>
    test.expect([...ledger.lies], `still said to be ready at ${Math.round(stage.now())} ms`).toEqual([]);
  // A stale answer may outlast the bound only now, and is then the reason for a disagreement.
  const agreement = (timeout?: number) =>
    eventually(async () => {
      test
        .expect(ledger.heldReady)
        .toEqual(clusters.flatMap((one) => ledger.ready.map((name) => `${one}/${name}`)).sort());
      test.expect(await stage.operator.client.listStatuses({})).toMatchObject({ unsynced: [] });
    }, timeout).finally(expectNoLies);
  await workloads.mendAll();
  // Several runs start at once, and the front end makes a TLS connection for each request of a first sync.
  await agreement(300_000);

  async function run() {
    const over = new AbortController();
    const { signal } = over;
    async function play(track: readonly Fault[]) {
      // A fault that overruns, as a restart does, shortens the calm after it.
      let due = stage.now();
      for (const fault of track) {
        await stage.until(due + fault.afterMs, signal);
        due += fault.afterMs + fault.lastsMs;
        journal.push(`${Math.round(stage.now())} ms: ${fault.target}: ${fault.name} for ${fault.lastsMs} ms`);
        await inflict(world, fault, () => stage.until(stage.now() + fault.lastsMs, signal));
        progress.faults++;
      }
    }
    async function churn() {
      for (; !signal.aborted; progress.changes++) {
        await Promise.all([workloads.change(), sleep(100)]);
        expectNoLies();
      }
    }
    const faults = Promise.all(schedule(seed, seconds).map(play)).finally(() => over.abort());
    await Promise.all([faults, churn()]).finally(() => over.abort());

    await agreement();
    for (const kind of [undefined, "pods"]) {
      await eventually(
        async () => {
          const [served, fresh] = await Promise.all([stage.served(kind), stage.fresh(kind)]);
          test.expect(served, "differs from a fresh answer").toEqual(fresh);
        },
        defect === "garbled" ? 30_000 : undefined,
      );
    }
    expectNoLies();
  }

  return { ...stage, progress, run };
}

async function inflict(world: World, { name, target }: Fault, last: () => Promise<void>): Promise<void> {
  const { plane, ledger, workloads } = world;
  const link = (): Relay => world.links.get(target)!;
  const unseen = (affected: readonly string[]) => last().finally(ledger.cutOff(affected));
  const grant = (...groups: string[]) =>
    persistently(() => plane.client.mergePatch(role, { rules: reading(...groups) }));
  switch (name) {
    case "cut":
    case "stall":
      link()[name]();
      await unseen([target]);
      link().resume();
      break;
    case "reset":
      link().reset();
      return last();
    case "strand":
      link().strand();
      return last();
    case "slow":
      link().slow({ roundTripMs: 50, pieceBytes: 1400 });
      await last();
      link().slow({});
      break;
    case "restart":
      return plane.restartApiServer(() => unseen(clusters));
    case "freeze":
      return plane.freezeEtcd(() => unseen(clusters));
    case "revoke":
      // Sets can still be read, and their pods cannot. A watch outlives its rights, so only a new one is refused.
      await grant("grove.io", "apps");
      world.links.get("limited")!.reset();
      await last();
      await grant("*");
      break;
    case "uninstall":
      await workloads.removeCrd();
      await last();
      await workloads.installCrd();
      break;
    case "hangs":
    case "throws":
    case "overflows":
      if (name === "hangs") ledger.workerHangs();
      await world.order(name);
      return last();
  }
}
