import type { Coverage, KubeObject } from "@muster/predicates";
import { describe, expect, it } from "vitest";
import { merge, object, under } from "../../../readiness/test/build.js";
import {
  framework,
  K,
  kueueConfig,
  labelled,
  leaders,
  newPod,
  planWithLiveReads,
  scaled,
  set,
  template,
  templates,
  withLeader,
  workloadsOf,
} from "../../test/lws.js";
import { actions, planFor } from "../../test/simulate.js";
import type { World } from "../../test/simulate.js";
import { lwsWorkloads } from "./index.js";

const covered = (name: string, coverage: Coverage): World => ({
  coverage: ({ kind }) => (kind === name ? coverage : undefined),
});
const settings = (lwsWorkloads: object): World => ({ settings: { lwsWorkloads } });
const short = settings({ shortWorkloadNames: true });
const labels = settings({ identifiers: "labels" });

const frameworks = (...names: string[]) => kueueConfig({ integrations: { frameworks: names } });
const gates = (featureGates: object) => kueueConfig({ featureGates });
const deployment = (name: string, labels: object = {}) =>
  object("apps/v1", "Deployment", name, { metadata: { namespace: "elsewhere", labels } });
const chartLabels = { "app.kubernetes.io/name": "kueue", "control-plane": "controller-manager" };

const unstamped = (place: string, key: string) => ({ metadata: { [place]: { [K + key]: null } } });
const workers = (patch: object) => set(templates({ workerTemplate: patch }));
const longName = { metadata: { name: "deepseek-r1-distill-llama-70b-prefill-us-east-1" } };
const long = set(longName, scaled(2));
const namedIn = (place: string, group = 0) =>
  newPod(group, labelled("managed", "true"), { metadata: { [place]: { [`${K}pod-group-name`]: "some" } } });

describe("refuses to write", () => {
  it.each<[string, string, KubeObject[], World?]>([
    ["KueueIntegrationOn", framework, [set(), frameworks("pod", framework)]],
    ["PodIntegrationOff", "lacks pod", [set(), frameworks("batch/job")]],
    [
      "KueueConfigForbidden",
      "kueue-system/kueue-manager-config",
      [set()],
      covered("ConfigMap", { state: "forbidden", message: "" }),
    ],
    ["KueueConfigNotFound", "elsewhere/kueue-controller-manager", [set(), deployment("kueue-controller-manager")]],
    ["KueueConfigNotFound", "elsewhere/queues", [set(), deployment("queues", chartLabels)]],
    ["KueueConfigInvalid", "cannot understand", [set(), kueueConfig("integrations: [")]],
    ["KueueConfigInvalid", "the file", [set(), kueueConfig("")]],
    ["KueueConfigInvalid", "integrations.frameworks", [set(), kueueConfig({ integrations: { frameworks: "pod" } })]],
    ["KueueConfigInvalid", "has no controller_manager_config.yaml", [set(), merge(kueueConfig(), { data: null })]],
    ["KueueNotInstalled", "v1beta2", [set()], covered("Workload", { state: "unserved" })],
    ["KueueNotInstalled", "v1beta2", [set()], covered("Workload", { state: "synced", version: "v1beta1" })],
    ["TemplatesNotStamped", `lacks label ${K}queue-name=gpus`, [workers(unstamped("labels", "queue-name"))]],
    [
      "TemplatesNotStamped",
      `pod-suspending-parent=${framework}`,
      [workers(unstamped("annotations", "pod-suspending-parent"))],
    ],
    ["TemplatesNotStamped", "pod-group-serving=true", [workers(unstamped("annotations", "pod-group-serving"))]],
    ["TemplatesNotStamped", "pod-index-offset=1", [set(templates({ leaderTemplate: template }))]],
    [
      "TemplatesNotStamped",
      "leaderTemplate lacks",
      [set(withLeader, templates({ leaderTemplate: { metadata: null } }))],
    ],
    ["NamingDiffers", "shortWorkloadNames is true", [long, ...workloadsOf(long)], short],
    ["NamingDiffers", "shortWorkloadNames is false", [long, ...workloadsOf(long, [], short)]],
    ["NamingDiffers", "shortWorkloadNames is false", [merge(long, scaled(1)), workloadsOf(long, [], short)[1]!]],
    ["NamingDiffers", "Workload/by-hand", [set(), merge(workloadsOf(set())[0]!, { metadata: { name: "by-hand" } })]],
    ["NamingDiffers", "ShortWorkloadNames is true in", [set(), gates({ ShortWorkloadNames: true })]],
    [
      "NamingDiffers",
      "set lwsWorkloads.identifiers to labels",
      [set(), gates({ WorkloadIdentifierAnnotations: false })],
    ],
    ["NamingDiffers", "names its group in labels", [set(), leaders(1), namedIn("labels")]],
    ["NamingDiffers", "names its group in annotations", [set(), leaders(1), namedIn("annotations")], labels],
    ["NamingDiffers", "too long for a label", [long], labels],
  ])("%s: %s", (reason, message, objects, world) => {
    const plan = planFor(lwsWorkloads, objects, world);
    expect(plan.notes).toEqual([{ reason, message: expect.stringContaining(message) }]);
    expect(new Set(plan.changes.map(({ held }) => held))).toEqual(new Set([`unsafe: ${reason}`]));
    expect(actions(plan).filter((action) => action.startsWith("delete"))).toEqual([]);
  });

  it("while Kueue's configuration is out of reach", () => {
    const plan = planFor(lwsWorkloads, [set()], covered("ConfigMap", { state: "unreachable", message: "timeout" }));
    expect(plan).toMatchObject({ changes: [], notes: [{ reason: "CannotSee" }] });
  });
});

