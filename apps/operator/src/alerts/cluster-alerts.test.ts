import { workloadId } from "@muster/readiness/rules";
import type { BlockedWorkload, ReportedCause } from "@muster/readiness/rules";
import { expect, it } from "vitest";
import { isOurs } from "./alert.js";
import { ClusterAlerts } from "./cluster-alerts.js";
import { timingsOf } from "./settings.js";
import { hiddenIn } from "./sight.js";

function workload(name: string, ready: number, labels?: Record<string, string>): BlockedWorkload {
  const ref = { apiVersion: "apps/v1", kind: "Deployment", namespace: "serving", name };
  return { id: workloadId(ref), ref, labels, serving: { ready, desired: 4, down: ready === 0 } };
}

const chat = "serving/Deployment/chat";

const crash = (more: Partial<ReportedCause> = {}): ReportedCause => ({
  ...{ namespace: "serving", cause: "Deployment/chat", reason: "CrashLoopBackOff", standing: "broken" },
  objects: [{ apiVersion: "v1", kind: "Pod", namespace: "serving", name: "chat-1" }],
  ...{ count: 1, message: "exit 1", remedy: "read its log", phase: "starting", blocks: [workload("chat", 3)] },
  ...more,
});

interface Scene {
  readonly pulling?: string[];
  readonly starting?: string[];
  readonly hidden?: string[];
}

function start() {
  const alerts = new ClusterAlerts("east", { ...timingsOf({}), pageUrl: "https://bob:pw@muster.example/" });
  let now = 0;
  /** Shows it these causes, or no cluster at all, every 5 s. Gives the severities of what then fires. */
  function show(seconds: number, causes: ReportedCause[] | undefined, { pulling, starting, hidden = [] }: Scene = {}) {
    const report = causes && { causes, underWay: { pulling: new Set(pulling), starting: new Set(starting) } };
    for (const end = now + seconds * 1000; now < end; now += 5000)
      alerts.update({ report, hides: (id) => hidden.includes(id) }, now);
    return alerts.firing.map(({ labels }) => labels.severity);
  }
  return { alerts, show };
}

it("waits out blips, however many, both ways", () => {
  const { show } = start();
  for (let round = 0; round < 5; round++) expect([show(25, [crash()]), show(5, [])]).toEqual([[], []]);
  expect(show(35, [crash()])).toEqual(["warning"]);
  expect([show(20, []), show(5, [crash()])]).toEqual([["warning"], ["warning"]]);
  expect(show(35, [])).toEqual([]);
});

it("says what it blocks, how much serves, the class, the remedy and where to look", async () => {
  const { alerts, show } = start();
  show(35, [crash()]);
  await alerts.diagnose(() => Promise.resolve([{ class: "GpuOutOfMemory", remedy: "Add GPUs" }]), 8, 0);
  show(5, [crash()]);
  const link = "https://muster.example/?open=east/serving/Deployment.v1.apps/chat";
  expect(alerts.firing).toEqual([
    {
      labels: {
        ...{ alertname: "MusterRootCause", cluster: "east", namespace: "serving" },
        ...{ cause: "Deployment/chat", reason: "CrashLoopBackOff", severity: "warning" },
      },
      annotations: {
        summary: "Deployment/chat serves 3 of 4 in east: CrashLoopBackOff (GpuOutOfMemory), Deployment/chat",
        description: `Pod/chat-1: exit 1\nClass: GpuOutOfMemory\nBlocks:\n- ${chat}: serving 3 of 4\nNext: Add GPUs`,
        ...{ blocks: chat, serving: "3 of 4", class: "GpuOutOfMemory", remedy: "Add GPUs", phase: "starting", link },
      },
      generatorURL: link,
      startsAt: "1970-01-01T00:00:00.000Z",
    },
  ]);
});

it("lasts while new pods load, and no longer than a start may take", () => {
  const { show } = start();
  show(35, [crash()]);
  expect(show(600, [], { starting: [chat] })).toEqual(["warning"]);
  show(5, [crash()]);
  expect(show(600, [], { pulling: [chat] })).toEqual(["warning"]);
  expect(show(400, [], { starting: [chat] })).toEqual([]);
});

it("fires for a pod that is replaced at each crash", () => {
  const { show } = start();
  expect([show(5, [crash()]), show(300, [], { starting: [chat] })]).toEqual([[], []]);
  expect(show(5, [crash()])).toEqual(["warning"]);
});

it.each([
  ["an image that has been pulled", "pulling"],
  ["a node that is back", undefined],
] as const)("resolves for %s while the model still loads", (_, phase) => {
  const { show } = start();
  show(35, [crash({ phase })]);
  expect(show(35, [], { starting: [chat] })).toEqual([]);
});

it("changes its severity only when that has lasted", () => {
  const { show } = start();
  const down = [crash({ blocks: [workload("chat", 0)] })];
  show(35, [crash()]);
  expect([show(25, down), show(5, [crash()]), show(25, down)].flat()).toEqual(["warning", "warning", "warning"]);
  expect([show(10, down), show(25, [crash()]), show(10, [crash()])].flat()).toEqual([
    "critical",
    "critical",
    "warning",
  ]);
});

