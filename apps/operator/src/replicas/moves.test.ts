import { mostClaimBytes } from "@muster/kube/leases";
import type { SeenLease } from "@muster/kube/leases";
import fc from "fast-check";
import { expect, it } from "vitest";
import { nextMoves } from "./moves.js";

function leaseOf(name: string, claims: readonly string[], fields: Partial<SeenLease> = {}): SeenLease {
  const common = { uid: name, resourceVersion: "1", createdAt: "", durationSeconds: 15, state: "held" } as const;
  return { ...common, name, identity: name, address: `${name}:1`, claims, ...fields };
}

const idle = { running: new Set<string>(), stopping: new Set<string>() };
const clusters = ["c0", "c1", "c2", "c3", "c4", "c5", "c6"];

/** Replicas that each see the hub as it was at some moment after their own last write. */
function createWorld() {
  const history: (readonly SeenLease[])[] = [[]];
  const replicas: { self: string; inventory: string[]; seen: number; running: Set<string>; stopping: Set<string> }[] =
    [];
  let joined = 0;
  const write = (self: string, ...lease: SeenLease[]) =>
    history.push([...history.at(-1)!.filter(({ name }) => name !== self), ...lease]) - 1;

  return {
    replicas,
    history,
    join(inventory: string[]) {
      const self = `r${(joined++ * 7) % 101}`;
      replicas.push({ self, inventory, seen: write(self, leaseOf(self, [])), running: new Set(), stopping: new Set() });
    },
    evict: (index: number) => write(replicas.splice(index, 1)[0]!.self),
    step(index: number, catchUp: number) {
      const replica = replicas[index]!;
      replica.seen = Math.min(replica.seen + catchUp, history.length - 1);
      const leases = history[replica.seen]!;
      const { start, stop, claims } = nextMoves({ ...replica, leases });
      for (const cluster of start) replica.running.add(cluster);
      for (const cluster of stop) if (replica.running.delete(cluster)) replica.stopping.add(cluster);
      if (claims.join() !== leases.find(({ name }) => name === replica.self)!.claims.join()) {
        replica.seen = write(replica.self, leaseOf(replica.self, claims));
      }
    },
  };
}

it("never runs a cluster twice, with stale views and differing inventories, and ends in an even division", () => {
  const action = fc.record({
    type: fc.constantFrom("step", "step", "step", "step", "step", "step", "stopped", "join", "evict"),
    who: fc.nat(),
    catchUp: fc.nat(3),
    inventory: fc.oneof(fc.constant(clusters), fc.subarray(clusters)),
  });
  const property = fc.property(fc.array(action, { maxLength: 80, size: "max" }), (actions) => {
    const world = createWorld();
    const { replicas } = world;
    function expectOneRunner() {
      const busy = replicas.flatMap(({ running, stopping }) => [...running, ...stopping]);
      expect(new Set(busy).size).toBe(busy.length);
    }

    world.join(clusters);
    for (const { type, who, catchUp, inventory } of actions) {
      const index = who % replicas.length;
      if (type === "step") world.step(index, catchUp);
      if (type === "stopped") replicas[index]!.stopping.clear();
      if (type === "join" && replicas.length < 4) world.join(inventory);
      if (type === "evict" && replicas.length > 1) world.evict(index);
      expectOneRunner();
    }

    for (const replica of replicas) replica.inventory = clusters;
    for (let round = 0; round < 8; round++) {
      for (const [index, replica] of replicas.entries()) {
        replica.stopping.clear();
        world.step(index, Infinity);
        expectOneRunner();
      }
    }
    const sizes = replicas.map(({ running }) => running.size);
    expect(replicas.flatMap(({ running }) => [...running]).sort()).toEqual(clusters);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

it("has a restarted replica stand by, and then take just what it had", () => {
  const inventory = ["c0", "c1", "c2", "c3"];
  const old = leaseOf("z-old", ["c0", "c2"], { identity: "z", createdAt: "2026-01-01T00:00:00Z" });
  const others = [
    leaseOf("m", ["c1", "c3"]),
    leaseOf("a-new", [], { identity: "z", createdAt: "2026-01-02T00:00:00Z" }),
  ];
  expect(nextMoves({ ...idle, self: "a-new", inventory, leases: [old, ...others] }).claims).toEqual([]);
  expect(nextMoves({ ...idle, self: "a-new", inventory, leases: others }).claims).toEqual(["c0", "c2"]);
});

it.each([
  ["expired, until it is evicted", { state: "expired" }],
  ["was deleted before its time", { state: "deleted" }],
  ["was left with clusters that had not stopped", { identity: "" }],
] as const)("respects the claims of a Lease that %s", (_, fields) => {
  const leases = [leaseOf("a", []), leaseOf("b", ["c0"], fields)];
  expect(nextMoves({ ...idle, self: "a", inventory: ["c0", "c1"], leases }).claims).toEqual(["c1"]);
});

it("claims no more than a Lease can hold, and says so of the rest", () => {
  const inventory = Array.from({ length: 1100 }, (_, i) => String(i).padStart(250, "0"));
  const { claims, elsewhere } = nextMoves({ ...idle, self: "a", inventory, leases: [leaseOf("a", [])] });
  expect(claims).toHaveLength(Math.floor(mostClaimBytes / 253));
  expect(elsewhere.size).toBe(inventory.length - claims.length);
  expect(elsewhere.get(inventory.at(-1)!)).toContain("add a replica");
});
