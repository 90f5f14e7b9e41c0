import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { silent } from "@muster/engine";
import { ClusterRegistry, createFleet, describe as descriptionOf, MemberCluster, openFleet } from "@muster/fleet";
import { SourceError } from "@muster/kube/source";
import { describe, expect, it, onTestFinished } from "vitest";
import { folderSource } from "./folder.js";
import { followInventory, readInventory, specOf } from "./index.js";
import type { ClusterSource, Entry } from "./index.js";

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
    const registry = new ClusterRegistry([new MemberCluster("dev", { labels: { env: "dev" }, server: "" })]);
    const admit = (entry: Entry) =>
      registry.add(new MemberCluster(entry.access.name, descriptionOf(specOf(entry, {}, {}))));
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    await followInventory([source], (entries) => entries.forEach(admit), silent, stop.signal);
    const fleet = createFleet(registry, 0);

    expect((await fleet.listStatuses(prod)).unsynced).toEqual(["inventory:argocd"]);
    const watch = fleet.watchStatuses(prod, { signal: stop.signal })[Symbol.asyncIterator]();
    expect((await watch.next()).value).toEqual({ type: "synced", unsynced: ["inventory:argocd"] });
  });
});
