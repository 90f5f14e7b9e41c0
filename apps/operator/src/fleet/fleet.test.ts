import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FleetError } from "@muster/api/fleet";
import { silent } from "@muster/engine";
import { SourceError } from "@muster/kube/source";
import { describe, expect, it, onTestFinished } from "vitest";
import { describe as descriptionOf } from "../cluster-spec.js";
import { folderSource } from "../inventory/folder.js";
import { followInventory, readInventory, specOf } from "../inventory/index.js";
import type { ClusterSource, Entry } from "../inventory/index.js";
import { openFleet } from "../local.js";
import { createFleet } from "./fleet.js";
import type { Link } from "./link.js";
import { Member } from "./member.js";
import { Roster } from "./roster.js";

describe("a cluster selector", () => {
  const prod = { clusterSelector: "env=prod" };

  it("does not rule out a kubeconfig that cannot be read", async () => {
    const folder = await mkdtemp(join(tmpdir(), "muster-fleet-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, "us-east.yaml"), "contexts: [");
    const entries = await readInventory([folderSource(folder, 10)]);
    const fleet = await openFleet(
      entries.map((entry) => specOf(entry, undefined, {})),
      prod,
    );
    onTestFinished(() => fleet.close());

    expect((await fleet.listStatuses(prod)).unsynced).toEqual(["us-east"]);
  });

  it("does not rule out a source that has never answered", async () => {
    const source: ClusterSource = {
      name: "argocd",
      async *follow() {
        yield await Promise.resolve({ type: "failed", error: new SourceError("unreachable", "no answer") } as const);
      },
    };
    const roster = new Roster([new Member("dev", { labels: { env: "dev" }, server: "" })]);
    const admit = (entry: Entry) => roster.add(new Member(entry.access.name, descriptionOf(specOf(entry, {}, {}))));
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    await followInventory([source], (entries) => entries.forEach(admit), silent, stop.signal);
    const fleet = createFleet(roster, 0);

    expect((await fleet.listStatuses(prod)).unsynced).toEqual(["inventory:argocd"]);
    const watch = fleet.watchStatuses(prod, { signal: stop.signal })[Symbol.asyncIterator]();
    expect((await watch.next()).value).toEqual({ type: "synced", unsynced: ["inventory:argocd"] });
  });
});

it("lists the other clusters' causes when one's worker dies during the call", async () => {
  function synced(name: string, ask: () => Promise<unknown>) {
    const member = new Member(name);
    const pods = { group: "", kind: "Pod", plural: "pods", state: "synced", message: "", objects: 1 } as const;
    member.attach({ statistics: undefined, ask, watch: () => undefined } as Link);
    member.topLevel.apply({ rows: [], removed: [], sync: { ...member.topLevel.sync, state: "synced", kinds: [pods] } });
    return member;
  }
  const cause = { reason: "CrashLoopBackOff" };
  const roster = new Roster([
    synced("alive", () => Promise.resolve([cause])),
    synced("dying", () => Promise.reject(new FleetError("unavailable", "its worker thread failed"))),
  ]);

  expect(await createFleet(roster, 0).listCauses({})).toEqual({ items: [cause], unsynced: ["dying"] });
});
