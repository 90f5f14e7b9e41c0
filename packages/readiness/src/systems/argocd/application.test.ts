import { expect, it } from "vitest";
import { blamed, crashing, judged, loading, now, object } from "../../../test/build.js";
import { application, appResource, deployedTo, resource, workload } from "../../../test/releases.js";
import { evaluate } from "../../index.js";

const chat = [resource("chat")];
const outOfSync = { status: { sync: { status: "OutOfSync" } } };
const hydratedTo = (targetBranch: string) => ({
  spec: { source: null, sourceHydrator: { syncSource: { targetBranch } } },
});
const erring = (type: string) => ({ status: { conditions: [{ type, message: "no such path" }] } });

it.each([
  ["synced", {}, "ready", "AllMembersReady"],
  ["named in-cluster", deployedTo("in-cluster"), "ready", "AllMembersReady"],
  ["with a failed hook", { status: { operationState: { phase: "Failed" } } }, "ready", "AllMembersReady"],
  ["out of sync", outOfSync, "progressing", "OutOfSync"],
  ["new", { status: null }, "progressing", "NotApplied"],
  [
    "just pointed at another revision",
    { spec: { source: { targetRevision: "v2" } } },
    "progressing",
    "SpecNotProcessed",
  ],
  ["with a hydrator", hydratedTo("main"), "ready", "AllMembersReady"],
  ["whose hydrator has a new branch", hydratedTo("next"), "progressing", "SpecNotProcessed"],
  [
    "asked to refresh",
    { metadata: { annotations: { "argocd.argoproj.io/refresh": "hard" } } },
    "progressing",
    "Refreshing",
  ],
  ["that cannot be compared", erring("ComparisonError"), "failing", "ComparisonError"],
  ["with a bad spec", erring("InvalidSpecError"), "failing", "InvalidSpecError"],
  ["for another cluster, where a namesake here means nothing", deployedTo("east"), "unknown", "DestinationNotVisible"],
])("an Application %s", (_about, patch, state, reason) => {
  expect(judged(application("app", chat, patch), ...workload("chat"))).toMatchObject({ state, reason });
});

it("blames a member's cause before being out of sync, and its own error before both", () => {
  const broken = workload("chat", crashing);
  expect(blamed(judged(application("app", chat, outOfSync), ...broken))).toEqual(["Pod/chat-1-a"]);
  const failed = judged(application("app", chat, erring("ComparisonError")), ...broken);
  expect(blamed(failed)).toEqual(["Application/app"]);
  expect(failed.warnings).toEqual([expect.stringMatching(/^Deployment\/chat is failing: Pod\/chat-1-a: CrashLoop/)]);
});

it("takes the worst member's state, sums what serves, and sees that Healthy is wrong", () => {
  const app = application(
    "app",
    ["a", "b", "c"].map((name) => resource(name)),
  );
  expect(judged(app, ...workload("a"), ...workload("b", loading), ...workload("c", crashing))).toMatchObject({
    state: "failing",
    message: "1 of 3 members ready",
    drift: true,
    serving: { ready: 1, desired: 3, down: true },
    blocker: { ref: { name: "c-1-a" } },
  });
});

it("waits for an absent member, and cannot tell if its kind was left out", () => {
  const app = application("app", chat);
  expect(judged(app, ...workload("other"))).toMatchObject({ state: "progressing", blocker: { reason: "NotFound" } });
  expect(judged(app)).toMatchObject({ state: "unknown", reason: "NotInDump" });
});

it("passes over hooks, what is to be pruned, kinds without a readiness, and itself", () => {
  const others = [
    resource("gate", { hook: true }),
    resource("old", { requiresPruning: true }),
    resource("token", { group: "", kind: "Secret" }),
    resource("chat", { group: "monitoring.coreos.com", kind: "ServiceMonitor" }),
    appResource("app"),
  ];
  expect(judged(application("app", [...chat, ...others]), ...workload("chat"))).toMatchObject({
    message: "1 of 1 member ready; synced to v1",
    warnings: [],
  });
});

it("only warns of a suspended member, and of a Service that cannot be judged", () => {
  const job = object("batch/v1", "Job", "eval", { spec: { suspend: true } });
  const service = (spec: object) => object("v1", "Service", "api", { spec });
  const api = resource("api", { group: "", kind: "Service" });
  const app = application("app", [...chat, resource("eval", { group: "batch", kind: "Job" }), api]);
  expect(judged(app, job, service({}), ...workload("chat"))).toMatchObject({
    ready: true,
    serving: { ready: 1, desired: 1 },
    warnings: [expect.stringContaining("Job/eval is suspended"), expect.stringContaining("Service/api is unknown")],
  });
  const mistyped = service({ selector: { app: "caht" } });
  expect(blamed(judged(application("app", [...chat, api]), mistyped, ...workload("chat")))).toEqual(["Service/api"]);
});

it("judges an Application of Applications, and leaves it to the fleet if one of them is for another cluster", () => {
  const root = application("root", [appResource("app")]);
  expect(blamed(judged(root, application("app", chat), ...workload("chat", crashing)))).toEqual(["Pod/chat-1-a"]);
  expect(judged(root, application("app", chat, deployedTo("east")))).toMatchObject({
    state: "unknown",
    release: { judgedByFleet: true },
  });
});

it("is not top-level", () => {
  const listed = evaluate([application("app", chat), ...workload("chat")], now);
  expect(listed.map(({ ref }) => ref.kind)).toEqual(["Deployment"]);
});