it.each<[string, KubeObject[], World?]>([
  ["the safe set-up", [set(withLeader), frameworks("pod", "statefulset"), deployment("kueue-controller-manager")]],
  ["the integration commented out", [set(), kueueConfig(`integrations:\n  frameworks:\n  - pod\n# - ${framework}\n`)]],
  ["no Kueue controller", [set(), deployment("kueue-viz", { "app.kubernetes.io/name": "kueue" })]],
  [
    "a configuration in another place",
    [set(), frameworks(framework), merge(kueueConfig(), { metadata: { namespace: "a", name: "b" } })],
    settings({ kueueNamespace: "a", kueueConfigMap: "b" }),
  ],
  ["short names on both sides", [long, gates({ ShortWorkloadNames: true }), workloadsOf(long, [], short)[0]!], short],
  [
    "pods from before an upgrade",
    [set(), leaders(1), namedIn("labels"), gates({ WorkloadIdentifierAnnotations: true })],
  ],
  ["pods from before and after", [set(), leaders(1), namedIn("labels"), namedIn("annotations", 1)]],
])("writes with %s", (_, objects, world) => {
  const { changes, notes } = planFor(lwsWorkloads, objects, world);
  expect([changes.map(({ held }) => held), notes]).toEqual([[undefined], []]);
});

describe("which sets are Kueue's", () => {
  const unqueued = (namespace = "serving") =>
    set(labelled("queue-name", null), templates({ workerTemplate: labelled("queue-name", null) }), {
      metadata: { namespace },
    });
  const all = (patch: object = {}) => kueueConfig({ manageJobsWithoutQueueName: true, ...patch });
  const selecting = all({
    managedJobsNamespaceSelector: {
      matchLabels: { queued: "yes!" },
      matchExpressions: [{ key: "kubernetes.io/metadata.name", operator: "NotIn", values: ["exempt"] }],
    },
  });
  const namespace = (name: string) =>
    object("v1", "Namespace", name, { metadata: { namespace: null, labels: { queued: "yes!" } } });

  const wrappers = frameworks("pod", "workload.codeflare.dev/appwrapper");
  const wrapper = (...patches: object[]) => object("workload.codeflare.dev/v1beta2", "AppWrapper", "app", ...patches);
  const queued = labelled("queue-name", "gpus");
  const wrapped = set(under(wrapper()));
  const pipeline = object("example.com/v1", "Pipeline", "run", queued);
  const external = merge(
    { integrations: { externalFrameworks: ["Pipeline.v1.example.com"] } },
    {
      integrations: { frameworks: ["pod", "workload.codeflare.dev/appwrapper"] },
    },
  );

  it.each<[string, boolean, KubeObject[]]>([
    ["no queue", false, [unqueued(), frameworks("pod", framework)]],
    ["an empty queue", false, [set(labelled("queue-name", ""))]],
    ["no queue, where Kueue manages all", true, [unqueued(), all()]],
    ["no queue, in Kueue's namespace", false, [unqueued("kueue-system"), all()]],
    ["no queue, in a selected namespace", true, [unqueued(), selecting, namespace("serving")]],
    ["no queue, in a namespace without the label", false, [unqueued(), selecting]],
    ["no queue, in an exempt namespace", false, [unqueued("exempt"), selecting, namespace("exempt")]],
    ["a queued owner", false, [wrapped, wrapper(queued), wrappers]],
    ["an owner without a queue", true, [wrapped, wrapper(), wrappers]],
    ["an owner that Kueue does not handle", true, [wrapped, wrapper(queued), frameworks("pod")]],
    ["a queued owner's owner", false, [wrapped, wrapper(under(pipeline)), pipeline, kueueConfig(external)]],
  ])("with %s: %s", (_, managed, objects) => {
    const { changes, notes } = planFor(lwsWorkloads, objects);
    expect([changes.length, notes]).toEqual([Number(managed), []]);
  });

  it("is not guessed when the owner cannot be read", () => {
    expect(planWithLiveReads([wrapped, wrappers], { state: "failed", message: "forbidden" })).toEqual({
      changes: [],
      notes: [{ reason: "OwnerUnknown", message: expect.stringContaining("AppWrapper/app: forbidden") }],
    });
  });
});
