import { expect, it } from "vitest";
import { crashing, loading, merge, now, object, pod, under } from "../../../test/build.js";
import { atZero, edited, gist, gpuContainers, knativeScene, no, says } from "../../../test/kserve.js";
import type { Edits } from "../../../test/kserve.js";
import { evaluate } from "../../index.js";
import { serviceManifests } from "./manifest.js";

const scene = knativeScene();
const idle = { deployment: atZero, set: null, pod: null };
const timedOut = says({ Ready: no("ProgressDeadlineExceeded", "Initial scale was never achieved") });
const failed = says({ Ready: no("RevisionFailed") });
const earlier = merge(scene.revision, timedOut, { metadata: { name: "earlier", uid: "earlier" } });
const noRevision = { status: { ...failed.status, latestCreatedRevisionName: null } };

it.each<[string, Edits, string]>([
  ["all is well", {}, "ready Available"],
  ["it is idle", idle, "ready ScaledToZero"],
  ["it wakes", { pod: loading }, "progressing RevisionsNotReady (drift) <- Pod/chat-predictor-1-deployment-1-a"],
  ["it fails to wake", { pod: crashing }, "failing RevisionsNotReady (drift) <- Pod/chat-predictor-1-deployment-1-a"],
  [
    "its Revision failed and was scaled to zero",
    { ...idle, revision: timedOut, service: failed },
    "failing RevisionsNotReady <- Revision/chat-predictor-1",
  ],
  ["a retired Revision failed", { earlier }, "ready Available"],
  [
    "a Revision that failed takes traffic",
    { earlier, service: { status: { traffic: [{ revisionName: "earlier", percent: 10 }] } } },
    "failing RevisionsNotReady (drift) <- Revision/earlier",
  ],
  [
    "no Revision could be made",
    { revision: null, deployment: null, configuration: noRevision, service: noRevision, route: failed },
    "failing ConfigurationNotReady <- Configuration/chat-predictor",
  ],
  [
    "its Route is under way",
    { route: says({ Ready: "Unknown" }), service: says({ Ready: "Unknown" }) },
    "progressing RouteNotReady <- Route/chat-predictor",
  ],
  [
    "its spec is new",
    { service: { metadata: { generation: 2 }, status: { observedGeneration: 1 } } },
    "progressing SpecNotProcessed (drift) <- Service/chat-predictor",
  ],
])("a Knative Service, when %s", (_what, edits, expected) => {
  expect(gist(edited(scene, edits), "ksvc")).toBe(expected);
});

it("repeats the warnings of its Revision's Deployment", () => {
  const revision = (number: string) => ({ metadata: { annotations: { "deployment.kubernetes.io/revision": number } } });
  const oldSet = merge(scene.set, revision("1"), { metadata: { name: "old", uid: "old" } });
  const oldPod = merge(pod("old-a", under(oldSet), crashing), { metadata: { namespace: oldSet.metadata.namespace } });
  const deployment = merge(revision("2"), { status: { replicas: 2, updatedReplicas: 1 } });
  const objects = edited(scene, { deployment, set: revision("2"), pod: loading, oldSet, oldPod });
  expect(evaluate(objects, now, { kind: "ksvc" })).toMatchObject([
    { state: "progressing", warnings: [expect.stringContaining("ReplicaSet/old, fails: CrashLoopBackOff")] },
  ]);
});

it("is a row only if nothing owns it and it asks for GPUs, and then also while idle", () => {
  const alone = { ...idle, top: null, service: { metadata: { ownerReferences: null } } };
  const rows = (edits: Edits) => evaluate(edited(scene, edits), now).map(({ ref }) => ref.kind);
  expect([{}, alone, { ...alone, service: { ...alone.service, spec: null } }].map(rows)).toEqual([
    ["InferenceService"],
    ["Service"],
    [],
  ]);
});

it("asks for the pods of its least scale, beside those of the old Revision", async () => {
  const template = {
    metadata: { annotations: { "autoscaling.knative.dev/minScale": "3" } },
    spec: { containers: gpuContainers },
  };
  const demand = await serviceManifests.demand(
    object("serving.knative.dev/v1", "Service", "a", { spec: { template } }),
    () => Promise.resolve({ state: "absent" }),
  );
  expect(demand.components).toMatchObject([
    { replicas: 3, podSets: [{ template }], rollout: { maxSurge: 3, maxUnavailable: 0 } },
  ]);
});
