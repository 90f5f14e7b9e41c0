import { FleetError } from "@muster/api/fleet";
import { expect, it } from "vitest";
import type { Link } from "../members/link.js";
import { MemberCluster } from "../members/member-cluster.js";
import { ClusterRegistry } from "../members/registry.js";
import { createFleet } from "./fleet.js";

it("lists the other clusters' causes when one's worker dies during the call", async () => {
  function synced(name: string, ask: () => Promise<unknown>) {
    const member = new MemberCluster(name);
    const pods = { group: "", kind: "Pod", plural: "pods", state: "synced", message: "", objects: 1 } as const;
    member.attach({ statistics: undefined, ask, watch: () => undefined } as Link);
    member.topLevel.apply({ rows: [], removed: [], sync: { ...member.topLevel.sync, state: "synced", kinds: [pods] } });
    return member;
  }
  const cause = { reason: "CrashLoopBackOff" };
  const registry = new ClusterRegistry([
    synced("alive", () => Promise.resolve([cause])),
    synced("dying", () => Promise.reject(new FleetError("unavailable", "its worker thread failed"))),
  ]);

  expect(await createFleet(registry, 0).listCauses({})).toEqual({ items: [cause], unsynced: ["dying"] });
});
