import type { ClusterSummary, FleetCause, State, Status } from "@muster/api/fleet";
import { expect, it } from "vitest";
import { noFilters, type Filters } from "./address.js";
import { overviewOf } from "./overview.js";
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
  return { name, state, labels, message: "", takenAt: "", lastContact: "", isDump: false };
}

function causeOf(cluster: string, name: string, state: State, blocks: string[]) {
  const cause = {
    ref: refOf(cluster, name),
    state,
    reason: "Stuck",
    ...(state === "failing" && { log: { class: "PeerLost", lines: ["Error:  cannot reach guard"] } }),
    count: 2,
    blocks: blocks.map((blocked) => refOf(cluster, blocked)),
  };
  return { cluster, causes: [cause as unknown as FleetCause] };
}

function sample() {
  const cache = new FleetCache();
  cache.apply({
    now: 0,
    aliases: { Model: ["models", "mdl"] },
    clusters: [clusterOf("ap", "unreachable"), clusterOf("eu", "synced", { tier: "Gold" }), clusterOf("us", "synced")],
    statuses: [
      statusOf("eu", "chat", "progressing", { message: "0 of 2 ready", serving: { ready: 0, desired: 2, down: true } }),
      statusOf("eu", "rank", "progressing", {
        message: "Out of quota",
        blocker: {
          ref: refOf("eu", "pod"),
          reason: "",
          message: "its GPUs are held by Model/embed",
          waitsForCapacity: true,
        },
      }),
      statusOf("us", "chat", "ready"),
      statusOf("us", "embed", "ready", { warnings: ["A GPU is gone"] }),
      statusOf("us", "guard", "ready", { drift: true }),
      statusOf("us", "vision", "failing"),
    ],
    causes: [causeOf("us", "crash", "failing", ["vision"]), causeOf("eu", "quota", "progressing", ["chat", "rank"])],
  });
  return cache;
}

const names = (items: readonly { ref: { name: string } }[]) => items.map(({ ref }) => ref.name);
const filtered = (filters: Partial<Filters>) => overviewOf(sample(), { ...noFilters, ...filters });

it("ranks broken causes before slow ones, and rows that are down before all others", () => {
  const { causes, rows, warnings } = filtered({});
  expect(names(causes.map(({ whole }) => whole))).toEqual(["crash", "quota"]);
  expect(names(rows)).toEqual(["chat", "vision", "rank", "embed", "guard"]);
  expect(warnings).toMatchObject([{ text: "A GPU is gone", refs: [{ name: "embed" }] }]);
});

it.each<Partial<Filters>>([{ show: ["progressing"] }, { q: "progressing" }])("keeps the totals under %j", (filters) => {
  const overview = filtered(filters);
  expect(overview).toMatchObject({ matching: 6, inStates: 2, isNarrowed: false });
  expect(overview.rows[0]).toMatchObject({ total: 2, ready: 1, down: 1, shown: { length: 1 } });
});

it.each<[Partial<Filters>, string[]]>([
  [{ q: " QUOTA  eu " }, ["rank"]],
  [{ q: "tier=gold model/chat" }, ["chat"]],
  [{ q: "Not Ready" }, ["chat", "vision", "rank"]],
  [{ q: "unready not down eu" }, ["rank"]],
  [{ q: "failing progressing" }, ["chat", "vision", "rank"]],
  [{ q: "ready drift" }, ["guard"]],
  [{ q: "PeerLost" }, ["vision"]],
  [{ q: "error: cannot reach guard" }, ["vision"]],
  [{ q: "guard" }, ["guard"]],
  [{ q: "warnings" }, ["embed"]],
  [{ q: "0 of 2 ready" }, ["chat"]],
  [{ q: "mdl drift" }, ["guard"]],
  [{ q: "held" }, ["rank"]],
  [{ q: "model/embed" }, ["embed"]],
  [{ q: "md" }, []],
  [{ q: "ml/ran" }, ["rank"]],
  [{ q: "us/ml/mdl/vision" }, ["vision"]],
  [{ q: "eu/vision" }, []],
  [{ q: "vision/ml" }, []],
  [{ show: ["failing", "drift"] }, ["vision", "guard"]],
  [{ cluster: "eu" }, ["chat", "rank"]],
  [{ namespace: "m" }, []],
  [{ kind: "Mode" }, []],
])("filters by %j", (filters, expected) => {
  expect(names(filtered(filters).rows)).toEqual(expected);
});

it("counts for a cause only the workloads that are shown and still not ready", () => {
  expect(filtered({ q: "rank" }).causes).toMatchObject([
    { whole: { blocks: [{ name: "rank" }] }, parts: [{ mayBeAnothers: true }] },
  ]);
  const cache = sample();
  cache.apply({ now: 0, statuses: [statusOf("us", "vision", "ready")], removed: [refOf("eu", "rank")] });
  expect(overviewOf(cache, noFilters).causes).toMatchObject([{ whole: { blocks: [{ name: "chat" }] } }]);
});

it("keeps an unreachable cluster in the results of any search, since it may hold a match", () => {
  expect(filtered({ q: "nothing" }).unseen).toMatchObject([{ name: "ap" }]);
  expect(filtered({ cluster: "us" }).unseen).toEqual([]);
});

it("shows the last page of a list that has shrunk", () => {
  expect(pageOf([1, 2, 3], 9, 2)).toEqual({ items: [3], number: 2, last: 2, offset: 2, total: 3 });
});
