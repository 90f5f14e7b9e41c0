import { createSnapshot } from "@muster/predicates";
import type { Coverage, Kind } from "@muster/predicates";
import { expect, it } from "vitest";
import { blamed, conditions, crashing, judged, now, object, under } from "../../../test/build.js";
import { helmRelease, inventory, kustomization, workload } from "../../../test/releases.js";
import { catalog } from "../../catalog.js";
import { HelmRelease } from "./kinds.js";

const chat = inventory("serving_chat_apps_Deployment", "_model__reader_rbac.authorization.k8s.io_ClusterRole");
const saying = (byType: Record<string, string | object>) => ({ status: { conditions: conditions(byType) } });
const notReady = (reason: string, observedGeneration = 1) =>
  saying({ Ready: { status: "False", reason, observedGeneration } });
const edited = { metadata: { generation: 2 } };
const attempting = { status: { lastAttemptedRevision: "v2" } };
const current = { status: "Unknown", observedGeneration: 2 };

it.each([
  ["applied", [], "ready", "AllMembersReady"],
  ["in a routine run", [saying({ Ready: "Unknown" })], "ready", "AllMembersReady"],
  ["applying a new revision", [attempting, saying({ Ready: "Unknown" })], "progressing", "Applying"],
  ["edited", [edited], "progressing", "SpecNotProcessed"],
  [
    "running health checks",
    [edited, attempting, saying({ Ready: current, Healthy: current })],
    "ready",
    "AllMembersReady",
  ],
  ["whose health checks failed", [edited, attempting, notReady("HealthCheckFailed", 2)], "ready", "AllMembersReady"],
  ["edited since they failed", [edited, notReady("HealthCheckFailed")], "progressing", "SpecNotProcessed"],
  ["that does not build", [attempting, notReady("BuildFailed")], "failing", "BuildFailed"],
  ["edited since it did not build", [edited, notReady("BuildFailed")], "progressing", "SpecNotProcessed"],
  ["behind a dependency", [notReady("DependencyNotReady")], "progressing", "DependencyNotReady"],
  ["stalled", [saying({ Stalled: { status: "True", reason: "AccessDenied" } })], "failing", "AccessDenied"],
  ["suspended", [edited, { spec: { suspend: true } }], "ready", "AllMembersReady"],
  ["new", [{ status: null }, { status: { observedGeneration: -1 } }], "progressing", "SpecNotProcessed"],
  ["suspended from the start", [{ status: null, spec: { suspend: true } }], "progressing", "NotApplied"],
  ["for a kubeconfig", [{ spec: { kubeConfig: { secretRef: { name: "east" } } } }], "unknown", "DestinationNotVisible"],
])("a Kustomization %s", (_about, patches, state, reason) => {
  expect(judged(kustomization(chat, ...patches), ...workload("chat"))).toMatchObject({ state, reason });
});

it.each([
  ["installed", [], "ready", "AllMembersReady"],
  ["upgrading to a new chart", [saying({ Ready: "Unknown" })], "progressing", "Applying"],
  [
    "awaiting its tests",
    [saying({ Ready: { status: "Unknown", reason: "AwaitingTests" } })],
    "ready",
    "AllMembersReady",
  ],
  ["rolled back", [notReady("RollbackSucceeded")], "failing", "RollbackSucceeded"],
  ["never installed", [{ status: { history: null } }], "progressing", "NotApplied"],
])("a HelmRelease %s", (_about, patches, state, reason) => {
  expect(judged(helmRelease(chat, ...patches), ...workload("chat"))).toMatchObject({ state, reason });
});

it("follows a Kustomization through its HelmRelease to the pod, although both say Ready", () => {
  const top = kustomization(inventory("serving_chat_helm.toolkit.fluxcd.io_HelmRelease"));
  const answer = judged(top, helmRelease(chat), ...workload("chat", crashing));
  expect([answer.state, answer.drift, blamed(answer)]).toEqual(["failing", true, ["Pod/chat-1-a"]]);
});

it("reads a colon in a member's name", () => {
  const { release } = judged(kustomization(inventory("serving_a__b_apps_Deployment", "nonsense")));
  expect(release?.members).toMatchObject([{ namespace: "serving", name: "a:b", kind: "Deployment" }]);
});

it("finds the members of a HelmRelease without an inventory by both labels, and leaves out what has a controller", () => {
  const labelled = (namespace: string) => ({
    metadata: { labels: { "helm.toolkit.fluxcd.io/name": "chat", "helm.toolkit.fluxcd.io/namespace": namespace } },
  });
  const { release, ready } = judged(
    helmRelease(),
    ...workload("chat", undefined, labelled("serving")),
    ...workload("namesake", crashing, labelled("staging")),
    ...workload("copied", crashing, labelled("serving"), under(object("example.com/v1", "Model", "m"))),
  );
  expect([ready, release?.members.map(({ name }) => name)]).toEqual([true, ["chat"]]);
});

it("does not take a search for labels that could not look for one that found nothing", () => {
  const release = helmRelease();
  expect(judged(release)).toMatchObject({ state: "unknown", reason: "NotInDump" });
  const coverage = ({ kind }: Kind): Coverage =>
    kind === "RayService" ? { state: "omitted", forbidden: "no role" } : { state: "synced" };
  const { result } = createSnapshot([release], { now, coverage }).evaluate(catalog.ruleFor(HelmRelease), release);
  expect(result).toMatchObject({ state: "unknown", reason: "Forbidden" });
});
