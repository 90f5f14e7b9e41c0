import type { ClusterSummary, FleetCause, State, Status } from "@muster/api/fleet";
import { expect, it } from "vitest";
import { noFilters, type Filters } from "./address.js";
import { columnsOf, overviewOf } from "./overview.js";
import { pageOf } from "./paging.js";
import { FleetCache } from "./cache.js";

const refOf = (cluster: string, name: string) => ({
  cluster,
  apiVersion: "a/v1",
  kind: "Model",
  namespace: "ml",
  name,
});

function statusOf(cluster: string, name: string, state: State, fields: Partial<Status> = {}): Status {
  const usual = { reason: "", message: "", drift: false, generation: 1, since: "", warnings: [] };
  return { ...usual, ref: refOf(cluster, name), state, ready: state === "ready", ...fields };
}

function clusterOf(name: string, state: ClusterSummary["state"], labels = {}): ClusterSummary {
  return { name, state, labels, message: "", takenAt: "", lastContact: "" };
}

function causeOf(cluster: string, name: string, state: State, blocks: string[]) {
  const cause = { ref: refOf(cluster, name), state, blocks: blocks.map((blocked) => refOf(cluster, blocked)) };
  return { cluster, causes: [cause as unknown as FleetCause] };
}

function sample() {
  const cache = new FleetCache();
  cache.apply({
    now: 0,
    clusters: [clusterOf("ap", "unreachable"), clusterOf("eu", "synced", { tier: "Gold" }), clusterOf("us", "synced")],
    statuses: [
      statusOf("eu", "chat", "progressing"),
      statusOf("eu", "rank", "progressing", { message: "Out of quota" }),
      statusOf("us", "chat", "ready"),
      statusOf("us", "embed", "ready"),
      statusOf("us", "guard", "ready", { drift: true }),
      statusOf("us", "vision", "failing"),
    ],
    causes: [causeOf("us", "crash", "failing", ["vision"]), causeOf("eu", "quota", "progressing", ["chat", "rank"])],
  });
  return cache;
}

const names = (items: readonly { ref: { name: string } }[]) => items.map(({ ref }) => ref.name);
const filtered = (filters: Partial<Filters>) => overviewOf(sample(), { ...noFilters, ...filters });

it("ranks causes by how much they block, and rows and columns by how bad they are", () => {
  const { causes, rows, unseen } = filtered({});
  expect(names(causes)).toEqual(["quota", "crash"]);
  expect(names(rows)).toEqual(["vision", "chat", "rank", "guard", "embed"]);
  expect(columnsOf(rows, unseen)).toEqual(["us", "eu", "ap"]);
});

it.each<[Partial<Filters>, string[]]>([
  [{ q: " QUOTA  eu " }, ["rank"]],
  [{ q: "tier=gold model/chat" }, ["chat"]],
  [{ show: ["failing", "drift"] }, ["vision", "guard"]],
  [{ cluster: "eu" }, ["chat", "rank"]],
  [{ namespace: "m" }, []],
  [{ kind: "Mode" }, []],
])("filters by %j", (filters, expected) => {
  expect(names(filtered(filters).rows)).toEqual(expected);
});

it("counts for a cause only the workloads that are shown and still not ready", () => {
  expect(filtered({ q: "rank" }).causes).toMatchObject([{ blocks: [{ name: "rank" }] }]);
  const cache = sample();
  cache.apply({ now: 0, statuses: [statusOf("us", "vision", "ready")], removed: [refOf("eu", "rank")] });
  expect(overviewOf(cache, noFilters).causes).toMatchObject([{ blocks: [{ name: "chat" }] }]);
});

it("keeps an unreachable cluster in the results of any search, since it may hold a match", () => {
  expect(filtered({ q: "nothing" }).unseen).toMatchObject([{ name: "ap" }]);
  expect(filtered({ cluster: "us" }).unseen).toEqual([]);
});

it("shows the last page of a list that has shrunk", () => {
  expect(pageOf([1, 2, 3], 9, 2)).toEqual({ items: [3], number: 2, last: 2, offset: 2, total: 3 });
});
