import { silent } from "@muster/engine";
import { ClusterRegistry, MemberCluster } from "@muster/fleet";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { Alerter } from "./alerter.js";
import type { PostedAlert } from "./alertmanager.js";

const posted = vi.hoisted(() => [] as PostedAlert[]);
vi.mock("./alertmanager.js", () => ({
  alertmanagerAt: (name: string) => ({
    name,
    list: () => Promise.resolve([]),
    post: (alerts: PostedAlert[]) => Promise.resolve(posted.push(...alerts)),
  }),
}));
// Vitest's clock does not reach these.
vi.mock("node:timers/promises", () => ({ setTimeout: (ms: number) => new Promise((done) => setTimeout(done, ms)) }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const ref = { cluster: "east", apiVersion: "apps/v1", kind: "Deployment", namespace: "a", name: "chat" };
const cause = {
  ...{ namespace: "a", cause: "Deployment/chat", reason: "Broken", standing: "broken", message: "", remedy: "" },
  ...{ objects: [ref], count: 1, blocks: [{ id: "a/Deployment/chat", ref }] },
};

/** Whether each alert that is sent in the next two minutes fires. */
async function sent() {
  await vi.advanceTimersByTimeAsync(5000);
  posted.length = 0;
  await vi.advanceTimersByTimeAsync(120_000);
  return [...new Set(posted.map(({ endsAt }) => Date.parse(endsAt) > Date.now()))];
}

function start(state: "ready" | "failing") {
  const member = new MemberCluster("east");
  const report = { causes: [cause], underWay: {} };
  const ask = vi.fn((question: string) => Promise.resolve<unknown>(question === "alerts" ? report : []));
  member.attach({ ask, watch: () => undefined } as never);
  const status = { ref, state, ready: state === "ready", reason: "", since: "", warnings: [] };
  member.topLevel.apply({ rows: [{ status }], removed: [], sync: { state: "synced", kinds: [] } } as never);
  const registry = new ClusterRegistry([member]);
  const running = new Set(["east"]);
  const alerter = new Alerter(registry, (name) => running.has(name), { alertmanagers: ["am"] }, silent);
  onTestFinished(() => alerter.stop());
  return { member, registry, running, ask };
}

it("asks nothing of a cluster in which all is ready", async () => {
  const { ask } = start("ready");
  expect(await sent()).toEqual([]);
  expect(ask).not.toHaveBeenCalled();
});

it("goes on sending while a worker hangs, and after it has died", async () => {
  const { ask, member } = start("failing");
  await sent();
  const hanging: (() => void)[] = [];
  ask.mockImplementation(() => new Promise((_, reject) => hanging.push(reject)));
  expect(await sent()).toEqual([true]);
  expect(hanging).toHaveLength(1);
  member.detach("died");
  hanging[0]!();
  expect(await sent()).toEqual([true]);
});

it("falls silent on a cluster that has moved to another replica", async () => {
  const { running } = start("failing");
  expect(await sent()).toEqual([true]);
  running.clear();
  expect(await sent()).toEqual([]);
});

it("resolves the alerts of a cluster that has left the fleet", async () => {
  const { registry, member } = start("failing");
  await sent();
  registry.remove(member);
  expect(await sent()).toEqual([false]);
});