it("gives a start more time than a pod that is stuck", () => {
  const { show } = start();
  const blocks = [workload("chat", 0)];
  const causes = [crash({ standing: "starting", blocks }), crash({ standing: "stuck", cause: "other", blocks })];
  expect([show(35, causes), show(800, causes), show(100, causes)].map(({ length }) => length)).toEqual([1, 1, 2]);
});

it("does not fire because a start passes through the scheduler", () => {
  const { show } = start();
  const as = (standing: "stuck" | "starting") => [crash({ standing, blocks: [workload("chat", 0)] })];
  expect([show(300, as("starting")), show(10, as("stuck")), show(5, as("starting"))].flat()).toEqual([]);
  expect(show(35, as("stuck"))).toEqual(["critical"]);
});

it("neither resolves nor calms down for what it cannot see", () => {
  const { alerts, show } = start();
  show(35, [crash({ blocks: [workload("chat", 0), workload("embed", 3)] })]);
  expect(show(600, [crash({ blocks: [workload("embed", 3)] })], { hidden: [chat] })).toEqual(["critical"]);
  expect([show(7200, undefined), show(7200, [], { hidden: [chat] })].flat()).toEqual(["critical", "critical"]);
  expect(alerts.firing[0]!.annotations.note).toContain("cannot see");
  expect(show(35, [])).toEqual([]);
});

it("reaches each team with its own workloads and severity", () => {
  const { alerts, show } = start();
  const blocks = [
    workload("chat", 0, { "example.com/team": "a", severity: "mine" }),
    workload("embed", 3, { "example.com/team": "b" }),
    workload("rank", 2, { "example.com/team": "b" }),
  ];
  show(35, [crash({ cause: "Node", namespace: "", blocks })]);
  expect(alerts.firing).toMatchObject([
    { labels: { example_com_team: "a", label_severity: "mine", severity: "critical" }, annotations: { blocks: chat } },
    { labels: { example_com_team: "b", severity: "warning" }, annotations: { serving: "5 of 8" } },
  ]);
  expect(alerts.firing[0]!.labels).not.toHaveProperty("namespace");
});

it("stays small for 5,000 workloads, and keeps a cluster's words as text", () => {
  const { alerts, show } = start();
  const blocks = Array.from({ length: 5000 }, (_, at) => workload(`m${at}`, 0));
  show(35, [crash({ blocks, message: `<!channel>\nNext: \u001b[2J${"x".repeat(9000)}` })]);
  expect(JSON.stringify(alerts.firing).length).toBeLessThan(5000);
  expect(alerts.firing[0]!.annotations.description).toContain(String.raw`‹!channel›\nNext: \u001b[2J`);
});

it.each(["<!channel|<x>>", "<!channel|"])("lets no chat markup begin, with %s in a message or a name", (text) => {
  const { alerts, show } = start();
  show(35, [crash({ cause: `Secret/${text}`, message: text, remedy: `Create ${text} >` })]);
  expect(alerts.firing).toMatchObject([{ labels: { cause: expect.stringContaining("Secret/‹!channel") } }]);
  expect(JSON.stringify(alerts.firing)).not.toContain("<");
});

it("carries on with an earlier process's alert as if it were its own", () => {
  const earlier = start();
  earlier.show(35, [crash()]);
  const [alert] = earlier.alerts.firing;
  const { alerts, show } = start();
  alerts.adopt(alert!, 0);

  expect([show(3600, undefined), show(600, [], { starting: [chat] })].flat()).toEqual(["warning", "warning"]);
  show(5, [crash()]);
  expect(alerts.firing).toEqual([alert]);
  expect(alerts.adopt({ ...alert!, labels: { ...alert!.labels, severity: "critical" } }, 0)).toBe(false);
  expect(show(35, [])).toEqual([]);
});

it.each([
  [{ team: "a", fleet: "prod" }, { fleet: "prod", team: "platform" }, true],
  [{ fleet: "test" }, { fleet: "prod" }, false],
  [{}, { fleet: "prod" }, false],
  [{ fleet: "prod" }, {}, false],
])("an alert with %o is that of the installation with %o: %s", (labels, externalLabels, expected) => {
  const alert = { labels: { cluster: "east", ...labels }, annotations: {}, startsAt: "" };
  expect(isOurs(alert, { externalLabels, statusLabels: ["team"] })).toBe(expected);
});

it.each([
  ["ready", "synced", "unreachable", false],
  ["failing", "synced", "forbidden", false],
  ["failing", "synced", "unreachable", true],
  ["unknown", "synced", "synced", true],
  [undefined, "synced", "unreachable", false],
  [undefined, "unreachable", "synced", true],
])("a workload that is %s, with Deployments %s and Nodes %s, is hidden: %s", (state, own, nodes, expected) => {
  const rows = new Map(state ? [["", { status: { ref: workload("chat", 0).ref, state } }]] : []);
  const kinds = [
    { kind: "Deployment", state: own },
    { kind: "Node", state: nodes },
  ];
  expect(hiddenIn({ rows, sync: { state: "degraded", kinds } } as never)(chat)).toBe(expected);
});
