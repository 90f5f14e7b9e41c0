// The numbers and types of the fields that rules are likely to select, as in Kubernetes' generated.proto files.
// A kind with a selected field that is missing here is read as JSON, which gives the same objects at a higher cost.

/**
 * Protobuf carries a Go string, number or boolean even when it is zero, where JSON leaves it out. With `!`, JSON has
 * the zero too: the field is a pointer, which is sent only if it is set, or it lacks `omitempty`.
 */
export type Scalar =
  `${"string" | "integer" | "boolean"}${"" | "!"}` | "time" | "microTime" | "quantity" | "intOrString";

/** The key `...` is a message whose fields JSON puts beside the others. */
// eslint-disable-next-line @typescript-eslint/consistent-indexed-object-style -- A Record cannot contain itself.
export interface Message {
  readonly [key: string]: readonly [number: number, type: Scalar | Message, many?: "list" | "map"];
}

const ownerReference: Message = {
  kind: [1, "string!"],
  name: [3, "string!"],
  uid: [4, "string!"],
  apiVersion: [5, "string!"],
  controller: [6, "boolean!"],
  blockOwnerDeletion: [7, "boolean!"],
};

const metadata: Message = {
  name: [1, "string"],
  generateName: [2, "string"],
  namespace: [3, "string"],
  uid: [5, "string"],
  resourceVersion: [6, "string"],
  generation: [7, "integer"],
  creationTimestamp: [8, "time"],
  deletionTimestamp: [9, "time"],
  deletionGracePeriodSeconds: [10, "integer!"],
  labels: [11, "string!", "map"],
  annotations: [12, "string!", "map"],
  ownerReferences: [13, ownerReference, "list"],
  finalizers: [14, "string!", "list"],
};

function condition(lastTransitionTime: number, reason: number, message: number): Message {
  return {
    type: [1, "string!"],
    status: [2, "string!"],
    lastTransitionTime: [lastTransitionTime, "time"],
    reason: [reason, "string"],
    message: [message, "string"],
  };
}

function object(spec: Message, status: Message): Message {
  return { metadata: [1, metadata], spec: [2, spec], status: [3, status] };
}

const resources: Message = {
  limits: [1, "quantity", "map"],
  requests: [2, "quantity", "map"],
  claims: [3, { name: [1, "string!"], request: [2, "string"] }, "list"],
};

const container: Message = {
  name: [1, "string!"],
  image: [2, "string"],
  resources: [8, resources],
  restartPolicy: [24, "string!"],
};

const requirement: Message = { key: [1, "string!"], operator: [2, "string!"], values: [3, "string!", "list"] };
const nodeSelector: Message = {
  nodeSelectorTerms: [1, { matchExpressions: [1, requirement, "list"], matchFields: [2, requirement, "list"] }, "list"],
};

const toleration: Message = {
  key: [1, "string"],
  operator: [2, "string"],
  value: [3, "string"],
  effect: [4, "string"],
  tolerationSeconds: [5, "integer!"],
};

const volumeSource: Message = {
  persistentVolumeClaim: [10, { claimName: [1, "string!"] }],
  ephemeral: [29, { volumeClaimTemplate: [1, { spec: [2, { accessModes: [1, "string!", "list"] }] }] }],
};

const podClaim: Message = {
  name: [1, "string!"],
  resourceClaimName: [3, "string!"],
  resourceClaimTemplateName: [4, "string!"],
};

const podSpec: Message = {
  volumes: [1, { name: [1, "string!"], "...": [2, volumeSource] }, "list"],
  containers: [2, container, "list"],
  restartPolicy: [3, "string"],
  nodeSelector: [7, "string!", "map"],
  serviceAccountName: [8, "string"],
  nodeName: [10, "string"],
  affinity: [18, { nodeAffinity: [1, { requiredDuringSchedulingIgnoredDuringExecution: [1, nodeSelector] }] }],
  schedulerName: [19, "string"],
  initContainers: [20, container, "list"],
  tolerations: [22, toleration, "list"],
  priorityClassName: [24, "string"],
  priority: [25, "integer!"],
  readinessGates: [28, { conditionType: [1, "string!"] }, "list"],
  overhead: [32, "quantity", "map"],
  schedulingGates: [38, { name: [1, "string!"] }, "list"],
  resourceClaims: [39, podClaim, "list"],
  resources: [40, resources],
};

const termination: Message = {
  exitCode: [1, "integer!"],
  signal: [2, "integer"],
  reason: [3, "string"],
  message: [4, "string"],
  startedAt: [5, "time"],
  finishedAt: [6, "time"],
};

const containerState: Message = {
  waiting: [1, { reason: [1, "string"], message: [2, "string"] }],
  running: [2, { startedAt: [1, "time"] }],
  terminated: [3, termination],
};

const resourceStatus: Message = {
  name: [1, "string!"],
  resources: [2, { resourceID: [1, "string!"], health: [2, "string"] }, "list"],
};

