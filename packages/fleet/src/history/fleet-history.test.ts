import type { Batch, Row } from "@muster/engine";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { row } from "../../test/rows.js";
import { createFleet } from "../calls/fleet.js";
import type { Link } from "../members/link.js";
import { MemberCluster } from "../members/member-cluster.js";
import { ClusterRegistry } from "../members/registry.js";
import { remembered } from "./cluster-history.js";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

const chat = { kind: "deploy", name: "chat" };
const { ref } = row("ready").status;

function syncOf(pods: "synced" | "unreachable"): Batch["sync"] {
  const kind = { message: "", objects: 0, plural: "" };
  const kinds = [
    { ...kind, group: "apps", kind: "Deployment", state: "synced" as const },
    { ...kind, group: "", kind: "Pod", state: pods },
  ];
  return { name: "eu", state: pods === "synced" ? pods : "degraded", message: "", takenAt: "", kinds };
}

function start(...rows: Row[]) {
  const member = new MemberCluster("eu");
  const { topLevel } = member;
  member.attach({
    ask: () => Promise.resolve([]),
    watch: (_scope, onBatch) => onBatch({ rows: [...topLevel.rows.values()], removed: [], sync: topLevel.sync }),
  } as Partial<Link> as Link);
  topLevel.apply({ rows, removed: [], sync: syncOf("synced") });
  const fleet = createFleet(new ClusterRegistry([member]), 0);
  const logged: string[] = [];
  member.history.onTransition = ({ status, event }) => logged.push(event ?? status.state);
  return {
    fleet,
    logged,
    at: (seconds: number, batch: Partial<Batch> = {}) => {
      vi.advanceTimersByTime(seconds * 1000 - Date.now());
      topLevel.apply({ rows: [], removed: [], ...batch });
    },
    story: async () =>
      (await fleet.getHistory(chat)).transitions.map(
        ({ at, status, event }) => `${Date.parse(at) / 1000} ${event ?? status.state}`,
      ),
  };
}

it("remembers that an object was deleted, and that it was made again", async () => {
  const { fleet, at, story, logged } = start(row("ready"));
  at(60, { removed: [ref], deleted: [ref] });
  expect(await fleet.getHistory(chat)).toMatchObject({ deletedAt: "1970-01-01T00:01:00.000Z", ready: false });
  await expect(fleet.getStatus(chat)).rejects.toMatchObject({
    code: "not-found",
    message: 'no Deployment "chat": it was deleted at 1970-01-01T00:01:00Z',
  });
  at(90, { rows: [row("progressing", "pulling", { uid: "2" })] });
  expect(await story()).toEqual(["0 ready", "60 deleted", "90 recreated"]);
  expect((await fleet.getHistory(chat)).deletedAt).toBeUndefined();
  expect(logged).toEqual(["deleted", "recreated"]);
});

it("does not call an object deleted that has only stopped being top-level", async () => {
  const { fleet, at } = start(row("ready"));
  at(60, { removed: [ref] });
  expect((await fleet.listTransitions({})).items).toEqual([]);
  at(70, { deleted: [ref] });
  expect((await fleet.listTransitions({})).items).toMatchObject([{ event: "deleted", previousState: "ready" }]);
});

it("forgets the deleted after a day, and the oldest of too many", async () => {
  const rows = Array.from({ length: remembered.objects + 1 }, (_, n) => row("ready", undefined, { name: `m${n}` }));
  const { fleet, at } = start(...rows);
  const refs = rows.map(({ status }) => status.ref);
  at(10, { removed: refs, deleted: refs });
  await expect(fleet.getHistory({ ...chat, name: "m0" })).rejects.toMatchObject({ code: "not-found" });
  expect((await fleet.listTransitions({})).items).toHaveLength(remembered.objects);
  vi.advanceTimersByTime(remembered.ms);
  expect((await fleet.listTransitions({})).items).toEqual([]);
});

it("records no failure that lasts only while the kinds go and come back", async () => {
  const { at, story, logged } = start(row("ready"));
  at(8, { rows: [row("failing", "starting")], sync: syncOf("unreachable") });
  at(10, { rows: [row("unknown")] });
  at(100, { rows: [row("failing", "starting")] });
  at(108, { sync: syncOf("synced") });
  at(109, { rows: [row("ready")] });
  at(200);
  expect(await story()).toEqual(["0 ready", "10 unknown", "109 ready"]);
  expect(logged).toEqual(["unknown", "ready"]);
});

it.each(["synced", "unreachable"] as const)("dates a failure that stays from the reconnect: pods %s", async (pods) => {
  const { at, story } = start(row("ready"));
  at(10, { rows: [row("unknown")], sync: syncOf("unreachable") });
  at(100, { rows: [row("failing", "starting")], sync: syncOf(pods) });
  at(pods === "synced" ? 104 : 161);
  expect(await story()).toEqual(["0 ready", "10 unknown", "100 failing"]);
});

it("lists the changes of all objects in order, without the state in which they were found", async () => {
  const embed = { name: "embed" };
  const { fleet, at } = start(row("ready"));
  at(100, { rows: [{ ...row("progressing", "pulling", embed), labels: { team: "search" } }] });
  at(200, { rows: [row("failing", "starting")] });
  at(300, { rows: [{ ...row("ready", undefined, embed), labels: { team: "search" } }] });
  const list = async (filter: object) =>
    (await fleet.listTransitions(filter)).items.map(({ status }) => `${status.ref.name} ${status.state}`);
  expect(await list({})).toEqual(["embed progressing", "chat failing", "embed ready"]);
  expect(await list({ sinceSeconds: 150, kind: "deploy" })).toEqual(["chat failing", "embed ready"]);
  expect(await list({ labelSelector: "team=search", notReady: true })).toEqual(["embed progressing"]);
  expect([await list({ kind: "sts" }), await list({ namespace: "other" })]).toEqual([[], []]);
  expect((await fleet.listTransitions({ sinceSeconds: 150 })).starts).toEqual([]);
  expect((await fleet.listTransitions({ sinceSeconds: 3600 })).starts).toEqual([
    { cluster: "eu", at: "1970-01-01T00:00:00.000Z" },
  ]);
});
