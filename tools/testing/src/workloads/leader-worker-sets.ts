import { createHash } from "node:crypto";
import type { Client } from "../client.js";
import type { ApiObject, Manifest } from "../objects.js";
import { conditionsFor, startLoop } from "./loop.js";
import type { Simulation } from "./loop.js";
import { continueRollout, startRollout } from "./rollout.js";
import type { Steering, Strategy } from "./rollout.js";

const L = "leaderworkerset.sigs.k8s.io/";
const revisionLabel = `${L}template-revision-hash`;

const setType = { apiVersion: "leaderworkerset.x-k8s.io/v1", kind: "LeaderWorkerSet" };
const statefulSetType = { apiVersion: "apps/v1", kind: "StatefulSet" };
const podType = { apiVersion: "v1", kind: "Pod" };

type Strings = Readonly<Record<string, string>>;

interface Template {
  readonly metadata?: { readonly labels?: Strings; readonly annotations?: Strings };
  readonly spec: { readonly schedulingGates?: readonly object[] };
}

interface SetSpec {
  readonly replicas?: number;
  readonly leaderWorkerTemplate: { size?: number; leaderTemplate?: Template; workerTemplate: Template };
  readonly rolloutStrategy?: { readonly rollingUpdateConfiguration?: Strategy };
}

interface Group {
  readonly index: number;
  readonly leader: ApiObject;
  readonly ready: boolean;
  readonly updated: boolean;
}

/**
 * Stands in for the LeaderWorkerSet controller: StatefulSets for leaders and workers, rolling updates with surge, and
 * status. The real StatefulSet controller makes the pods, so start the plane with `controllers`. It also does the work of
 * two pod webhooks: a pod gets its group's index, and Kueue's gates if its template asks for them.
 * It makes no Services, and knows no restart or start-up policy.
 */
export function startLeaderWorkerSets({ client }: { client: Client }): Simulation {
  return startLoop(client, [setType, statefulSetType, podType], async () => {
    const query = { labelSelector: `${L}name` };
    const [sets, statefulSets, pods] = await Promise.all([
      client.list(setType),
      client.list(statefulSetType, query),
      client.list(podType, query),
    ]);
    for (const set of sets.filter(({ metadata }) => !metadata.deletionTimestamp)) {
      const isOwn = (object: ApiObject): boolean =>
        object.metadata.namespace === set.metadata.namespace && labelsOf(object)[`${L}name`] === set.metadata.name;
      await reconcile(client, set, statefulSets.filter(isOwn), pods.filter(isOwn));
    }
  });
}

async function reconcile(client: Client, set: ApiObject, statefulSets: ApiObject[], pods: ApiObject[]): Promise<void> {
  const { replicas = 1, leaderWorkerTemplate, rolloutStrategy } = set.spec as SetSpec;
  const { size = 1, workerTemplate, leaderTemplate = workerTemplate } = leaderWorkerTemplate;
  const strategy = rolloutStrategy?.rollingUpdateConfiguration ?? {};
  const revision = createHash("sha256").update(JSON.stringify(leaderWorkerTemplate)).digest("hex").slice(0, 10);
  const named = (name: string): ApiObject | undefined => statefulSets.find(({ metadata }) => metadata.name === name);
  const groups = groupsOf(set, pods, revision);

  const leaders = named(set.metadata.name);
  const steering = steer(replicas, strategy, leaders, groups, revision);
  const wanted = statefulSet(
    set,
    set,
    revision,
    leaderTemplate,
    { [`${L}worker-index`]: "0" },
    {},
    {
      replicas: steering.replicas,
      updateStrategy: { rollingUpdate: { partition: steering.partition } },
    },
  );
  if (!leaders) await client.create(wanted);
  else if (
    labelsOf(leaders)[revisionLabel] !== revision ||
    JSON.stringify(steeringOf(leaders)) !== JSON.stringify(steering)
  ) {
    await client.request("PUT", await client.pathOf(leaders), { body: wanted });
  }

  for (const { index, leader } of groups) {
    const { name, deletionTimestamp } = leader.metadata;
    const inGroup = { [`${L}group-index`]: String(index) };
    if (!(`${L}group-index` in labelsOf(leader))) await client.mergePatch(leader, { metadata: { labels: inGroup } });
    if (size === 1 || deletionTimestamp || named(name)) continue;
    const spec = { replicas: size - 1, ordinals: { start: 1 } };
    const ofLeader = labelsOf(leader)[revisionLabel] ?? revision;
    await client.create(
      statefulSet(set, leader, ofLeader, workerTemplate, inGroup, { [`${L}leader-name`]: name }, spec),
    );
  }
  await client.patchStatus(set, statusOf(set, groups));
}