const containerStatus: Message = {
  name: [1, "string!"],
  state: [2, containerState],
  lastState: [3, containerState],
  ready: [4, "boolean!"],
  restartCount: [5, "integer!"],
  image: [6, "string!"],
  started: [9, "boolean!"],
  allocatedResourcesStatus: [14, resourceStatus, "list"],
};

const pod = object(podSpec, {
  phase: [1, "string"],
  conditions: [2, condition(4, 5, 6), "list"],
  message: [3, "string"],
  reason: [4, "string"],
  startTime: [7, "time"],
  containerStatuses: [8, containerStatus, "list"],
  initContainerStatuses: [10, containerStatus, "list"],
  nominatedNodeName: [11, "string"],
  resourceClaimStatuses: [15, { name: [1, "string!"], resourceClaimName: [2, "string!"] }, "list"],
  extendedResourceClaimStatus: [18, { resourceClaimName: [2, "string!"] }],
});

const node = object(
  {
    unschedulable: [4, "boolean"],
    taints: [5, { key: [1, "string!"], value: [2, "string"], effect: [3, "string!"] }, "list"],
  },
  {
    capacity: [1, "quantity", "map"],
    allocatable: [2, "quantity", "map"],
    conditions: [4, condition(4, 5, 6), "list"],
  },
);

const template: Message = { metadata: [1, metadata], spec: [2, podSpec] };

const deployment = object(
  {
    replicas: [1, "integer!"],
    template: [3, template],
    strategy: [
      4,
      { type: [1, "string"], rollingUpdate: [2, { maxUnavailable: [1, "intOrString"], maxSurge: [2, "intOrString"] }] },
    ],
    minReadySeconds: [5, "integer"],
    paused: [7, "boolean"],
  },
  {
    observedGeneration: [1, "integer"],
    replicas: [2, "integer"],
    updatedReplicas: [3, "integer"],
    availableReplicas: [4, "integer"],
    conditions: [6, condition(7, 4, 5), "list"],
    readyReplicas: [7, "integer"],
  },
);

const replicaSet = object(
  { replicas: [1, "integer!"], template: [3, template] },
  {
    replicas: [1, "integer!"],
    observedGeneration: [3, "integer"],
    readyReplicas: [4, "integer"],
    availableReplicas: [5, "integer"],
    conditions: [6, condition(3, 4, 5), "list"],
  },
);

const statefulSet = object(
  {
    replicas: [1, "integer!"],
    template: [3, template],
    podManagementPolicy: [6, "string"],
    updateStrategy: [7, { type: [1, "string"], rollingUpdate: [2, { partition: [1, "integer!"] }] }],
    minReadySeconds: [9, "integer"],
  },
  {
    observedGeneration: [1, "integer"],
    replicas: [2, "integer!"],
    readyReplicas: [3, "integer"],
    updatedReplicas: [5, "integer"],
    currentRevision: [6, "string"],
    updateRevision: [7, "string"],
    availableReplicas: [11, "integer!"],
  },
);

const daemonSet = object(
  { template: [2, template], updateStrategy: [3, { type: [1, "string"] }] },
  {
    currentNumberScheduled: [1, "integer!"],
    numberMisscheduled: [2, "integer!"],
    desiredNumberScheduled: [3, "integer!"],
    numberReady: [4, "integer!"],
    observedGeneration: [5, "integer"],
    updatedNumberScheduled: [6, "integer"],
    numberAvailable: [7, "integer"],
  },
);

const involvedObject: Message = {
  kind: [1, "string"],
  namespace: [2, "string"],
  name: [3, "string"],
  uid: [4, "string"],
  resourceVersion: [6, "string"],
  fieldPath: [7, "string"],
};

const event: Message = {
  metadata: [1, metadata],
  involvedObject: [2, involvedObject],
  reason: [3, "string"],
  message: [4, "string"],
  source: [5, { component: [1, "string"], host: [2, "string"] }],
  firstTimestamp: [6, "time"],
  lastTimestamp: [7, "time"],
  count: [8, "integer"],
  type: [9, "string"],
  eventTime: [10, "microTime"],
  series: [11, { count: [1, "integer"], lastObservedTime: [2, "microTime"] }],
};

/** The built-in kinds that are many or large, by API version and kind. */
export const schemas: ReadonlyMap<string, Message> = new Map([
  ["v1 Pod", pod],
  ["v1 Node", node],
  ["v1 Event", event],
  ["apps/v1 Deployment", deployment],
  ["apps/v1 ReplicaSet", replicaSet],
  ["apps/v1 StatefulSet", statefulSet],
  ["apps/v1 DaemonSet", daemonSet],
]);

export const listMetadata: Message = { resourceVersion: [2, "string"], continue: [3, "string"] };

const cause: Message = { reason: [1, "string"], message: [2, "string"], field: [3, "string"] };

export const status: Message = {
  message: [3, "string"],
  reason: [4, "string"],
  details: [5, { name: [1, "string"], causes: [4, cause, "list"], retryAfterSeconds: [5, "integer"] }],
  code: [6, "integer"],
};
