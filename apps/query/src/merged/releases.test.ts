import { connect } from "@muster/api";
import type { Fleet } from "@muster/api/fleet";
import { expect, it, onTestFinished } from "vitest";
import { followDestinations } from "../../../../packages/fleet/src/releases/index.js";
import { fleetOfDumps } from "../../../../packages/fleet/test/dumps.js";
import { application, deployedTo, resource, workload } from "../../../../packages/readiness/test/releases.js";
import { collect, connectTo, readerOf } from "../../test/fleet.js";
import { serve } from "../serve.js";
import { shareWatches } from "../watches/share.js";
import { mergeFleets } from "./fleet.js";

async function served(fleet: Fleet) {
  const serving = await serve(shareWatches(fleet), { listen: "127.0.0.1:0", extend: followDestinations });
  onTestFinished(() => serving.close());
  return serving;
}

it("judges an Application by members that another replica runs, and not once that replica is gone", async () => {
  const [hub, east] = await Promise.all([
    fleetOfDumps({ hub: [application("chat", [resource("chat")], deployedTo("east"))] }).then(served),
    fleetOfDumps({ east: workload("chat") }).then(served),
  ]);
  const dial = (address: string) => connect(address, { reconnect: false });
  const merged = mergeFleets({ dial, compareCauses: () => 0, patienceMs: 0 });
  onTestFinished(() => merged.close());
  merged.setReplicas(
    Object.entries({ hub, east }).map(([id, { address }]) => ({ id, identity: id, address, clusters: [id] })),
  );
  const client = connectTo((await served(merged.fleet)).address);
  const target = { kind: "application", name: "chat" };

  expect(await connectTo(hub.address).getStatus(target)).toMatchObject({ reason: "DestinationNotVisible" });
  expect(await client.getStatus(target)).toMatchObject({ ready: true, release: { destination: { name: "east" } } });
  expect(await collect(client.waitReady(target))).toMatchObject([{ ready: true, serving: { ready: 1 } }]);
  const next = readerOf(client.watchStatuses({ kind: "apps" }));
  expect(await next(2)).toMatchObject([{ status: { ready: true } }, { type: "synced" }]);
  await east.close();
  // The two come from different watches, in either order.
  expect((await next(2)).toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    { status: { state: "unknown" } },
    { type: "synced", unsynced: ["east"] },
  ]);
});