function groupsOf(set: ApiObject, pods: readonly ApiObject[], revision: string): Group[] {
  const { size = 1 } = (set.spec as SetSpec).leaderWorkerTemplate;
  return pods
    .filter((pod) => labelsOf(pod)[`${L}worker-index`] === "0")
    .map((leader) => {
      const index = leader.metadata.name.slice(set.metadata.name.length + 1);
      const ofLeader = labelsOf(leader)[revisionLabel];
      const members = pods.filter(
        (pod) => labelsOf(pod)[`${L}group-index`] === index && labelsOf(pod)[revisionLabel] === ofLeader,
      );
      return {
        index: Number(index),
        leader,
        ready: members.filter(isUp).length >= size,
        updated: ofLeader === revision,
      };
    });
}

function steer(
  replicas: number,
  strategy: Strategy,
  leaders: ApiObject | undefined,
  groups: readonly Group[],
  revision: string,
): Steering {
  if (!leaders) return { replicas, partition: 0 };
  if (labelsOf(leaders)[revisionLabel] !== revision) return startRollout(replicas, strategy);
  const now = steeringOf(leaders);
  const { currentRevision, updateRevision } = leaders.status as Strings;
  const isRolling = now.partition > 0 || currentRevision !== updateRevision || now.replicas > replicas;
  const isDone = (index: number): boolean => groups.some((one) => one.index === index && one.ready && one.updated);
  return isRolling ? continueRollout(replicas, strategy, now, isDone) : { replicas, partition: 0 };
}

function steeringOf(leaders: ApiObject): Steering {
  const { replicas, updateStrategy } = leaders.spec as {
    replicas: number;
    updateStrategy: { rollingUpdate?: { partition?: number } };
  };
  return { replicas, partition: updateStrategy.rollingUpdate?.partition ?? 0 };
}

/** A StatefulSet is named after its owner: the set for the leaders, a leader for its workers. */
function statefulSet(
  set: ApiObject,
  { apiVersion, kind, metadata: { name, namespace, uid } }: ApiObject,
  revision: string,
  { metadata = {}, spec }: Template,
  selector: Strings,
  annotations: Strings,
  fields: object,
): Manifest {
  const matchLabels = { [`${L}name`]: set.metadata.name, ...selector };
  const labels = { ...matchLabels, [revisionLabel]: revision };
  const { size = 1 } = (set.spec as SetSpec).leaderWorkerTemplate;
  const gates = metadata.annotations?.["kueue.x-k8s.io/pod-suspending-parent"] ? ["admission", "topology"] : [];
  const schedulingGates = [
    ...(spec.schedulingGates ?? []),
    ...gates.map((gate) => ({ name: `kueue.x-k8s.io/${gate}` })),
  ];
  return {
    ...statefulSetType,
    metadata: {
      name,
      ...(namespace && { namespace }),
      labels: { ...labelsOf(set), ...labels },
      ownerReferences: [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }],
    },
    spec: {
      ...fields,
      podManagementPolicy: "Parallel",
      serviceName: set.metadata.name,
      selector: { matchLabels },
      template: {
        metadata: {
          labels: { ...metadata.labels, ...labels },
          annotations: { ...metadata.annotations, ...annotations, [`${L}size`]: String(size) },
        },
        spec: { ...spec, schedulingGates },
      },
    },
  };
}

function statusOf(set: ApiObject, groups: readonly Group[]): object {
  const { replicas = 1, rolloutStrategy } = set.spec as SetSpec;
  const { partition = 0 } = rolloutStrategy?.rollingUpdateConfiguration ?? {};
  const regular = groups.filter(({ index }) => index < replicas);
  const updating = regular.some(({ index, updated }) => index >= partition && !updated);
  const available = !updating && regular.filter(({ ready }) => ready).length === replicas;
  return {
    observedGeneration: set.metadata.generation,
    replicas: groups.length,
    readyReplicas: groups.filter(({ ready }) => ready).length,
    updatedReplicas: groups.filter(({ updated }) => updated).length,
    conditions: conditionsFor(set, {
      Available: { holds: available, reason: "AllGroupsReady", message: "All replicas are ready" },
      Progressing: { holds: !available, reason: "GroupsProgressing", message: "Replicas are progressing" },
      UpdateInProgress: { holds: updating, reason: "GroupsUpdating", message: "Rolling Upgrade is in progress" },
    }),
  };
}

function labelsOf({ metadata }: ApiObject): Strings {
  return (metadata.labels ?? {}) as Strings;
}

function isUp({ metadata, status }: ApiObject): boolean {
  const { conditions = [] } = status as { conditions?: Strings[] };
  return !metadata.deletionTimestamp && conditions.some(({ type, status }) => type === "Ready" && status === "True");
}
